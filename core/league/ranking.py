"""Rank every simulated season at once, as the table would."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from core.league.goal_table import random_bytes
from core.league.sampling import Array, Bytes
from core.league.state import LeagueState
from core.league.table import Totals, credit

_RANKED_AT_ONCE = 10_000  # so that every team's keys stay in the cache


class _Meeting(NamedTuple):
    match: int  # its place among those left
    side: int  # 0 if the team in question is at home


def final_places(
    state: LeagueState,
    totals: dict[str, Array],
    goals: Bytes | None,
    rng: np.random.Generator,
    sections: Array | None = None,
) -> Bytes:
    """Shaped (team, season), with 0 for first. Only head-to-head needs the `goals`. No team passes
    one whose number in `sections` is lower."""
    teams, seasons = totals["points"].shape
    criteria: list[Array] = [] if sections is None else [sections.max() - sections]
    for step in state.rules.ranking:
        among = totals
        if step.head_to_head and goals is not None:
            among = _head_to_head(state, _packed(criteria), goals, step.totals)
        criteria += [among[name] for name in step.totals]
    places = np.empty((teams, seasons), np.uint8)
    for first in range(0, seasons, _RANKED_AT_ONCE):
        some = slice(first, first + _RANKED_AT_ONCE)
        lots = random_bytes(places[:, some].size, rng).reshape(teams, -1)
        places[:, some] = _places(_packed([*(values[:, some] for values in criteria), lots]))
    return places


def _places(keys: Array) -> Bytes:
    """The highest key is first."""
    places = np.zeros(keys.shape, np.uint8)
    flags = np.empty(keys.shape, bool)
    for team in range(len(keys) - 1):
        ahead = np.greater(keys[team + 1 :], keys[team], out=flags[team + 1 :]).view(np.uint8)
        places[team] += ahead.sum(axis=0, dtype=np.uint8)
        places[team + 1 :] -= ahead
    places += np.arange(len(keys), dtype=np.uint8)[:, None]  # the subtractions wrapped round
    return places


def _packed(criteria: list[Array]) -> Array:
    """One integer for each team and season that orders them as the criteria do."""
    lows = [int(values.min()) for values in criteria]
    spans = [int(values.max()) - low + 1 for values, low in zip(criteria, lows, strict=True)]
    if math.prod(spans) >= 2**64:  # only order within a season matters, so ranks can stand in
        head = _packed(criteria[:2])
        return _packed([np.array([(row > head).sum(axis=0) for row in head]), *criteria[2:]])
    kind = np.min_scalar_type(math.prod(spans))
    # Unsigned arithmetic wraps round, so the lows can all come off at the end.
    offset = 0
    for low, span in zip(lows, spans, strict=True):
        offset = offset * span + low
    keys: Array = criteria[0].astype(kind)
    for values, span in zip(criteria[1:], spans[1:], strict=True):
        keys *= span
        np.add(keys, values, out=keys, dtype=kind, casting="unsafe")
    keys -= kind.type(offset % 2 ** (8 * kind.itemsize))
    return keys


def _head_to_head(
    state: LeagueState, keys: Array, goals: Bytes, names: list[str]
) -> dict[str, Array]:
    """Each team's totals from its matches against those that it is level with."""
    rules = state.rules
    so_far: dict[tuple[str, str], Totals] = defaultdict(Counter)
    to_come: dict[tuple[str, str], list[_Meeting]] = defaultdict(list)
    for match in state.played:
        so_far[match.home, match.away].update(credit(match, match.home, rules))
        so_far[match.away, match.home].update(credit(match, match.away, rules))
    for index, match in enumerate(state.left):
        to_come[match.home, match.away].append(_Meeting(index, side=0))
        to_come[match.away, match.home].append(_Meeting(index, side=1))
    among = {name: np.zeros(keys.shape, np.int16) for name in names}
    for first, second in combinations(range(len(keys)), 2):
        level = (keys[first] == keys[second]).nonzero()[0]
        if not len(level):
            continue
        for team, other in ((first, second), (second, first)):
            pair = state.teams[team], state.teams[other]
            gained: dict[str, Any] = {
                name: so_far[pair][name] for name in ("points", "gd", "away_goals")
            }
            for index, side in to_come[pair]:
                scored = goals[index, side].take(level).astype(np.int16)
                conceded = goals[index, 1 - side].take(level).astype(np.int16)
                gained["points"] += rules.win * (scored > conceded)
                gained["points"] += rules.loss * (scored < conceded)
                gained["points"] += rules.draw * (scored == conceded)
                gained["gd"] += scored - conceded
                if side == 1:
                    gained["away_goals"] += scored
            for name, total in among.items():
                total[team][level] += gained[name]
    return among
