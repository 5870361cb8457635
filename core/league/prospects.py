"""A team's chance of its aim with each total of points, or each haul from its last games."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.distribution import Flags
from core.league.aims import ENOUGH_SEASONS, Aim, achieved_in, aims_of, by_outcome
from core.league.hauls import Haul
from core.league.last_games import Need, Verdict, needs_of
from core.league.rules import AUTOMATIC_PROMOTION
from core.league.sampling import Array
from core.league.simulation import SimulatedSeasons
from core.league.state import LeagueState

LEVELS = (0.5, 0.9, 0.99)


class Ending(NamedTuple):
    """One way for a team's last games to go."""

    haul: Haul
    need: Need
    chance: Chance | None  # the aim's. None if the haul is too rare to tell


class LastGames(NamedTuple):
    aim: Aim
    endings: list[Ending]  # from the best

    @property
    def is_settled(self) -> bool:
        verdicts = {ending.need.verdict for ending in self.endings}
        return verdicts in ({Verdict.ENOUGH}, {Verdict.NOT_ENOUGH})


def chances_by_total(final_points: Array, achieved: Flags) -> dict[int, Chance]:
    """From the least, for the totals that enough seasons end on."""
    least = int(final_points.min())
    seasons = np.bincount(final_points - least)
    successes = np.bincount(final_points - least, achieved)
    return {
        least + int(extra): Chance.of(successes[extra] / seasons[extra], int(seasons[extra]))
        for extra in (seasons >= ENOUGH_SEASONS).nonzero()[0]
    }


def total_for(level: float, chance_with: dict[int, Chance]) -> int | None:
    """The least from which the chance stays that high. None if no likely total gives it."""
    too_few = [points for points, chance in chance_with.items() if chance.p < level]
    return next((points for points in chance_with if not too_few or points > too_few[-1]), None)


def last_games(
    state: LeagueState, simulated: SimulatedSeasons, team: str, aim: Aim
) -> LastGames | None:
    """None unless the team has only a game or two left."""
    if aim.name == "promotion" and state.play_off_places:
        return _with_play_offs(state, simulated, team)
    needs = needs_of(state, team, aim.lowest_place)
    if not needs:
        return None
    wins, draws = np.zeros((2, simulated.seasons), np.uint8)
    for game, match in enumerate(state.left):
        if team in match.sides:
            home_win, draw, away_win = by_outcome(simulated, game)
            wins += home_win if match.home == team else away_win
            draws += draw
    achieved = achieved_in(state, simulated, team, aim)

    def chance_after(haul: Haul) -> Chance | None:
        seasons = achieved[(wins == haul.wins) & (draws == haul.draws)]
        is_common = len(seasons) >= ENOUGH_SEASONS
        return Chance.of(float(seasons.mean()), len(seasons)) if is_common else None

    return LastGames(aim, [Ending(haul, need, chance_after(haul)) for haul, need in needs.items()])


def _with_play_offs(state: LeagueState, simulated: SimulatedSeasons, team: str) -> LastGames | None:
    """The league's games only settle who goes straight up, and who plays off."""
    aims = aims_of(state, team)
    ways = (
        last_games(state, simulated, team, aims[name]) for name in (AUTOMATIC_PROMOTION, "playoff")
    )
    return next((way for way in ways if way and not way.is_settled), None)


def last_hope(state: LeagueState, simulated: SimulatedSeasons, team: str) -> LastGames | None:
    """For a team with next to nothing in doubt: the best aim that the points leave open."""
    aims = sorted(aims_of(state, team).values(), key=lambda aim: aim.lowest_place)
    found = (last_games(state, simulated, team, aim) for aim in aims)
    return next((one for one in found if one and not one.is_settled), None)
