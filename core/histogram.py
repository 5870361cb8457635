"""A distribution cut into bars, for sketches, charts and tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from core.distribution import Distribution, Floats, Ints

_BULK = 0.001, 0.999


class Binnable(Protocol):
    @property
    def low(self) -> int: ...
    @property
    def step(self) -> int: ...
    def binned(self, edges: Sequence[int]) -> Floats: ...


@dataclass(frozen=True, slots=True, eq=False)
class Histogram:
    """Bar `i` holds the totals from `lows[i]` to `highs[i]`, both included."""

    lows: Ints
    highs: Ints
    probs: Floats

    def __len__(self) -> int:
        return len(self.probs)

    @property
    def is_binned(self) -> bool:
        return bool((self.lows != self.highs).any())

    def bar_of(self, total: int) -> int:
        return max(int(self.lows.searchsorted(total, "right")) - 1, 0)

    def coarsened(self, most: int) -> Histogram:
        """Runs of equally many bars, except that the first and the last take the thin ends."""
        shares = self.probs.cumsum()
        first, last = (min(int(shares.searchsorted(end)), len(self) - 1) for end in _BULK)
        width = -(-(last - first + 1) // most)
        starts = np.array([0, *range(first + width, last + 1, width)])
        stops = np.append(starts[1:], len(self))
        return Histogram(
            self.lows[starts], self.highs[stops - 1], np.add.reduceat(self.probs, starts)
        )


def listing(totals: Distribution) -> Histogram:
    return Histogram(totals.values, totals.values, totals.probs)


def histogram(
    totals: Binnable, low: int, high: int, most: int, step: int = 0, cut: int | None = None
) -> Histogram:
    """At most about `most` bars from `low` to `high`, one of which starts at `cut`.

    Every bar spans the same number of the grid's points, or the picture would show false peaks.
    """
    step = step or totals.step or 1
    low -= (low - totals.low) % step
    points = -((low - high) // step) + 1
    width = step * -(-points // most)
    stop = low + points * step
    start = low
    if cut is not None:
        start -= (low - (cut + (low - cut) % step)) % width
    edges = [low, *range(start + width, stop, width), stop]
    bounds = np.array(edges)
    return Histogram(bounds[:-1], bounds[1:] - step, totals.binned(edges))
