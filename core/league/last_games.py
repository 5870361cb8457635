"""What a team needs from its last game or two, and from its rivals.

It is all counted from points, so it holds whatever the scores. Who wins a tie is left open.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from core.league.certainty import certain_total, place_in_section
from core.league.hauls import Haul, hauls_of
from core.league.state import LeagueState
from core.league.table import league_table

FEW_GAMES = 2
_WIN, _DRAW, _LOSS = range(3)


class Verdict(Enum):
    ENOUGH = auto()
    NOT_ENOUGH = auto()
    OPEN = auto()


class Limit(NamedTuple):
    """The most that a rival can take from its games against others, and not pass the team."""

    rival: str
    most: Haul
    meets_team: bool  # so it has a game besides those


class Need(NamedTuple):
    verdict: Verdict
    limits: tuple[Limit, ...] = ()
    required: int = 0  # how many of the limits have to hold
    level_with: tuple[str, ...] = ()  # the rivals that could end on the same points


def has_few_games_left(state: LeagueState, team: str) -> bool:
    return 0 < len(state.left_for(team)) <= FEW_GAMES and not state.awaits_split


def needs_of(state: LeagueState, team: str, place: int) -> dict[Haul, Need]:
    """For that place or a better one, from the best haul. Empty where this cannot be told."""
    if not has_few_games_left(state, team) or state.format_is_assumed:
        return {}
    now = {row.team: row.points for row in league_table(state)}
    certain = certain_total(state, team, place)
    games = len(state.left_for(team))
    needs = {}
    for haul in hauls_of(games, state.rules):
        # Counting takes rivals one at a time. The search also knows that they play each other.
        if certain and certain.points is not None and haul.points(state.rules) >= certain.more:
            needs[haul] = Need(Verdict.ENOUGH)
            continue
        first, *others = (_need(state, now, team, place, order) for order in _orders(haul))
        if all(other == first for other in others):
            needs[haul] = first
        else:  # it matters which of its games it wins
            level_with = {rival for need in (first, *others) for rival in need.level_with}
            needs[haul] = Need(Verdict.OPEN, level_with=tuple(sorted(level_with)))
    return needs


def _orders(haul: Haul) -> Iterator[tuple[int, ...]]:
    results = _WIN, _DRAW, _LOSS
    for order in product(results, repeat=sum(haul)):
        if tuple(map(order.count, results)) == haul:
            yield order


def _need(
    state: LeagueState, now: dict[str, int], team: str, place: int, results: tuple[int, ...]
) -> Need:
    rules = state.rules
    worth = rules.win, rules.draw, rules.loss
    points = dict(now)
    for match, result in zip(state.left_for(team), results, strict=True):
        points[team] += worth[result]
        points[match.away if match.home == team else match.home] += worth[::-1][result]

    room_above = place_in_section(state, team, place) - 1
    limits, level_with, within_reach = [], [], 0
    for rival in state.ranked_with(team):
        if rival == team:
            continue
        gap = points[team] - points[rival]
        its_games = state.left_for(rival)
        games = sum(team not in match.sides for match in its_games)
        hauls = hauls_of(games, rules)
        not_past = [haul for haul in hauls if haul.points(rules) <= gap]
        if not not_past:
            room_above -= 1
            continue
        within_reach += hauls[0].points(rules) >= gap
        if not_past != hauls:
            limits.append(Limit(rival, not_past[0], games < len(its_games)))
        if not_past[0].points(rules) == gap:
            level_with.append(rival)
    if room_above < 0:
        return Need(Verdict.NOT_ENOUGH)
    if within_reach <= room_above:
        return Need(Verdict.ENOUGH)
    required = max(len(limits) - room_above, 0)
    return Need(Verdict.OPEN, tuple(limits) if required else (), required, tuple(level_with))
