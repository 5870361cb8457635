"""The chance that one team finishes above another."""

from __future__ import annotations

from core.chance import Chance
from core.league.simulation import SimulatedSeasons, places_above
from core.league.state import LeagueState
from core.league.table import league_table


def finishes_above(
    state: LeagueState, simulated: SimulatedSeasons, team: str, rival: str
) -> Chance | None:
    """None if they are in different groups. It is certain only where that is proved."""
    if rival not in state.table_of(team).teams:
        return None
    first, second = state.team_numbers[team], state.team_numbers[rival]
    share = float((simulated.places[first] < simulated.places[second]).mean())
    higher, lower = (team, rival) if share > 0.5 else (rival, team)
    is_proved = share in (0, 1) and _stays_above(state, higher, lower)
    return Chance.of(share, None if is_proved else simulated.seasons)


def _stays_above(state: LeagueState, higher: str, lower: str) -> bool:
    """For an order that every simulated season had. A tie on points could go either way, until
    all who could be part of it have finished."""
    if state.format_is_assumed or state.awaits_split:
        return False
    above = dict(zip(state.teams, places_above(state).tolist(), strict=True))
    if above[higher] != above[lower]:
        return bool(above[higher] < above[lower])
    if not any(map(state.left_for, state.ranked_with(higher))):
        return True
    points = {row.team: row.points for row in league_table(state)}
    least = points[higher] + state.rules.loss * len(state.left_for(higher))
    return least > points[lower] + state.rules.win * len(state.left_for(lower))
