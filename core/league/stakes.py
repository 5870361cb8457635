"""Late in a season, a team with something to play for does better than one without."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from typing import NamedTuple

import numpy as np

from core.distribution import Floats
from core.league.rules import RELEGATION_ZONES
from core.league.state import LeagueState

_ON_THE_LAST_DAY = 0.33  # in strength, for a team that is level with its rival for the title
_FADING_GAMES = 4.5
_POINTS_SD_A_GAME = 2.3
_WEIGHTS = {"title": 1, "promotion": 1, "relegation": 1, "champions_league": 0.6, "playoff": 0.6}
_OTHER_WEIGHT = 0.5


class Line(NamedTuple):
    """Across the table, at the edge of a zone."""

    teams_above: int  # or, if negative, below
    weight: float


def lines_of(state: LeagueState) -> tuple[Line, ...]:
    """There are none outside the kind of league in which the effect was measured."""
    if not state.competition or state.groups or state.rules.split:
        return ()
    size = len(state.teams)
    return tuple(
        Line(
            places.first - 1 - size if zone in RELEGATION_ZONES else places.last,
            _WEIGHTS.get(zone, _OTHER_WEIGHT),
        )
        for zone, places in state.rules.zones_for(size).items()
    )


def stakes_of(points: Floats, games_left: Floats, lines: tuple[Line, ...]) -> Floats:
    """What each team adds to its strength."""
    games = np.maximum(games_left, 1)
    ranked = np.sort(points)[::-1]
    most = np.zeros(len(points))
    for above, weight in lines:
        if 0 < abs(above) < len(points):
            last_above, first_below = ranked[above - 1], ranked[above]
            gap = np.where(points >= last_above, points - first_below, last_above - points)
            most = np.maximum(most, weight * np.exp(-((gap / _POINTS_SD_A_GAME) ** 2) / 2 / games))
    return np.asarray(_ON_THE_LAST_DAY * np.exp(-(games - 1) / _FADING_GAMES) * most)


class PointsRace:
    """The points through a season. A round's stakes are those at its start, so that one result
    does not change the chances in a match that may be played at the same time."""

    def __init__(self, lines: tuple[Line, ...], points: Floats, games_left: Floats) -> None:
        self._lines = lines
        self._table = np.array([points, games_left], dtype=float)
        self._begin_round()

    def _begin_round(self) -> None:
        self._before_round = self._table.copy()
        self._in_round: frozenset[int] = frozenset()
        self._stakes = stakes_of(self._table[0], self._table[1], self._lines)

    def copy(self) -> PointsRace:
        copied = copy(self)
        copied._table = self._table.copy()
        return copied

    def record(self, home: int, away: int, points: tuple[int, int]) -> float:
        """Gives the home side's edge in that match."""
        if home in self._in_round or away in self._in_round:
            self._begin_round()
        self._in_round |= {home, away}
        for team, gained in zip((home, away), points, strict=True):
            self._table[0, team] += gained
            self._table[1, team] -= 1
        return float(self._stakes[home] - self._stakes[away])

    def edges(self, pairs: list[tuple[int, int]], deducted: Mapping[int, int]) -> list[float]:
        """The home side's, in each of some matches to come."""
        lost = np.array([deducted.get(team, 0) for team in range(self._table.shape[1])])
        this_round, next_round = (
            stakes_of(points - lost, games_left, self._lines)
            for points, games_left in (self._before_round, self._table)
        )
        edges = []
        for home, away in pairs:
            stakes = this_round if self._in_round.isdisjoint((home, away)) else next_round
            edges.append(float(stakes[home] - stakes[away]))
        return edges
