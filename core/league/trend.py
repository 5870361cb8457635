"""The chances after each round of the season, each from what was known on that day."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from core.league.data import Places
from core.league.forecast import Forecast
from core.league.models import season_forecast
from core.league.projection import Projection, project, promoted
from core.league.rounds import Round, rewound, rounds_played
from core.league.rules import AUTOMATIC_PROMOTION
from core.league.simulation import simulate
from core.league.state import LeagueState
from core.league.targets import Target, contenders, places_of

SEASONS_A_POINT = 10_000
MARGIN = 0.013  # twice the largest standard error of an earlier point

_DRAWS = (250, 500, 1000, 2000)  # of the ratings: the fewest that are enough
_DRAWS_A_FACTOR = 5
_DRAWS_A_VARIANCE = 4000  # of log goals, which is large only while little is known of the teams
_MOST_POINTS = 60
# Over all points, to keep a trend to a few seconds. Each costs a unit a game and a pair of teams.
_MOST_WORK = 45_000

Chances = dict[str, dict[Target, float]]  # by team, and then by zone or the one other target


class TrendPoint(NamedTuple):
    after: Round | None  # None before the first result
    games: float  # played by a team, on average. Each round of play-offs adds one
    chances: Chances

    @property
    def day(self) -> dt.date | None:
        return self.after.last_day if self.after else None


@dataclass(frozen=True, slots=True)
class Trend:
    points: list[TrendPoint]  # the last is `now`
    now: Projection
    skips_rounds: bool
    target: Target | None  # the one that was asked for

    def of(self, team: str, zone: Target) -> list[float]:
        return [point.chances[team][zone] for point in self.points]


def trend(state: LeagueState, seed: int, target: Target | None = None) -> Trend:
    """It has only today's point if there are no results, or if their order is not known."""
    rounds = _one_of_each_number(rounds_played(state))
    moments: list[Round | None] = [None, *rounds]
    work = len(state.played) + len(state.left) + math.comb(len(state.teams), 2)
    most = min(max(_MOST_WORK // max(work, 1), 2), _MOST_POINTS)
    chosen = np.linspace(0, len(rounds), min(len(moments), most)).round().astype(int).tolist()

    results = [0, *(one.results for one in rounds)]
    # Each is rewound from the next, and then they are fitted in order, each from the one before.
    backwards = accumulate((results[index] for index in chosen[-2::-1]), rewound, initial=state)
    chances = [_chances(then, seed, target) for then in list(backwards)[:0:-1]]
    now = project(state, seed)
    chances.append(_chances_now(state, now, target))
    positions = [_games_a_team(state, 0), *_positions(state, rounds)]
    points = [
        TrendPoint(moments[index], positions[index], of_point)
        for index, of_point in zip(chosen, chances, strict=True)
    ]
    return Trend(points, now, skips_rounds=len(points) < len(moments), target=target)


def _one_of_each_number(rounds: list[Round]) -> list[Round]:
    """Rearranged games go with the round before them."""
    last = {one.number: one for one in rounds if not one.is_play_off}
    return [*last.values(), *(one for one in rounds if one.is_play_off)]


def _games_a_team(state: LeagueState, results: int) -> float:
    before = sum(standing.played for standing in state.start)
    return (before + 2 * min(results, len(state.played))) / len(state.teams)


def _positions(state: LeagueState, rounds: list[Round]) -> Iterator[float]:
    play_offs = 0
    for one in rounds:
        play_offs += one.is_play_off
        yield _games_a_team(state, one.results) + play_offs


def draws_for(expected: Forecast) -> int:
    """Each draw costs as much as several seasons, so a point takes few."""
    variants, games, sides, factors = expected.loadings.shape
    variance = np.vdot(expected.loadings, expected.loadings) / max(variants * games * sides, 1)
    enough = max(_DRAWS_A_FACTOR * factors, _DRAWS_A_VARIANCE * variance)
    return next((draws for draws in _DRAWS if draws >= enough), _DRAWS[-1])


def _chances_now(state: LeagueState, now: Projection, target: Target | None) -> Chances:
    chances: Chances = {
        one.row.team: {zone: chance.p for zone, chance in one.zones.items()} for one in now.teams
    }
    if target:
        for outlook, chance in contenders(state, now.teams, target, now.seasons):
            chances[outlook.row.team][target] = chance.p
    return chances


def _chances(state: LeagueState, seed: int, target: Target | None) -> Chances:
    """With the zones of a projection, but none of its proofs, points or fixtures."""
    expected = season_forecast(state)
    simulated = simulate(state, expected, seed, seasons=SEASONS_A_POINT, draws=draws_for(expected))
    numbers = state.team_numbers
    chances: Chances = {team: {} for team in state.teams}
    for group in state.tables:
        wanted: dict[Target, Places] = dict(group.zones.items())
        if target and (places := places_of(state, group.teams[0], target)):
            wanted[target] = places
        for zone, (first, last) in wanted.items():
            is_inside = (simulated.places >= first - 1) & (simulated.places < last)
            for team in group.teams:
                chances[team][zone] = np.count_nonzero(is_inside[numbers[team]]) / SEASONS_A_POINT
    if state.play_off_places:
        for team, zones in chances.items():
            zones[AUTOMATIC_PROMOTION] = zones["promotion"]
            zones["promotion"] = float(promoted(state, simulated, numbers[team]).mean())
    return chances
