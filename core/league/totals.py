"""What a final total of points is worth."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from core.chance import Chance
from core.league.aims import Aim, achieved_in
from core.league.prospects import chances_by_total
from core.league.simulation import SimulatedSeasons
from core.league.state import LeagueState


def worth_of_totals(
    state: LeagueState, simulated: SimulatedSeasons, aims: Mapping[str, Aim]
) -> dict[int, Chance]:
    """How often one of these teams achieves its aim when it ends on exactly that total."""
    points = simulated.points[[state.team_numbers[team] for team in aims]]
    achieved = [achieved_in(state, simulated, team, aim) for team, aim in aims.items()]
    return chances_by_total(points.ravel(), np.concatenate(achieved))


def reaches(state: LeagueState, simulated: SimulatedSeasons, team: str, total: int) -> Chance:
    """That it ends on that total or more."""
    points = simulated.points[state.team_numbers[team]]
    return Chance.of(float((points >= total).mean()), simulated.seasons)
