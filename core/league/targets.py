"""The part of the table that a question is about: a zone, staying up, or some places."""

from __future__ import annotations

from typing import NamedTuple

from core.chance import Chance
from core.league.aims import SAFETY, Aim, aims_of
from core.league.data import Places
from core.league.mistakes import LeagueMistake
from core.league.projection import TeamOutlook
from core.league.rules import AUTOMATIC_PROMOTION, EUROPEAN_ZONES, RELEGATION_ZONES, fitted_places
from core.league.state import LeagueState
from core.mistakes import Mistake

# A zone's name or `SAFETY`, or else places, of which a negative one counts from the bottom.
Target = str | Places


EUROPE, TOP_HALF, BOTTOM_HALF = "europe", "top_half", "bottom_half"


class TargetChance(NamedTuple):
    outlook: TeamOutlook
    chance: Chance


def places_of(state: LeagueState, team: str, target: Target) -> Places | None:
    """In that team's table. None if it has no such places."""
    group = state.table_of(team)
    if isinstance(target, Places):
        return fitted_places(target, len(group.teams))
    if target == SAFETY and (aim := aims_of(state, team).get(SAFETY)):
        return Places(1, aim.lowest_place)
    return group.zones.get(target)


def in_this_league(state: LeagueState, target: Target) -> Target:
    """The places of Europe or of half of the table, where there is one table that has them."""
    zones, half = state.rules.zones, len(state.teams) // 2
    if state.groups or target in zones:
        return target
    if target == EUROPE and (last := [zones[one].last for one in EUROPEAN_ZONES if one in zones]):
        return Places(1, max(last))
    halves: dict[Target, Target] = {TOP_HALF: Places(1, half), BOTTOM_HALF: Places(-half, -1)}
    return halves.get(target, target)


def require_target(state: LeagueState, target: Target, team: str | None = None) -> None:
    if not any(places_of(state, one, target) for one in ([team] if team else state.teams)):
        raise Mistake(LeagueMistake.NO_SUCH_ZONE)


def aim_for(state: LeagueState, team: str, target: Target) -> Aim:
    """What that team's fans want of these places: to reach them, or to stay above the lowest.
    It has no name if it is no zone's."""
    aims = aims_of(state, team)
    if isinstance(target, str) and target in aims:
        return aims[target]
    places = places_of(state, team, target)
    if not places:
        raise Mistake(LeagueMistake.NO_SUCH_ZONE)
    is_feared = target in RELEGATION_ZONES or places.last == len(state.table_of(team).teams)
    lowest = places.first - 1 if is_feared and places.first > 1 else places.last
    if state.play_off_places:  # so it is not settled by the place alone
        aims.pop("promotion")
    return next((aim for aim in aims.values() if aim.lowest_place == lowest), Aim("", lowest))


def chance_of(
    state: LeagueState, outlook: TeamOutlook, target: Target, seasons: int | None
) -> Chance | None:
    """It is proved only where it is a zone's, or the opposite of one."""
    team = outlook.row.team
    places = places_of(state, team, target)
    if not places:
        return None
    if isinstance(target, str) and target in outlook.zones:
        return outlook.zones[target]
    for zone, its_places in state.table_of(team).zones.items():
        if its_places == places:  # promotion's own chance may count the play-offs too
            is_by_place = zone != "promotion" or not state.play_off_places
            return outlook.zones[zone if is_by_place else AUTOMATIC_PROMOTION]
    unsafe = [outlook.zones[zone] for zone in RELEGATION_ZONES if zone in outlook.zones]
    if target == SAFETY and len(unsafe) == 1:
        return unsafe[0].opposite
    share = round(float(outlook.positions[places.first - 1 : places.last].sum()), 12)
    if state.format_is_assumed and not seasons:
        return Chance(share, 1 - share)
    return Chance.of(share, seasons)


def contenders(
    state: LeagueState, outlooks: list[TeamOutlook], target: Target, seasons: int | None
) -> list[TargetChance]:
    """From the likeliest."""
    chances = ((outlook, chance_of(state, outlook, target, seasons)) for outlook in outlooks)
    found = [TargetChance(outlook, chance) for outlook, chance in chances if chance]
    return sorted(found, key=lambda one: (-one.chance.p, not one.chance.possible))
