"""The points with which a team is certain of a place, however the other games go.

As in `proofs.py`, only points are used, a tie counts against the team, and the search is bounded by
work. Where it runs out, the total is still proved, though a smaller one might do.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from core.league.aims import Aim, aims_of
from core.league.hauls import hauls_of
from core.league.points_programs import gains_beyond_a_draw, sides_left, solve
from core.league.projection import TeamOutlook
from core.league.state import LeagueState
from core.league.table import league_table

_WORK = 8_000  # nodes of the search, times the matches in each
_MOST_MATCHES = 300  # with more, even the first node is too slow
_TOLERANCE = 1e-4


class CertainTotal(NamedTuple):
    points: int | None  # None if even winning every game leaves it to others or to a tiebreak
    more: int = 0  # than the team has now
    is_reached: bool = False  # it could lose every game


class Certainty(NamedTuple):
    aim: str
    total: CertainTotal


class _Shortfall(NamedTuple):
    """The most points with which the team can still miss its place."""

    found: float  # in some run of results
    bound: float  # and no more than this


def certainty_of(state: LeagueState, team: str, aim: Aim | None) -> Certainty | None:
    """None where the team's own results have nothing more to give."""
    if not aim or not state.left_for(team):
        return None
    total = certain_total(state, team, aim.lowest_place)
    return Certainty(aim.name, total) if total and not total.is_reached else None


def likely_aim(state: LeagueState, outlook: TeamOutlook) -> Aim | None:
    """For a team with next to nothing in doubt, which may still be short of certain."""
    aims = aims_of(state, outlook.row.team).values()
    likely = (aim for aim in aims if outlook.positions[: aim.lowest_place].sum() > 0.5)
    return min(likely, key=lambda aim: aim.lowest_place, default=None)


def certain_total(state: LeagueState, team: str, place: int) -> CertainTotal | None:
    """For that place or a better one. None if nothing can be proved."""
    if state.format_is_assumed or state.awaits_split:
        return None
    section = state.ranked_with(team)
    place = place_in_section(state, team, place)
    now = {row.team: row.points for row in league_table(state)}
    hauls = hauls_of(len(state.left_for(team)), state.rules)
    totals = sorted({now[team] + haul.points(state.rules) for haul in hauls})
    if place < 1:
        return CertainTotal(None)
    shortfall = _shortfall(state, now, team, [one for one in section if one != team], place)
    if enough := [total for total in totals if total > shortfall.bound]:
        return CertainTotal(enough[0], enough[0] - now[team], is_reached=enough == totals)
    return CertainTotal(None) if shortfall.found >= totals[-1] else None


def place_in_section(state: LeagueState, team: str, place: int) -> int:
    """After a split, a place of the whole table as counted from the top of the team's section."""
    if not state.sections:
        return place
    return place - sum(map(len, state.sections[: state.sections.index(state.ranked_with(team))]))


def _shortfall(
    state: LeagueState, now: dict[str, int], team: str, rivals: list[str], place: int
) -> _Shortfall:
    """It misses the place if as many rivals as that end level with it or above it."""
    if place > len(rivals):
        return _Shortfall(-math.inf, -math.inf)
    names = [team, *rivals]
    points = np.array([now[name] for name in names])
    games = np.array([len(state.left_for(name)) for name in names])
    least, drawn, most = (
        points + games * worth for worth in (state.rules.loss, state.rules.draw, state.rules.win)
    )
    by_counting = _Shortfall(-math.inf, float(np.sort(most[1:])[-place]))
    if by_counting.bound < least[0] or len(state.left) > _MOST_MATCHES:
        return by_counting
    rules, numbers = state.rules, state.team_numbers
    gains = gains_beyond_a_draw(sides_left(state), len(numbers), rules.win, rules.draw, rules.loss)
    own, of_rivals = gains[numbers[team]], gains[[numbers[rival] for rival in rivals]]
    caught = solve(
        of_rivals - own,
        wanted=drawn[0] - drawn[1:],
        slack=most[0] - least[1:],
        needed=place,
        work=_WORK,
        most_of=own,
    )
    return _Shortfall(
        found=np.round(drawn[0] + caught.found),
        bound=min(np.floor(drawn[0] + caught.bound + _TOLERANCE), by_counting.bound),
    )
