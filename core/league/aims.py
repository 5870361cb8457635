"""What a team is playing for, and what one game does to its chance of that."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.distribution import Flags
from core.league.data import Match
from core.league.projection import TeamOutlook, promoted
from core.league.rules import AUTOMATIC_PROMOTION, RELEGATION_ZONES, ZONES
from core.league.simulation import SimulatedSeasons
from core.league.state import LeagueState

SAFETY = "safety"
ENOUGH_SEASONS = 200  # behind a figure
_WORTH_CHASING = 0.5  # the title's doubt, as a share of the greatest
_LEAST_DOUBT = 1e-3


class Aim(NamedTuple):
    name: str  # a zone, or `SAFETY`
    lowest_place: int  # that achieves it


class Decider(NamedTuple):
    match: Match
    chances: list[Chance | None]  # the aim's, after a home win, a draw and an away win


def aims_of(state: LeagueState, team: str) -> dict[str, Aim]:
    group = state.table_of(team)
    zones = group.zones
    lowest = {
        name: places.last
        for name, places in zones.items()
        # One that people named is taken for a prize unless it reaches the foot of the table.
        if name not in RELEGATION_ZONES and (name in ZONES or places.last < len(group.teams))
    }
    if state.play_off_places:
        lowest[AUTOMATIC_PROMOTION] = lowest["promotion"]
    if unsafe := [zones[name].first for name in zones if name in RELEGATION_ZONES]:
        lowest[SAFETY] = min(unsafe) - 1
    return {name: Aim(name, place) for name, place in lowest.items()}


def aim_of(state: LeagueState, outlook: TeamOutlook) -> Aim | None:
    """Whatever is most in doubt, or the title if that is not far behind."""
    aims = aims_of(state, outlook.row.team)
    chances = {name: float(outlook.positions[:place].sum()) for name, place in aims.values()}
    if state.play_off_places:
        chances["promotion"] = outlook.zones["promotion"].p
    doubt = {name: p * (1 - p) for name, p in chances.items()}
    if not any(map(is_in_doubt, chances.values())):
        return None
    title_is_open = doubt.get("title", 0) >= _WORTH_CHASING * max(doubt.values())
    return aims["title" if title_is_open else max(doubt, key=doubt.__getitem__)]


def is_in_doubt(p: float) -> bool:
    return p * (1 - p) >= _LEAST_DOUBT


def achieved_in(state: LeagueState, simulated: SimulatedSeasons, team: str, aim: Aim) -> Flags:
    number = state.team_numbers[team]
    if aim.name == "promotion" and state.play_off_places:
        return promoted(state, simulated, number)
    achieved: Flags = simulated.places[number] < aim.lowest_place
    return achieved


def by_outcome(simulated: SimulatedSeasons, game: int) -> tuple[Flags, Flags, Flags]:
    """The seasons in which it was a home win, a draw and an away win."""
    assert simulated.goals is not None
    home, away = simulated.goals[game]
    return home > away, home == away, home < away


def chances_after(
    simulated: SimulatedSeasons, game: int, achieved: Flags, learning: float
) -> list[Chance | None]:
    """Seasons with an outcome lean to the ratings that make it likely, which is what the ratings
    would learn from it. A recorded result moves them `learning` times as far, so the seasons are
    weighted to lean that much."""
    ratings = simulated.ratings
    chances: list[Chance | None] = []
    for ended_so in by_outcome(simulated, game):
        seasons = simulated.count_by_draw(ended_so)
        successes = simulated.count_by_draw(ended_so & achieved)
        if seasons.sum() < ENOUGH_SEASONS:
            chances.append(None)
            continue
        lean = ratings @ (seasons / seasons.sum())
        weights = np.exp((learning - 1) * lean @ ratings)
        chances.append(
            Chance.of(float(weights @ successes / (weights @ seasons)), int(seasons.sum()))
        )
    return chances
