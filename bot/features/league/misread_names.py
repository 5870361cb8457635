"""A game is offered without its doubtful words, so it has to be of the teams that were meant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from bot.features.league.job import LeagueJob
from core.league.finding import TypedMatch, find_team
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.names import spelling
from core.mistakes import Mistake


@contextmanager
def misread_names_refused(job: LeagueJob) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        match = mistake.values.get("typed")
        if mistake.kind is LeagueMistake.DOUBTFUL_WORDS and isinstance(match, TypedMatch):
            _check_names(job, match, doubtful=str(mistake.values["found"]).split(", "))
        raise


def _check_names(job: LeagueJob, match: TypedMatch, doubtful: list[str]) -> None:
    teams = KnownTeams(job.view)
    for name, position in zip(match.sides, match.positions[1:], strict=True):
        called = teams.called(name)
        if not called and not teams.resembles(name):
            raise Mistake(LeagueMistake.UNREADABLE_MATCH, match.positions.line, found=match.line)
        # Leeds United ends as Man United does, and 法务部 as 财务部 does.
        is_an_ending = any(spelling(team).endswith(spelling(name)) for team in called)
        if is_an_ending and not teams.is_name(name):
            before = job.text[:position].rstrip()
            for word in filter(before.endswith, doubtful):
                start = len(before) - len(word)
                find_team(job.view, job.text[start : position + len(name)], start)
