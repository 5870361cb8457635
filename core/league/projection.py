"""What the simulated seasons come to."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.distribution import Distribution, Floats
from core.league.data import Match, Places, Score
from core.league.forecast import Forecast
from core.league.models import forecast
from core.league.proofs import Prover
from core.league.sampling import Array
from core.league.simulation import SimulatedSeasons, simulate
from core.league.state import LeagueState
from core.league.table import TableRow, league_table

# Twice the largest standard error of a chance, counting the draws that seasons share.
MARGIN = 0.007
# The quantiles between which points and places fall 8 times in 10.
RANGE_LOW = 0.1
RANGE_HIGH = 0.9


@dataclass(frozen=True, slots=True)
class TeamOutlook:
    row: TableRow
    points: Distribution
    positions: Floats
    zones: dict[str, Chance]


class FixtureOdds(NamedTuple):
    match: Match
    outcomes: Floats  # the chances of a home win, a draw and an away win


@dataclass(frozen=True, slots=True)
class Projection:
    teams: list[TeamOutlook]  # in table order
    fixtures: list[FixtureOdds]
    seasons: int | None  # None if the season is over, so that nothing was simulated


class Finishes(NamedTuple):
    """Teams are in the order of `LeagueState.teams`."""

    positions: Floats  # the chance of each place, for each team
    points: list[Distribution]


class WhatIf(NamedTuple):
    supposed: list[Match]
    before: Projection
    after: Projection


def tally(simulated: SimulatedSeasons) -> Finishes:
    size = len(simulated.places)
    counts = np.zeros((size, size))
    for team, places in enumerate(simulated.places):
        for place in range(places.min(), places.max() + 1):
            counts[team, place] = np.count_nonzero(places == place)
    return Finishes(counts / simulated.seasons, list(map(_spread, simulated.points)))


def _spread(points: Array) -> Distribution:
    least = int(points.min())
    return Distribution.on_grid(least, 1, np.bincount(points - least) / len(points))


def project(
    state: LeagueState,
    seed: int,
    expected: Forecast | None = None,
    simulated: SimulatedSeasons | None = None,
) -> Projection:
    expected = expected or forecast(state)
    simulated = simulated or simulate(state, expected, seed)
    positions, points = tally(simulated)
    rows = league_table(state)
    is_over = not state.left and not any(row.level for row in rows)
    prover = Prover(state)
    outlooks = []
    for row in rows:
        team = state.teams.index(row.team)
        zones = {}
        for name, places in state.rules.zones.items():
            share = round(float(positions[team, places.first - 1 : places.last].sum()), 12)
            is_settled = is_over or _is_proved(prover, team, places, share)
            zones[name] = Chance.of(share, None if is_settled else simulated.seasons)
        outlooks.append(TeamOutlook(row, points[team], positions[team], zones))
    return Projection(
        teams=outlooks,
        fixtures=list(map(FixtureOdds, state.left, expected.outcomes())),
        seasons=None if is_over else simulated.seasons,
    )


def _is_proved(prover: Prover, team: int, places: Places, share: float) -> bool:
    """Whether what every simulated season agreed on has to happen."""
    first, last = places
    if share == 0:
        return prover.never_reaches(team, last) or prover.never_falls_to(team, first)
    if share == 1:
        return prover.never_reaches(team, first - 1) and prover.never_falls_to(team, last + 1)
    return False


def supposing(state: LeagueState, scores: dict[int, Score], seed: int) -> WhatIf:
    """Some of the matches left are given scores, by their places in `state.left`. The ratings stay
    as they are, so that the change is that of the results alone."""
    expected = forecast(state)
    supposed = [replace(state.left[index], goals=goals) for index, goals in scores.items()]
    rest = [index for index in range(len(state.left)) if index not in scores]
    after = replace(
        state, played=(*state.played, *supposed), left=tuple(state.left[index] for index in rest)
    )
    return WhatIf(
        supposed=supposed,
        before=project(state, seed, expected),
        after=project(after, seed, expected.of(rest)),
    )
