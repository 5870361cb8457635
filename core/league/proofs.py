"""Prove that a team can no longer finish above or below some place.

Only points are used, and a tie on points counts as going either way, so a proof is never wrong.
What a simulation never saw but this cannot prove is shown as unlikely, not as settled.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate

import numpy as np

from core.distribution import Flags, Ints
from core.league.points_programs import Solution, gains_beyond_a_draw, sides_left, solve
from core.league.simulation import places_above
from core.league.state import LeagueState
from core.league.table import league_table

_WORK_A_SOLVE = 40_000  # nodes of the search, times the matches in each
# For one prover. The node limit does not bound the work at the first node, which grows with the
# number of matches, and is greatest in the rare programs that end undecided.
_MOST_SOLVES = 40
_MOST_MATCHES = 10_000
_MOST_UNDECIDED = 3


@dataclass(frozen=True, slots=True)
class _Race:
    """What is left to settle once one team has won all of its matches, or lost them all."""

    upwards: bool  # it won them
    mark: int  # its final points
    rivals: Flags
    needed: int  # how many rivals must end on or below the mark (`upwards`), or on or above it
    matches: Ints  # the home and away team of each match between rivals
    least: Ints  # each team's points if it loses all of those
    most: Ints  # and if it wins them all


class Prover:
    """Teams are given by their numbers in `state.team_numbers`."""

    def __init__(self, state: LeagueState) -> None:
        numbers = state.team_numbers
        points = {row.team: row.points for row in league_table(state)}
        self._matches = sides_left(state)
        # Every match gives the points for a loss, so they can be given now.
        loss = state.rules.loss
        games = np.bincount(self._matches.ravel(), minlength=len(numbers))
        self._points = np.array([points[team] for team in state.teams]) + loss * games
        self._win = state.rules.win - loss
        self._draw = state.rules.draw - loss
        self._above = places_above(state)
        self._has_sections = bool(state.sections)
        split = state.rules.split
        self._cuts = (
            list(accumulate(split.sections, initial=0)) if split and not state.sections else []
        )
        self._solves = 0
        self._matches_solved = 0
        self._undecided = 0
        self.never_reaches = cache(partial(self._never, upwards=True))
        self.never_falls_to = cache(partial(self._never, upwards=False))

    def _never(self, team: int, place: int, upwards: bool) -> bool:
        """Whether the team cannot finish in `place` or better (`upwards`), or in it or worse."""
        rivals = self._above == self._above[team]
        if self._has_sections:
            place -= int(self._above[team])
        if place < 1:
            return upwards
        if place > np.count_nonzero(rivals):
            return not upwards
        if self._cuts:  # before a split, only the section that holds the place can be ruled out
            section = bisect_left(self._cuts, place)
            place = self._cuts[section] if upwards else self._cuts[section - 1] + 1
        rivals[team] = False
        race = self._race(team, rivals, place, upwards)
        can_keep_to_mark = race.least <= race.mark if upwards else race.most >= race.mark
        candidates = (race.rivals & can_keep_to_mark).nonzero()[0].tolist()
        if len(candidates) < race.needed:
            return True
        prospects = race.least + race.most
        likeliest = sorted(candidates, key=prospects.__getitem__, reverse=not upwards)
        if self._greedily_possible(race, set(likeliest[: race.needed])):
            return False
        return self._may_solve(race) and self._is_infeasible(race)

    def _race(self, team: int, rivals: Flags, place: int, upwards: bool) -> _Race:
        size = len(self._points)
        is_own = (self._matches == team).any(axis=1)
        least = self._points.copy()
        for sides in self._matches[is_own]:
            opponent = sides.sum() - team
            least[team if upwards else opponent] += self._win
        matches = self._matches[~is_own]
        return _Race(
            upwards=upwards,
            mark=least[team],
            rivals=rivals,
            needed=int(rivals.sum()) + 1 - place if upwards else place - 1,
            matches=matches,
            least=least,
            most=least + self._win * np.bincount(matches.ravel(), minlength=size),
        )

    def _greedily_possible(self, race: _Race, chosen: set[int]) -> bool:
        """Early in a season almost anything can happen, and one example spares the solver."""
        points = race.least.tolist()
        between_chosen = []
        for home, away in race.matches.tolist():
            if home in chosen and away in chosen:
                between_chosen.append([home, away])
            elif not race.upwards and (home in chosen or away in chosen):
                points[home if home in chosen else away] += self._win
        draws_give_less = 2 * self._draw <= self._win
        for sides in between_chosen:
            low, high = sorted(sides, key=points.__getitem__)
            if race.upwards and draws_give_less and points[high] - points[low] < self._win:
                points[low] += self._draw
                points[high] += self._draw
            else:
                points[low] += self._win
        if race.upwards:
            return all(points[team] <= race.mark for team in chosen)
        return all(points[team] >= race.mark for team in chosen)

    def _may_solve(self, race: _Race) -> bool:
        return (
            self._solves < _MOST_SOLVES
            and self._matches_solved + len(race.matches) <= _MOST_MATCHES
            and self._undecided < _MOST_UNDECIDED
        )

    def _is_infeasible(self, race: _Race) -> bool:
        solution = _solve(race, self._win, self._draw)
        self._solves += 1
        self._matches_solved += len(race.matches)
        if not solution.is_settled:
            self._undecided += 1
        return solution.is_impossible


def _solve(race: _Race, win: int, draw: int) -> Solution:
    teams = len(race.rivals)
    gains = gains_beyond_a_draw(race.matches, teams, win, draw)
    all_drawn = race.least + draw * np.bincount(race.matches.ravel(), minlength=teams)
    if race.upwards:
        gains, wanted, slack = -gains, all_drawn - race.mark, race.most - race.mark
    else:
        wanted, slack = race.mark - all_drawn, race.mark - race.least
    rivals = race.rivals
    return solve(gains[rivals], wanted[rivals], slack[rivals], race.needed, _WORK_A_SOLVE)
