"""Are these dice cursed?

A roll's percentile is its mid-rank: the chance of less, plus half the chance of the same. On fair
dice that averages one half for any expression. How far an average strays by chance is counted by
convolving the percentiles of the very rolls that were made, since a few d4 stray quite differently
from a few d100.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.distribution import Distribution, Floats, Ints

ALARM = 0.05  # how often a whole table of fair dice is called unusual
_STEPS = 200


@dataclass(frozen=True, slots=True)
class Sample:
    player: str
    kind: Hashable  # rolls of one kind have the same distribution
    total: int
    percentile: float


@dataclass(frozen=True, slots=True)
class Luck:
    player: str
    rolls: int
    average: float
    best: int  # indexes of samples
    worst: int
    as_extreme: float  # the chance that fair dice go at least this far in this direction
    ordinary: tuple[float, float]  # outside this, an average is unusual
    unusual: bool


def mid_rank(at_least: float, at_most: float) -> float:
    return (1 - at_least + at_most) / 2


def _steps(totals: Distribution) -> Ints:
    steps = np.rint((totals.probs.cumsum() - totals.probs / 2) * _STEPS)
    return np.asarray(steps.clip(0, _STEPS), dtype=np.int64)


def assess(samples: Sequence[Sample], kinds: Mapping[Hashable, Distribution]) -> list[Luck]:
    """From the luckiest. A kind that is missing from `kinds` is taken to have no ties."""
    steps = {kind: _steps(totals) for kind, totals in kinds.items()}
    shapes = {
        kind: np.bincount(steps[kind], totals.probs).astype(float) for kind, totals in kinds.items()
    }
    smooth = np.concatenate(([0.5], np.ones(_STEPS - 1), [0.5])) / _STEPS
    players = list(dict.fromkeys(sample.player for sample in samples))
    # Shared between both directions and all the players, since someone always comes last.
    limit = ALARM / 2 / max(len(players), 1)
    found = []
    for player in players:
        own = [index for index, sample in enumerate(samples) if sample.player == player]
        score = 0
        for sample in (samples[index] for index in own):
            if sample.kind in kinds:
                place = min(
                    int(kinds[sample.kind].values.searchsorted(sample.total)),
                    len(steps[sample.kind]) - 1,
                )
                score += int(steps[sample.kind][place])
            else:
                score += round(sample.percentile * _STEPS)
        counts = Counter(samples[index].kind for index in own)
        first, null = _sum_of([(shapes.get(kind, smooth), count) for kind, count in counts.items()])
        below, above = null.cumsum(), null[::-1].cumsum()[::-1]
        at = min(max(score - first, 0), len(null) - 1)
        average = sum(samples[index].percentile for index in own) / len(own)
        as_extreme = min(max(float(below[at] if average < 0.5 else above[at]), 1e-9), 1.0)
        ends = first + int((below <= limit).sum()), first + int((above > limit).sum()) - 1
        low, high = (end / _STEPS / len(own) for end in ends)
        best, worst = (
            pick(own, key=lambda index: samples[index].percentile) for pick in (max, min)
        )
        found.append(
            Luck(
                player, len(own), average, best, worst, as_extreme, (low, high), as_extreme <= limit
            )
        )
    return sorted(found, key=lambda luck: -luck.average)


def _sum_of(shapes: Sequence[tuple[Floats, int]]) -> tuple[int, Floats]:
    """The first possible sum and the chances from it on. An FFT will do: nothing here is tiny."""
    rolls = sum(count for _, count in shapes)
    reach = min(rolls * _STEPS // 2, int(9 * _STEPS * math.sqrt(rolls / 12)) + rolls // 2) + 1
    size, first = 1 << (2 * reach).bit_length(), max(rolls * _STEPS // 2 - reach, 0)
    spectrum = np.ones(size // 2 + 1, dtype=complex)
    for shape, count in shapes:
        spectrum *= np.fft.rfft(shape, size) ** count
    return first, np.roll(np.fft.irfft(spectrum, size), -first)[: 2 * reach + 1].clip(0)
