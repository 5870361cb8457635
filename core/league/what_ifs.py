"""Find the games that a what-if speaks of, and refuse one that contradicts itself."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.league.data import Deduction, Match, Side
from core.league.edits import MAX_DEDUCTED
from core.league.finding import (
    OUTCOMES_AT_HOME,
    MatchForm,
    TypedMatch,
    find_team,
    games_to_come,
    meeting_left,
    with_teams_found,
)
from core.league.in_play import MAX_GOALS_SO_FAR, LiveScore, expected_goals, final_scores
from core.league.mistakes import LeagueMistake
from core.league.models import forecast
from core.league.outcomes import COMMONEST_SCORES, Outcome, outcome_of
from core.league.state import LeagueState
from core.league.statements import Extent, Statement, TypedDeduction, TypedRun
from core.league.supposing import InPlay, Supposed, Suppositions
from core.league.table import TableRow, league_table
from core.league.view import LeagueView
from core.mistakes import Mistake


class Run(NamedTuple):
    team: str
    form: MatchForm
    games: list[int]
    relies_on_order: bool


@dataclass(slots=True)
class Scenario:
    """Games are given by their places in `state.left`."""

    games: dict[int, Supposed] = field(default_factory=dict)
    named: list[int] = field(default_factory=list)  # one by one, and not as part of a run
    live: dict[int, LiveScore] = field(default_factory=dict)  # with the home side first
    runs: list[Run] = field(default_factory=list)
    deductions: list[Deduction] = field(default_factory=list)

    @property
    def suppositions(self) -> Suppositions:
        return Suppositions(self.games, self.deductions)


def find_suppositions(
    view: LeagueView, statements: Sequence[Statement], today: dt.date
) -> Scenario:
    scenario = Scenario()
    state = view.state
    covered: list[int] = []  # by the latest statement
    the_rest = []
    for statement in statements:
        if isinstance(statement, TypedMatch):
            covered = [_add_game(scenario, state, with_teams_found(view, statement), today)]
        elif isinstance(statement, TypedDeduction):
            _add_deduction(scenario, find_team(view, *statement.team), statement.points, today)
        else:
            team = find_team(view, *statement.team)
            games = _games_of(state, team, statement, covered, today)
            if statement.extent is Extent.REST:
                the_rest.append((team, statement, games))
            else:
                covered = _add_run(scenario, state, team, statement, games)
    spoken_for = set(scenario.games)
    for team, run, games in the_rest:
        _add_run(scenario, state, team, run, [game for game in games if game not in spoken_for])
    if scenario.live:
        before_kick_off = forecast(state).of(list(scenario.live)).scores()
        for (index, live), scores in zip(scenario.live.items(), before_kick_off, strict=True):
            scenario.games[index] = InPlay(final_scores(expected_goals(scores), live))
    return scenario


def live_score_in(match: Match, typed: TypedMatch) -> LiveScore:
    """With the home side first."""
    assert typed.live
    if max(typed.live.goals) > MAX_GOALS_SO_FAR:
        raise Mistake(LeagueMistake.TOO_MANY_GOALS_SO_FAR, limit=MAX_GOALS_SO_FAR)
    return typed.live if match.home == typed.first else typed.live.reversed()


def _add_game(scenario: Scenario, state: LeagueState, typed: TypedMatch, today: dt.date) -> int:
    index = meeting_left(typed, state.left, today, taken=scenario.named)
    match = state.left[index]
    goals = typed.score_in(match)
    if not goals or (typed.walkover and not typed.goals):
        raise Mistake(LeagueMistake.WHAT_IF_WITHOUT_SCORE, first=typed.first, second=typed.second)
    supposed = goals if typed.goals else outcome_of(goals)
    if index in scenario.games and (typed.live or scenario.games[index] != outcome_of(goals)):
        raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=match)
    if typed.live:
        if playing := [i for i in scenario.live if set(state.left[i].sides) & set(match.sides)]:
            raise Mistake(
                LeagueMistake.TWO_MATCHES_AT_ONCE, game=match, other=state.left[playing[0]]
            )
        scenario.live[index] = live_score_in(match, typed)
    scenario.games[index] = supposed
    scenario.named.append(index)
    return index


def _games_of(
    state: LeagueState, team: str, run: TypedRun, covered: Sequence[int], today: dt.date
) -> list[int]:
    games = games_to_come(state, team, today)
    if run.extent is not Extent.NEXT:
        games.sort()
    elif run.follows_on and covered and covered[-1] in games:
        games = games[games.index(covered[-1]) + 1 :]
    if run.ground:
        is_at_home = run.ground is Side.HOME
        return [index for index in games if (state.left[index].home == team) == is_at_home]
    return games


def _add_run(
    scenario: Scenario, state: LeagueState, team: str, run: TypedRun, games: list[int]
) -> list[int]:
    count = run.count or len(games)
    if run.extent is Extent.ONLY and count > 1:
        raise Mistake(LeagueMistake.WHICH_GAMES, found=run.said)
    is_some = run.extent in (Extent.NEXT, Extent.LAST)
    if not games or count > len(games) or (count < len(games) and not is_some):
        raise Mistake(LeagueMistake.WRONG_NUMBER_OF_GAMES, name=team, count=len(games))
    chosen = games[-count:] if run.extent is Extent.LAST else games[:count]
    for index in chosen:
        match = state.left[index]
        at_home = OUTCOMES_AT_HOME[run.form]
        outcome = at_home if match.home == team else Outcome(Outcome.AWAY - at_home)
        already = scenario.games.setdefault(index, outcome)
        agrees = (outcome_of(already) if isinstance(already, tuple) else already) is outcome
        if index in scenario.live or not agrees:
            raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=match)
    scenario.runs.append(Run(team, run.form, chosen, relies_on_order=count < len(games)))
    return chosen


def _add_deduction(scenario: Scenario, team: str, points: int, today: dt.date) -> None:
    if any(deduction.team == team for deduction in scenario.deductions):
        raise Mistake(LeagueMistake.DEDUCTED_TWICE, name=team)
    if points > MAX_DEDUCTED:
        raise Mistake(LeagueMistake.TOO_MUCH_DEDUCTED, limit=MAX_DEDUCTED)
    scenario.deductions.append(Deduction(team, points, today))


def as_it_stands(state: LeagueState, scenario: Scenario) -> list[TableRow]:
    """The table if the matches in play ended now, with all else that is supposed."""
    results = []
    for index, supposed in scenario.games.items():
        if isinstance(supposed, InPlay):
            goals = scenario.live[index].goals
        else:
            goals = COMMONEST_SCORES[supposed] if isinstance(supposed, Outcome) else supposed
        results.append(replace(state.left[index], goals=goals))
    left = (match for index, match in enumerate(state.left) if index not in scenario.games)
    return league_table(
        replace(
            state,
            played=(*state.played, *results),
            left=tuple(left),
            deductions=(*state.deductions, *scenario.deductions),
        )
    )
