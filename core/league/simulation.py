"""Play out the rest of a season many times, and rank each outcome by the league's rules."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import reduce
from itertools import combinations, groupby
from typing import Any

import numpy as np

from core.league.models import Forecast
from core.league.sampling import DRAWS, Array, Goals, sample
from core.league.state import State
from core.league.table import credit, table

SEASONS = 100_000
_RANKED_AT_ONCE = 10_000  # so that every team's keys stay in the cache
_GAMES_KEPT = 100_000_000  # two bytes each; past 1,000 matches there are fewer seasons


@dataclass(frozen=True, slots=True)
class Simulated:
    """Teams are in the order of `State.teams`."""

    places: Goals  # team, season; 0 is first
    points: Array
    goals: Goals | None  # match, side, season

    @property
    def seasons(self) -> int:
        return int(self.places.shape[1])


def seasons_for(matches: int) -> int:
    return min(SEASONS, _GAMES_KEPT // max(matches, 1) // DRAWS * DRAWS)


def simulate(
    state: State, forecast: Forecast, seed: int, keep_goals: bool = False, seasons: int = 0
) -> Simulated:
    rng, rules = np.random.Generator(np.random.SFC64(seed)), state.rules
    seasons, index = (
        seasons or seasons_for(len(state.left)),
        {team: i for i, team in enumerate(state.teams)},
    )
    keep_goals |= any(name.startswith("h2h_") for name in rules.tiebreaks)
    kept = np.empty((len(state.left), 2, seasons), np.uint8) if keep_goals else None
    # Wins, losses, goals for, goals against and away goals gather in bytes until they might overflow.
    columns = 5 if "away_goals" in rules.tiebreaks else 4
    recent, room = np.zeros((len(index), columns, seasons), np.uint8), [255] * len(index)
    spilled: dict[int, Array] = {}
    victories = np.empty((2, seasons), np.uint8)
    home_wins, away_wins = victories.view(bool)
    for number, (match, (home, away, most)) in enumerate(
        zip(state.left, sample(forecast, seasons, rng), strict=True)
    ):
        if kept is not None:
            kept[number, 0], kept[number, 1] = home, away
        np.greater(home, away, out=home_wins)
        np.less(home, away, out=away_wins)
        for team, side in ((index[match.home], 0), (index[match.away], 1)):
            if room[team] < most:
                spilled[team] = recent[team] + spilled.get(team, np.int16(0))
                recent[team], room[team] = 0, 255
            room[team] -= most
            wins, losses, scored, conceded, *away_goals = recent[team]
            wins += victories[side]
            losses += victories[1 - side]
            scored += (home, away)[side]
            conceded += (away, home)[side]
            if away_goals and side:
                away_goals[0] += away

    names = [name for name in ("points", *rules.tiebreaks) if not name.startswith("h2h_")]
    totals = dict(zip(names, np.empty((len(names), len(index), seasons), np.int16), strict=True))
    for row in table(state):
        team = index[row.team]
        sums = recent[team].astype(np.int16)
        if team in spilled:
            sums += spilled[team]
        wins, losses, scored, conceded, *away_goals = sums
        all_drawn = rules.draw * sum(row.team in (each.home, each.away) for each in state.left)
        points = (rules.win - rules.draw) * wins
        points -= losses if rules.draw == 1 else rules.draw * losses
        gained = {
            "points": points,
            "gd": np.subtract(scored, conceded, out=conceded),
            "goals": scored,
            "wins": wins,
        }
        for name, column in totals.items():
            before = row.totals[name] + all_drawn * (name == "points")
            np.add(gained[name] if name in gained else away_goals[0], before, out=column[team])
    return Simulated(_places(state, totals, kept, rng), totals["points"], kept)


def _packed(criteria: list[Array]) -> Array:
    """One integer for each team and season that orders them as the criteria do."""
    lows = [int(each.min()) for each in criteria]
    spans = [int(each.max()) - low + 1 for each, low in zip(criteria, lows, strict=True)]
    if math.prod(spans) >= 2**64:  # only order within a season matters, so ranks can stand in
        head = _packed(criteria[:2])
        return _packed([np.array([(row > head).sum(axis=0) for row in head]), *criteria[2:]])
    kind = np.min_scalar_type(math.prod(spans))
    keys = np.empty(criteria[0].shape, kind)
    # Unsigned arithmetic wraps round, so the lows can all come off at the end.
    offset = reduce(lambda total, each: total * each[1] + each[0], zip(lows, spans, strict=True), 0)
    for team, key in enumerate(keys):  # a row at a time stays in the cache
        key[:] = criteria[0][team]
        for values, span in zip(criteria[1:], spans[1:], strict=True):
            key *= span
            key += values[team].astype(kind)
        key -= kind.type(offset % 2 ** (8 * kind.itemsize))
    return keys


def _places(
    state: State, totals: dict[str, Array], goals: Goals | None, rng: np.random.Generator
) -> Goals:
    shape = totals["points"].shape
    criteria: list[Array] = []
    for head_to_head, block in groupby(
        ("points", *state.rules.tiebreaks), lambda name: name.startswith("h2h_")
    ):
        names = [name.removeprefix("h2h_") for name in block]
        among = (
            _head_to_head(state, _packed(criteria), goals, names)
            if head_to_head and goals is not None
            else totals
        )
        criteria += [among[name] for name in names]
    lots = rng.bit_generator.random_raw(shape[0] * shape[1] // 8).view(np.uint8).reshape(shape)
    keys, places = _packed([*criteria, lots]), np.zeros(shape, np.uint8)
    for first in range(0, shape[1], _RANKED_AT_ONCE):
        some = slice(first, first + _RANKED_AT_ONCE)
        for team in range(len(keys) - 1):
            ahead = (keys[team + 1 :, some] > keys[team, some]).view(np.uint8)
            places[team, some] += ahead.sum(axis=0, dtype=np.uint8)
            places[team + 1 :, some] -= ahead
    places += np.arange(len(keys), dtype=np.uint8)[:, None]  # the subtractions above wrapped round
    return places


def _head_to_head(state: State, keys: Array, goals: Goals, names: list[str]) -> dict[str, Array]:
    """Each team's totals from its games against those that it is level with."""
    index, rules = {team: i for i, team in enumerate(state.teams)}, state.rules
    so_far: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    to_come: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for match in state.played:
        for team, other in ((match.home, match.away), (match.away, match.home)):
            so_far[index[team], index[other]].update(credit(match, team, rules))
    for number, match in enumerate(state.left):
        to_come[index[match.home], index[match.away]].append((number, 0))
        to_come[index[match.away], index[match.home]].append((number, 1))
    among = {name: np.zeros(keys.shape, np.int16) for name in names}
    for a, b in combinations(range(len(keys)), 2):
        level = (keys[a] == keys[b]).nonzero()[0]
        for pair in ((a, b), (b, a)) if len(level) else ():
            gained: dict[str, Any] = {
                name: so_far[pair][name] for name in ("points", "gd", "away_goals")
            }
            for number, side in to_come[pair]:
                own, other = (
                    goals[number, each].take(level).astype(np.int16) for each in (side, 1 - side)
                )
                gained["points"] += rules.win * (own > other) + rules.draw * (own == other)
                gained["gd"] += own - other
                gained["away_goals"] += own * side
            for name, column in among.items():
                column[pair[0]][level] += gained[name]
    return among
