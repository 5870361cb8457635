"""Find the team or the fixture that someone means."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from core.league.data import Match, Score
from core.league.mistakes import LeagueMistake
from core.league.view import LeagueView
from core.mistakes import Mistake


class MatchForm(Enum):
    SCORE = auto()  # Reds 2-1 Blues
    FIXTURE = auto()  # Reds v Blues
    POSTPONED = auto()  # Reds P-P Blues
    # For the first team, at either ground.
    WIN = auto()
    DRAW = auto()
    LOSS = auto()


_COMMONEST_SCORES = {MatchForm.WIN: (2, 1), MatchForm.DRAW: (1, 1), MatchForm.LOSS: (1, 2)}


@dataclass(frozen=True, slots=True, kw_only=True)
class TypedMatch:
    line: str  # all of it, as it was typed
    first: str
    second: str
    form: MatchForm
    goals: Score | None = None  # the first team's, then the second's
    date_text: str = ""
    date: dt.date | None = None  # if that text is one

    def score_in(self, match: Match) -> Score | None:
        """From the home side. A result without a score is taken as its commonest one."""
        goals = self.goals or _COMMONEST_SCORES.get(self.form)
        if goals and match.home != self.first:
            return goals[1], goals[0]
        return goals


class Candidate(NamedTuple):
    """One of several fixtures that a line may mean, and what it would say of that one."""

    match: Match
    goals: Score | None
    verb: str = ""  # that tells it from the others, in a result


class Suppositions(NamedTuple):
    scores: dict[int, Score]  # by each match's place among those left
    any_assumed: bool  # some result was given without its score


def find_team(view: LeagueView, typed: str) -> str:
    teams = view.state.teams
    found = view.directory.find(typed, teams) if typed.strip() else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Mistake(LeagueMistake.AMBIGUOUS_TEAM, offers=found, name=typed)
    near = view.directory.suggest(typed, teams) if typed else []
    raise Mistake(LeagueMistake.UNKNOWN_TEAM, offers=near, name=typed)


def with_teams_found(view: LeagueView, typed: TypedMatch) -> TypedMatch:
    first = find_team(view, typed.first)
    second = find_team(view, typed.second)
    if first == second:
        raise Mistake(LeagueMistake.PLAYS_ITSELF, name=first)
    return replace(typed, first=first, second=second)


def fixtures_fitting(
    typed: TypedMatch,
    fixtures: Sequence[Match],
    either_ground: bool,
    suits: Callable[[Match], bool] = lambda match: True,
) -> list[int]:
    """Their places in `fixtures`. A date only has to be right where there is a choice."""
    if typed.date_text and not typed.date:
        raise Mistake(LeagueMistake.BAD_MATCH_DATE, found=typed.date_text)
    grounds = [(typed.first, typed.second)]
    if either_ground:
        grounds.append((typed.second, typed.first))
    found = [i for i, match in enumerate(fixtures) if match.sides in grounds and suits(match)]
    if on_that_date := [i for i in found if fixtures[i].date == typed.date]:
        return on_that_date
    if not typed.date or len(found) == 1:
        return found
    return [i for i in found if not fixtures[i].date]


def find_suppositions(view: LeagueView, lines: Iterable[TypedMatch]) -> Suppositions:
    scores: dict[int, Score] = {}
    any_assumed = False
    for line in lines:
        typed = with_teams_found(view, line)
        index = _next_meeting(typed, view.state.left, taken=set(scores))
        goals = typed.score_in(view.state.left[index])
        if not goals:
            raise Mistake(
                LeagueMistake.WHAT_IF_WITHOUT_SCORE, first=typed.first, second=typed.second
            )
        scores[index] = goals
        any_assumed = any_assumed or not typed.goals
    return Suppositions(scores, any_assumed)


def _next_meeting(typed: TypedMatch, left: Sequence[Match], taken: set[int]) -> int:
    def still_open(either_ground: bool) -> list[int]:
        return [i for i in fixtures_fitting(typed, left, either_ground) if i not in taken]

    # A score is written home side first. "Spurs beat City" may be at either ground.
    as_written = still_open(either_ground=False) if typed.form is MatchForm.SCORE else []
    found = as_written or still_open(either_ground=True)
    if not found:
        raise Mistake(LeagueMistake.NO_MATCH_LEFT, first=typed.first, second=typed.second)
    if len({left[i].home for i in found}) > 1:
        candidates = [Candidate(left[i], typed.score_in(left[i])) for i in found]
        raise Mistake(LeagueMistake.AMBIGUOUS_MATCH, line=typed.line, candidates=candidates)
    return found[0]
