"""What the simulated seasons come to."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from core.chance import Chance
from core.distribution import Distribution, Floats
from core.league.data import Match
from core.league.models import Forecast, forecast
from core.league.proofs import Prover
from core.league.sampling import Array
from core.league.simulation import Simulated, simulate
from core.league.state import State
from core.league.table import Row, table

# Twice the largest standard error of a chance, counting the draws that seasons share.
MARGIN = 0.007


@dataclass(frozen=True, slots=True)
class Outlook:
    row: Row
    points: Distribution
    positions: Floats
    zones: dict[str, Chance]


@dataclass(frozen=True, slots=True)
class Projection:
    teams: list[Outlook]  # in table order
    fixtures: list[tuple[Match, Floats]]
    seasons: int | None  # None if the season is over, so that nothing was simulated


def tally(simulated: Simulated) -> tuple[Floats, list[Distribution]]:
    """The chance of each place for each team, and each team's points."""
    size = len(simulated.places)
    counts = np.zeros((size, size))
    for team, row in enumerate(simulated.places):
        for place in range(row.min(), row.max() + 1):
            counts[team, place] = np.count_nonzero(row == place)
    return counts / simulated.seasons, list(map(_spread, simulated.points))


def _spread(points: Array) -> Distribution:
    least = int(points.min())
    return Distribution.on_grid(least, 1, np.bincount(points - least) / len(points))


def project(
    state: State, seed: int, games: Forecast | None = None, simulated: Simulated | None = None
) -> Projection:
    games = games or forecast(state)
    simulated = simulated or simulate(state, games, seed)
    (positions, points), rows = tally(simulated), table(state)
    is_over = not state.left and not any(row.level for row in rows)
    prover, outlooks = Prover(state), []
    for row in rows:
        team, zones = state.teams.index(row.team), {}
        for name, (first, last) in state.rules.zones.items():
            share = round(float(positions[team, first - 1 : last].sum()), 12)
            settled = is_over
            if share == 0:
                settled = (
                    settled
                    or prover.never_reaches(team, last)
                    or prover.never_falls_to(team, first)
                )
            elif share == 1:
                settled = settled or (
                    prover.never_reaches(team, first - 1) and prover.never_falls_to(team, last + 1)
                )
            zones[name] = Chance.of(share, None if settled else simulated.seasons)
        outlooks.append(Outlook(row, points[team], positions[team], zones))
    fixtures = list(zip(state.left, games.outcomes(), strict=True))
    return Projection(outlooks, fixtures, None if is_over else simulated.seasons)


def supposing(
    state: State, results: dict[int, tuple[int, int]], seed: int
) -> tuple[Projection, Projection]:
    """Before and after some of the matches left are given scores. The ratings stay as they are,
    so that the change is that of the results alone."""
    games = forecast(state)
    rest = [index for index in range(len(state.left)) if index not in results]
    given = [replace(state.left[index], goals=goals) for index, goals in results.items()]
    after = replace(
        state, played=(*state.played, *given), left=tuple(state.left[index] for index in rest)
    )
    return project(state, seed, games), project(after, seed, games.of(rest))
