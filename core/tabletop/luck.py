"""Are these dice cursed?

A roll's percentile averages one half on fair dice, for any expression. How far an average strays by
chance is counted by convolving the percentiles of the very rolls that were made, since a few d4
stray quite differently from a few d100.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.budget import Budget, TooCostly
from core.dice.outcomes import distribution_of
from core.dice.procedure import Procedure
from core.distribution import Distribution, Floats
from core.tabletop.history import PastRoll

ALARM = 0.05  # how often a whole table of fair dice is called unusual
_STEPS = 200  # percentiles are rounded to these, so that their sums can be counted
_SECONDS_A_KIND, _SECONDS_IN_ALL = 0.03, 1.0
_WITHOUT_TIES = np.concatenate(([0.5], np.ones(_STEPS - 1), [0.5])) / _STEPS


@dataclass(frozen=True, slots=True)
class Luck:
    owner: str
    name: str
    rolls: int
    average: float
    best: PastRoll
    worst: PastRoll
    as_extreme: float  # the chance that fair dice go at least this far in this direction
    ordinary: tuple[float, float]  # outside this, an average is unusual
    unusual: bool
    characters: tuple[str, ...] = ()  # that they played, unless one of them made every roll


class KindOfRoll:
    """The percentiles that one procedure can give, in steps."""

    def __init__(self, totals: Distribution, low_is_good: bool = False) -> None:
        self._sign = -1 if low_is_good else 1
        from_worst = totals.negated() if low_is_good else totals
        mid_ranks = from_worst.probs.cumsum() - from_worst.probs / 2
        self._values = from_worst.values
        self._steps = np.rint(mid_ranks * _STEPS).clip(0, _STEPS).astype(np.int64)
        self.chances: Floats = np.bincount(self._steps, from_worst.probs).astype(float)

    def step_of(self, total: int) -> int:
        place = int(self._values.searchsorted(self._sign * total))
        return int(self._steps[min(place, len(self._steps) - 1)])


def kinds_of_roll(procedures: Mapping[str, Procedure]) -> dict[str, KindOfRoll]:
    """Those that are costly to count are left out, since they have hardly any ties."""
    kinds, spent = {}, 0.0
    for notation, procedure in procedures.items():
        budget = Budget(_SECONDS_A_KIND if spent < _SECONDS_IN_ALL else _SECONDS_A_KIND / 30)
        with suppress(TooCostly):
            kinds[notation] = KindOfRoll(distribution_of(procedure, budget), procedure.low_is_good)
        spent += budget.spent
    return kinds


def assess(rolls: Sequence[PastRoll], kinds: Mapping[str, KindOfRoll]) -> list[Luck]:
    """From the luckiest. A roll that is of none of the `kinds` is taken to have no ties."""
    by_player: dict[str, list[PastRoll]] = defaultdict(list)
    for roll in rolls:
        by_player[roll.owner].append(roll)
    # Shared between both directions and all the players, since someone always comes last.
    limit = ALARM / 2 / max(len(by_player), 1)
    found = [_luck_of(own, kinds, limit) for own in by_player.values()]
    return sorted(found, key=lambda luck: -luck.average)


def _percentile(roll: PastRoll) -> float:
    return roll.percentile or 0.0


def _step_of(roll: PastRoll, kinds: Mapping[str, KindOfRoll]) -> int:
    if kind := kinds.get(roll.expression):
        return kind.step_of(roll.total)
    return round(_percentile(roll) * _STEPS)


def _luck_of(rolls: list[PastRoll], kinds: Mapping[str, KindOfRoll], limit: float) -> Luck:
    """Of one player. Their luck is unusual if it is no likelier than `limit`."""
    shapes = [
        (kinds[notation].chances if notation in kinds else _WITHOUT_TIES, count)
        for notation, count in Counter(roll.expression for roll in rolls).items()
    ]
    first_sum, fair_chances = _sum_of(shapes)
    at_most, at_least = fair_chances.cumsum(), fair_chances[::-1].cumsum()[::-1]

    own_sum = sum(_step_of(roll, kinds) for roll in rolls)
    place = min(max(own_sum - first_sum, 0), len(fair_chances) - 1)
    average = sum(map(_percentile, rolls)) / len(rolls)
    tail = at_most if average < 0.5 else at_least
    as_extreme = min(max(float(tail[place]), 1e-9), 1.0)

    lowest_ordinary = first_sum + int((at_most <= limit).sum())
    highest_ordinary = first_sum + int((at_least > limit).sum()) - 1
    played = dict.fromkeys(roll.character for roll in rolls)
    return Luck(
        owner=rolls[0].owner,
        name=rolls[0].name if len(played) == 1 else rolls[0].player,
        characters=tuple(filter(None, played)) if len(played) > 1 else (),
        rolls=len(rolls),
        average=average,
        best=max(rolls, key=_percentile),
        worst=min(rolls, key=_percentile),
        as_extreme=as_extreme,
        ordinary=(lowest_ordinary / _STEPS / len(rolls), highest_ordinary / _STEPS / len(rolls)),
        unusual=as_extreme <= limit,
    )


def _sum_of(shapes: Sequence[tuple[Floats, int]]) -> tuple[int, Floats]:
    """The first possible sum and the chances from it on. An FFT will do: nothing here is tiny."""
    rolls = sum(count for _, count in shapes)
    reach = min(rolls * _STEPS // 2, int(9 * _STEPS * math.sqrt(rolls / 12)) + rolls // 2) + 1
    size, first = 1 << (2 * reach).bit_length(), max(rolls * _STEPS // 2 - reach, 0)
    spectrum = np.ones(size // 2 + 1, dtype=complex)
    for shape, count in shapes:
        spectrum *= np.fft.rfft(shape, size) ** count
    return first, np.roll(np.fft.irfft(spectrum, size), -first)[: 2 * reach + 1].clip(0)
