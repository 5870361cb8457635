"""Find the team or the fixture that someone means."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from core.league.data import Match, Score, Side, teams_in
from core.league.in_play import LiveScore
from core.league.mistakes import LeagueMistake
from core.league.outcomes import COMMONEST_SCORES, Outcome
from core.league.state import LeagueState
from core.league.view import LeagueView
from core.mistakes import Mistake


class MatchForm(Enum):
    SCORE = auto()  # Reds 2-1 Blues
    FIXTURE = auto()  # Reds v Blues
    POSTPONED = auto()  # Reds P-P Blues
    VOID = auto()  # Reds v Blues void
    # For the first team, at either ground.
    WIN = auto()
    DRAW = auto()
    LOSS = auto()


OUTCOMES_AT_HOME = {
    MatchForm.WIN: Outcome.HOME,
    MatchForm.DRAW: Outcome.DRAW,
    MatchForm.LOSS: Outcome.AWAY,
}


class Positions(NamedTuple):
    """Where a match and its names begin in their message, for an offer to put something else."""

    line: int = 0
    first: int = 0
    second: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class TypedMatch:
    line: str  # all of it, as it was typed
    first: str
    second: str
    form: MatchForm
    goals: Score | None = None  # the first team's, then the second's
    date_text: str = ""
    date: dt.date | None = None  # if that text is one
    date_is_of_message: bool = False  # a copied one, which may have been sent after the game
    ground: Side | None = None  # the first team's, if the line says where it played
    walkover: bool = False  # the form is a win or a loss, and the loser forfeited
    is_return: bool = False  # it is said to be their second meeting
    is_correction: bool = False  # as "actually" makes it
    denied: Score | None = None  # as in "3-2, not 3-1"
    new_date: dt.date | None = None  # of a postponed game
    live: LiveScore | None = None  # if it is under way. The first team comes first
    positions: Positions = field(default_factory=Positions)

    def score_in(self, match: Match) -> Score | None:
        """From the home side. A result without a score is taken as its commonest one."""
        goals = self.goals or ((0, 0) if self.walkover else None)
        if not goals and self.form in OUTCOMES_AT_HOME:
            goals = COMMONEST_SCORES[OUTCOMES_AT_HOME[self.form]]
        if goals and match.home != self.first:
            return goals[1], goals[0]
        return goals

    def applied_to(self, match: Match) -> Match:
        """The fixture as this line would leave it."""
        loser = self.second if self.form is MatchForm.WIN else self.first
        losing_side = Side.HOME if match.home == loser else Side.AWAY
        return replace(
            match,
            goals=self.score_in(match),
            awarded=self.walkover,
            forfeited_by=losing_side if self.walkover else None,
            void=self.form is MatchForm.VOID,
            postponed=self.form is MatchForm.POSTPONED,
        )

    @property
    def sides(self) -> tuple[str, str]:
        """The home team first, as far as the line tells."""
        return (self.second, self.first) if self.ground is Side.AWAY else (self.first, self.second)

    @property
    def tells_ground(self) -> bool:
        """A score is written home side first. "Spurs beat City" may be at either ground."""
        return bool(self.ground) or self.form not in OUTCOMES_AT_HOME


class Candidate(NamedTuple):
    """One of several fixtures that a line may mean, and what it would say of that one."""

    match: Match
    after: Match
    verb: str = ""  # that tells it from the others, in a result
    new_date: dt.date | None = None


def find_team(view: LeagueView, typed: str, position: int | None = None) -> str:
    teams = view.state.teams
    found = view.directory.find(typed, teams) if typed.strip() else []
    if len(found) == 1:
        return found[0]
    if found:
        raise Mistake(LeagueMistake.AMBIGUOUS_TEAM, position, offers=found, name=typed)
    near = view.directory.suggest(typed, teams) if typed else []
    near = near or view.directory.with_a_word_like(typed, teams)
    raise Mistake(LeagueMistake.UNKNOWN_TEAM, position, offers=near, name=typed)


def with_teams_found(view: LeagueView, typed: TypedMatch) -> TypedMatch:
    first = find_team(view, typed.first, typed.positions.first)
    second = find_team(view, typed.second, typed.positions.second)
    if first == second:
        raise Mistake(LeagueMistake.PLAYS_ITSELF, name=first)
    if typed.date_text and not typed.date:
        raise Mistake(LeagueMistake.BAD_MATCH_DATE, found=typed.date_text)
    return replace(typed, first=first, second=second)


def which_one(typed: TypedMatch, candidates: Sequence[Candidate]) -> Mistake:
    return Mistake(
        LeagueMistake.AMBIGUOUS_MATCH, typed.positions.line, line=typed.line, candidates=candidates
    )


def _fixtures_fitting(
    typed: TypedMatch, fixtures: Sequence[Match], either_ground: bool
) -> list[int]:
    """Their places in `fixtures`. A date only has to be right where there is a choice."""
    grounds = [typed.sides, typed.sides[::-1]] if either_ground else [typed.sides]
    found = [i for i, match in enumerate(fixtures) if match.sides in grounds]
    if not typed.date or len(found) == 1:
        return found
    on_that_date = [i for i in found if fixtures[i].date == typed.date]
    return on_that_date or [i for i in found if not fixtures[i].date]


def meeting_left(
    typed: TypedMatch, left: Sequence[Match], today: dt.date, taken: Collection[int] = ()
) -> int:
    """Its place in `left`. A match in play is the one of about today, whoever was named first."""

    def still_open(either_ground: bool) -> list[int]:
        return [i for i in _fixtures_fitting(typed, left, either_ground) if i not in taken]

    anywhere = still_open(either_ground=True)
    as_written = still_open(either_ground=False) if typed.tells_ground else []
    under_way = [i for i in anywhere if typed.live and _is_about(left[i].date, today)]
    found = under_way[:1] or as_written or anywhere
    if not found:
        is_taken = _fixtures_fitting(typed, left, either_ground=True)
        if is_taken:
            raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=left[is_taken[0]])
        raise Mistake(LeagueMistake.NO_MATCH_LEFT, first=typed.first, second=typed.second)
    if len({left[i].home for i in found}) > 1:
        raise which_one(typed, [Candidate(left[i], typed.applied_to(left[i])) for i in found])
    return found[0]


def match_meant(typed: TypedMatch, state: LeagueState, today: dt.date) -> tuple[str, str]:
    """Its sides. "Reds v Blues" is as written, even if no such game is left."""
    meetings = [
        state.left[index]
        for index in games_to_come(state, typed.first, today)
        if typed.second in state.left[index].sides
    ]
    if meetings and typed.live:
        return state.left[meeting_left(typed, state.left, today)].sides
    return meetings[0].sides if meetings and not typed.tells_ground else typed.sides


def likely_opponents(state: LeagueState, team: str, today: dt.date) -> list[str]:
    """In a game that it has just played."""
    left = state.left_for(team)
    due = [match for match in left if match.sorting_date <= today or _is_about(match.date, today)]
    return [other for other in teams_in(due or left) if other != team]


def _is_about(day: dt.date | None, today: dt.date) -> bool:
    """Whatever the time zone."""
    return day is not None and abs(day - today).days <= 1


def games_to_come(state: LeagueState, team: str, today: dt.date) -> list[int]:
    """Their places in `state.left`, from the next. One past its date has most likely been played,
    and a postponed one has no date yet, so those come last."""

    def is_put_back(index: int) -> bool:
        match = state.left[index]
        return match.postponed or (match.date or today) < today

    own = (index for index, match in enumerate(state.left) if team in match.sides)
    return sorted(own, key=is_put_back)
