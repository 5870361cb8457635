"""Find the games that a what-if speaks of, and refuse one that contradicts itself."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from core.league.data import Deduction, Match, Side
from core.league.edits import MAX_DEDUCTED
from core.league.finding import OUTCOMES_AT_HOME, TypedMatch, find_team, games_to_come, meeting_left
from core.league.in_play import expected_goals, final_scores
from core.league.mistakes import LeagueMistake
from core.league.models import forecast
from core.league.outcomes import Outcome, outcome_of
from core.league.periods import Days, Period, days_of
from core.league.records import Tally
from core.league.scenario import Run, Scenario
from core.league.statements import Denied, Extent, Statement, TypedDeduction, TypedRun
from core.league.supposed_games import both_of, live_score_in, with_sides_found
from core.league.supposed_records import add_record
from core.league.supposing import Excluded, InPlay, Supposed, results_for
from core.league.view import LeagueView
from core.mistakes import Mistake

_WEEK = 7


def find_suppositions(
    view: LeagueView, statements: Sequence[Statement], today: dt.date
) -> Scenario:
    return _Finder(view, today).scenario_of(statements)


class _Finder:
    def __init__(self, view: LeagueView, today: dt.date) -> None:
        self._view, self._state, self._today = view, view.state, today
        self._scenario = Scenario()

    def scenario_of(self, statements: Sequence[Statement]) -> Scenario:
        scenario = self._scenario
        covered: list[int] = []  # by the latest statement
        the_rest = []
        for statement in statements:
            if isinstance(statement, TypedMatch):
                covered = [self._add_game(statement, is_denied=False)]
            elif isinstance(statement, Denied):
                covered = [self._add_game(statement.match, is_denied=True)]
            elif isinstance(statement, TypedDeduction):
                self._add_deduction(statement)
            else:
                team = find_team(self._view, *statement.team)
                games = self._games_of(team, statement, covered)
                if statement.extent is Extent.REST:
                    the_rest.append((team, statement, games))
                else:
                    covered = self._add_run(team, statement, games)
        spoken_for = set(scenario.games)
        for team, run, games in the_rest:
            self._add_the_rest(team, run, games, spoken_for)
        for found in scenario.runs:
            if found.tally:
                add_record(scenario, self._state, found, found.tally)
        if scenario.live:
            before_kick_off = forecast(self._state).of(list(scenario.live)).scores()
            for (index, live), scores in zip(scenario.live.items(), before_kick_off, strict=True):
                scenario.games[index] = InPlay(final_scores(expected_goals(scores), live))
        return scenario

    def _suppose(self, index: int, supposed: Supposed) -> None:
        match, games = self._state.left[index], self._scenario.games
        if index in self._scenario.live:
            raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=match)
        games[index] = both_of(match, games.get(index), supposed)

    def _add_game(self, typed: TypedMatch, is_denied: bool) -> int:
        scenario, left = self._scenario, self._state.left
        typed = with_sides_found(self._view, typed, self._today)
        try:
            index = meeting_left(typed, left, self._today, taken=scenario.named)
        except Mistake as mistake:
            mistake.values["asked"] = typed  # so that an offer supposes no more than it does
            raise
        match = left[index]
        goals = typed.score_in(match)
        if not goals or (typed.walkover and not typed.goals):
            raise Mistake(
                LeagueMistake.WHAT_IF_WITHOUT_SCORE, first=typed.first, second=typed.second
            )
        if typed.live and index in scenario.games:
            raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=match)
        outcome = outcome_of(goals)
        self._suppose(index, goals if typed.goals else Excluded(outcome) if is_denied else outcome)
        if typed.live:
            if playing := [i for i in scenario.live if set(left[i].sides) & set(match.sides)]:
                raise Mistake(LeagueMistake.TWO_MATCHES_AT_ONCE, game=match, other=left[playing[0]])
            scenario.live[index] = live_score_in(match, typed)
        scenario.named.append(index)
        return index

    def _games_of(self, team: str, run: TypedRun, covered: Sequence[int]) -> list[int]:
        left = self._state.left
        games = games_to_come(self._state, team, self._today)
        if run.extent not in (Extent.NEXT, Extent.ONLY):
            games.sort()
        elif run.follows_on and covered and covered[-1] in games:
            games = games[games.index(covered[-1]) + 1 :]
        if run.ground:
            games = [
                index for index in games if (left[index].home == team) == (run.ground is Side.HOME)
            ]
        if run.day is None or not any(left[index].date for index in games):
            return games
        on_those_days = [index for index in games if self._days(run.day).hold(left[index])]
        if not on_those_days:
            raise Mistake(LeagueMistake.NOT_THE_NEXT_GAME, name=team, game=left[games[0]])
        return on_those_days

    def _days(self, day: Period | int) -> Days:
        if isinstance(day, Period):
            return days_of(day, self._state, self._today)
        date = self._today + dt.timedelta(days=(day - self._today.weekday()) % _WEEK)
        return Days(date, date)

    def _add_run(self, team: str, run: TypedRun, games: list[int]) -> list[int]:
        count = run.count or (1 if run.extent is Extent.ONLY else len(games))
        is_some = run.extent in (Extent.NEXT, Extent.LAST, Extent.ONLY)
        if not games or count > len(games) or (count < len(games) and not is_some):
            raise Mistake(LeagueMistake.WRONG_NUMBER_OF_GAMES, name=team, count=len(games))
        chosen = games[-count:] if run.extent is Extent.LAST else games[:count]
        tally = run.tally
        if tally:
            results = ((form, some if some >= 0 else count + some) for form, some in tally.results)
            tally = replace(tally, results=tuple(results))
        else:
            for index in chosen:
                self._suppose(index, _supposed_in(self._state.left[index], team, run))
        is_a_part = count < len(games)
        is_guessed = is_a_part and run.extent is Extent.ONLY
        self._scenario.runs.append(
            Run(team, run.form, chosen, is_a_part, run.is_denied, tally, is_guessed)
        )
        return chosen

    def _add_the_rest(
        self, team: str, run: TypedRun, games: list[int], spoken_for: set[int]
    ) -> None:
        runs = self._scenario.runs
        for place, other in enumerate(runs):
            if other.team != team or not other.tally:
                continue
            # As in "win 3 and lose the rest".
            results = dict(other.tally.results)
            is_plain = other.tally == Tally(results=other.tally.results) and not (
                run.tally or run.is_denied
            )
            if not is_plain or run.form in results or set(other.games) != set(games):
                raise Mistake(LeagueMistake.WHICH_GAMES, found=run.said)
            results[run.form] = len(games) - sum(results.values())
            runs[place] = other._replace(tally=Tally(results=tuple(results.items())))
            return
        is_of_all = run.count == len(games) or (
            run.tally and (run.tally.is_total or not run.follows_on)
        )
        self._add_run(team, run, [game for game in games if is_of_all or game not in spoken_for])

    def _add_deduction(self, typed: TypedDeduction) -> None:
        """Points can be given back only if this table has had them taken away."""
        scenario, team, points = self._scenario, find_team(self._view, *typed.team), typed.points
        if team in scenario.never_deducted or any(one.team == team for one in scenario.deductions):
            raise Mistake(LeagueMistake.DEDUCTED_TWICE, name=team)
        if abs(points) > MAX_DEDUCTED:
            raise Mistake(LeagueMistake.TOO_MUCH_DEDUCTED, limit=MAX_DEDUCTED)
        if typed.is_undone:
            deducted = max(sum(one.points for one in self._state.deductions if one.team == team), 0)
            if -points > deducted or not deducted:
                scenario.never_deducted[team] = -points - deducted
            points = -min(-points or deducted, deducted)
        if points or not typed.is_undone:
            scenario.deductions.append(Deduction(team, points, self._today))


def _supposed_in(match: Match, team: str, run: TypedRun) -> Supposed:
    if run.goals:
        return run.goals if match.home == team else run.goals[::-1]
    outcome: Outcome = results_for(team, match)[OUTCOMES_AT_HOME[run.form]]
    return Excluded(outcome) if run.is_denied else outcome
