"""The chances of whole-number outcomes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

# Dropping less than this keeps every probability above 1e-300 accurate to 15 digits.
NEGLIGIBLE = 1e-315


@dataclass(frozen=True, slots=True, eq=False)
class Distribution:
    """Rising `values` and their positive `probs`.

    Outcomes too rare for a float are absent, so the ends need not be the possible range.
    """

    values: Ints
    probs: Floats

    @classmethod
    def constant(cls, value: int) -> Distribution:
        return cls(np.array([value], dtype=np.int64), np.ones(1))

    @classmethod
    def on_grid(cls, first: int, step: int, probs: Floats) -> Distribution:
        """`probs` belong to `first`, `first + step` and so on."""
        present = (probs > NEGLIGIBLE).nonzero()[0]
        return cls((present if step == 1 else present * step) + first, probs[present])

    @classmethod
    def gathered(cls, values: Ints, probs: Floats) -> Distribution:
        """From values in any order, adding up those that repeat."""
        low = int(values.min())
        if int(values.max()) - low < 4 * len(values) + 1024:
            return cls.on_grid(low, 1, _tally(values - low, probs))
        distinct, index = np.unique(values, return_inverse=True)
        sums = _tally(index, probs)
        present = sums > NEGLIGIBLE
        return cls(distinct[present], sums[present])

    @classmethod
    def mixture(cls, parts: Sequence[tuple[float, Distribution]]) -> Distribution:
        return cls.gathered(
            np.concatenate([part.values for _, part in parts]),
            np.concatenate([weight * part.probs for weight, part in parts]),
        )

    @classmethod
    def of_samples(cls, samples: Ints) -> Distribution:
        values, counts = np.unique(samples, return_counts=True)
        return cls(values, counts / len(samples))

    def __len__(self) -> int:
        return len(self.values)

    @property
    def low(self) -> int:
        return int(self.values[0])

    @property
    def high(self) -> int:
        return int(self.values[-1])

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def step(self) -> int:
        """The spacing of the coarsest grid that holds every value; 0 for a constant."""
        if self.high - self.low == len(self.values) - 1:
            return int(len(self.values) > 1)
        return int(np.gcd.reduce(self.values - self.values[0]))

    @property
    def nbytes(self) -> int:
        return self.values.nbytes + self.probs.nbytes

    @property
    def rarest(self) -> float:
        return float(self.probs.min())

    @property
    def mean(self) -> float:
        centre = int(self.values[self.probs.argmax()])
        return centre + float((self.values - centre) @ self.probs)

    @property
    def sd(self) -> float:
        offsets = self.values - self.values[self.probs.argmax()]
        return math.sqrt(float((offsets - offsets @ self.probs) ** 2 @ self.probs))

    @property
    def modes(self) -> Sequence[int]:
        tied: list[int] = self.values[self.probs >= self.probs.max() * (1 - 1e-12)].tolist()
        return tied

    def shifted(self, amount: int) -> Distribution:
        return Distribution(self.values + amount, self.probs)

    def negated(self) -> Distribution:
        return Distribution(-self.values[::-1], self.probs[::-1])

    def weighted(self, weight: float) -> Distribution:
        return Distribution(self.values, self.probs * weight)

    def grid(self, step: int) -> Floats:
        """The probabilities from `low` to `high` in steps, with zeros in the gaps."""
        size = (self.high - self.low) // step + 1
        if size == len(self.values):
            return self.probs
        probs = np.zeros(size)
        probs[(self.values - self.values[0]) // step] = self.probs
        return probs

    def split(self, value: int) -> tuple[float, float, float]:
        """The chances of less, equal and more, each summed by itself to keep tails accurate."""
        start, stop = self.values.searchsorted((value, value + 1))
        probs = self.probs
        return float(probs[:start].sum()), float(probs[start:stop].sum()), float(probs[stop:].sum())

    def against(self, other: Distribution) -> tuple[float, float, float]:
        """The chances that this is less than, equal to and more than an independent `other`."""
        if len(other) == 1:
            return self.split(other.low)
        start = self.values.searchsorted(other.values)
        stop = self.values.searchsorted(other.values, side="right")
        below = np.concatenate(([0.0], self.probs.cumsum()))[start]
        above = np.concatenate((self.probs[::-1].cumsum()[::-1], [0.0]))[stop]
        equal = np.where(stop > start, self.probs[stop - 1], 0.0)
        return float(below @ other.probs), float(equal @ other.probs), float(above @ other.probs)

    def quantile(self, share: float) -> int:
        """The least value that at least `share` of the outcomes do not pass."""
        index = int(self.probs.cumsum().searchsorted(share - 1e-12))
        return int(self.values[min(index, len(self.values) - 1)])

    def binned(self, edges: Sequence[int]) -> Floats:
        """The chance of each stretch from one edge up to, but without, the next."""
        cuts = self.values.searchsorted(edges)
        sums = np.add.reduceat(np.append(self.probs, 0.0), cuts)[:-1]
        return np.where(cuts[1:] > cuts[:-1], sums, 0.0)


def _tally(index: NDArray[np.intp], probs: Floats) -> Floats:
    return np.bincount(index, probs).astype(np.float64, copy=False)
