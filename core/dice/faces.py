"""A die's faces as runs of equally likely values, so that a billion faces cost as little as six."""

from __future__ import annotations

import math
import operator
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, overload

import numpy as np

from core import budget as price
from core.budget import Budget
from core.dice.source import DiceSource
from core.distribution import Distribution, Flags, Ints

_FLOAT_STEPS = 2**53  # as finely as a float tells shares apart

RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
    "!=": operator.ne,
}


@dataclass(frozen=True, slots=True)
class Condition:
    relation: str
    value: int

    @overload
    def holds(self, face: int) -> bool: ...
    @overload
    def holds(self, face: Ints) -> Flags: ...
    def holds(self, face: int | Ints) -> Any:
        return RELATIONS[self.relation](face, self.value)

    def __str__(self) -> str:
        bare = self.relation == "=" and self.value >= 0
        return str(self.value) if bare else f"{self.relation}{self.value}"


@overload
def any_holds(conditions: Iterable[Condition], face: int) -> bool: ...
@overload
def any_holds(conditions: Iterable[Condition], face: Ints) -> Flags: ...
def any_holds(conditions: Iterable[Condition], face: Any) -> Any:
    found = face != face  # False, in the shape of `face`
    for condition in conditions:
        found = found | condition.holds(face)
    return found


class Run(NamedTuple):
    low: int
    high: int
    chance: float  # the chance of any one value in it

    @property
    def mass(self) -> float:
        return (self.high - self.low + 1) * self.chance


@dataclass(frozen=True, slots=True)
class Faces:
    """Runs in rising order. A part of a die keeps the chances it had in the whole."""

    runs: tuple[Run, ...]

    @classmethod
    def numbered(cls, sides: int) -> Faces:
        return cls((Run(1, sides, 1 / sides),))

    @classmethod
    def listed(cls, values: tuple[int, ...]) -> Faces:
        tally = sorted(Counter(values).items())
        return cls(tuple(Run(value, value, times / len(values)) for value, times in tally))

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def low(self) -> int:
        return self.runs[0].low

    @property
    def high(self) -> int:
        return self.runs[-1].high

    @property
    def mass(self) -> float:
        return math.fsum(run.mass for run in self.runs)

    def cut_at(self, values: Iterable[int]) -> Iterator[Run]:
        """The same runs, with each of `values` in a run of its own."""
        edges = sorted({edge for value in values for edge in (value, value + 1)})
        for low, high, chance in self.runs:
            for edge in edges:
                if low < edge <= high:
                    yield Run(low, edge - 1, chance)
                    low = edge
            yield Run(low, high, chance)

    def partition(self, conditions: tuple[Condition, ...]) -> tuple[Faces, Faces]:
        """The faces that meet one of the conditions, and the rest."""
        hit: list[Run] = []
        rest: list[Run] = []
        for run in self.cut_at(condition.value for condition in conditions):
            (hit if any_holds(conditions, run.low) else rest).append(run)
        return Faces(tuple(hit)), Faces(tuple(rest))

    def weighted(self, weight: float) -> Faces:
        return Faces(tuple(Run(low, high, chance * weight) for low, high, chance in self.runs))

    def joined(self, other: Faces) -> Faces:
        """Both sets of faces, which must not overlap."""
        return Faces(tuple(sorted(self.runs + other.runs)))

    def distribution(self, budget: Budget) -> Distribution:
        sizes = [high - low + 1 for low, high, _ in self.runs]
        budget.pay(3 * len(sizes) * price.NUMPY_CALL + 4 * sum(sizes) * price.ELEMENT, sum(sizes))
        if len(sizes) == 1:
            low, high, chance = self.runs[0]
            return Distribution(np.arange(low, high + 1), np.full(sizes[0], chance))
        values = [np.arange(low, high + 1) for low, high, _ in self.runs]
        probs = np.repeat([run.chance for run in self.runs], sizes)
        return Distribution(np.concatenate(values), probs)

    def roll(self, source: DiceSource) -> int:
        """One face, by its chance."""
        masses = list(accumulate(run.mass for run in self.runs))
        share = source.roll_die(_FLOAT_STEPS) / _FLOAT_STEPS
        run = self.runs[bisect_left(masses, share * masses[-1])]
        return run.low - 1 + source.roll_die(run.high - run.low + 1)

    def sample(self, shape: tuple[int, ...], rng: np.random.Generator) -> Ints:
        if len(self.runs) == 1:
            return rng.integers(self.low, self.high + 1, shape)
        masses = np.array([run.mass for run in self.runs])
        lows, highs = np.array([run[:2] for run in self.runs]).T
        chosen = rng.choice(len(masses), shape, p=masses / masses.sum())
        return np.asarray(rng.integers(lows[chosen], highs[chosen] + 1))
