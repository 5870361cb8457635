"""The refusal of a question that has no answer, with the nearest ones that have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from bot.chat.reply import Refused
from bot.features.league.games_asked import games_of
from bot.features.league.job import LeagueJob
from bot.features.league.wording import questions as wording
from core.league.checks import require_fixtures
from core.league.known_teams import KnownTeams
from core.league.statements import TypedName
from core.league.targets import places_of
from core.mistakes import Mistake
from grammar.league.questions import Question, Topic
from grammar.league.standard import target_as_typed
from grammar.text import fold

_MOST_OFFERS = 3
_LIKE_A_SUBCOMMAND = 0.65
_WITHIN_A_WORD = 2  # characters


def not_understood(job: LeagueJob, asked: Question, subcommands: Sequence[str]) -> Refused:
    known = KnownTeams(job.view)
    called = (known.called(name.text) for name in asked.teams)
    teams = list(dict.fromkeys(found[0] for found in called if len(found) == 1))
    near = [*_slips(job, asked, subcommands), *_questions(job, asked, teams)]
    offers = list(dict.fromkeys(near))[:_MOST_OFFERS]
    if asked.topic is Topic.BEYOND:
        return wording.beyond(job.t, asked.beyond, offers)
    unknown = _whole_words(job.text, asked.unknown)
    return wording.not_understood(job.t, unknown, bool(teams), offers)


def _whole_words(text: str, unknown: Sequence[TypedName]) -> list[str]:
    """Chinese has no spaces, so what is known between two unknown parts may be of the same word."""
    spans: list[tuple[int, int]] = []
    for name in unknown:
        start, end = name.position, name.position + len(name.text)
        between = text[spans[-1][1] : start] if spans else " "
        if len(between) <= _WITHIN_A_WORD and between.isalpha() and not between.isascii():
            start = spans.pop()[0]
        spans.append((start, end))
    return [text[start:end] for start, end in spans]


def _slips(job: LeagueJob, asked: Question, subcommands: Sequence[str]) -> Iterator[str]:
    """A misspelt subcommand may change the league, so none is offered for a question."""
    if not asked.unknown or asked.unknown[0].position or asked.is_asked:
        return
    view = job.view
    first, _, rest = job.text.partition(" ")
    if not rest or asked.teams or len(rest.split()) == 1:
        for name in get_close_matches(fold(first), subcommands, 1, _LIKE_A_SUBCOMMAND):
            yield f"{name} {rest}".strip()
    if not asked.teams:
        yield from (f"team {name}" for name in view.directory.suggest(job.text, view.state.teams))


def _questions(job: LeagueJob, asked: Question, teams: Sequence[str]) -> Iterator[str]:
    """None of these changes anything, and each can be answered in this league."""
    try:
        require_fixtures(job.view)
    except Mistake:
        yield "table"
        return
    state = job.view.state
    fits = asked.target and all(places_of(state, one, asked.target) for one in teams or state.teams)
    target = target_as_typed(asked.target) if asked.target and fits else ""
    team = teams[0] if teams else ""
    meetings = games_of(job, teams) if len(teams) == 2 else []
    spelled = {
        Topic.ROOT: team and f"root {team} {target}",
        Topic.RUN_IN: f"{team} run-in difficulty",
        Topic.TREND: f"trend {team} {target}",
        Topic.COMPARISON: len(teams) > 1 and f"compare {' or '.join(teams[:2])} {target}",
        Topic.RATINGS: f"ratings {team}",
        Topic.TARGET: target and f"odds {team} {target}",
        Topic.FORM: "form table",
        Topic.RESULTS: f"results {team}",
        Topic.MEETING: meetings and "match {} v {}".format(*state.left[meetings[0]].sides),
        Topic.FIXTURES: f"fixtures {team}",
        Topic.TABLE: "table",
    }
    yield from (" ".join(str(text).split()) for hint in asked.hints if (text := spelled[hint]))
    yield from [f"team {one}" for one in teams] or ["odds", "fixtures", "table"]
