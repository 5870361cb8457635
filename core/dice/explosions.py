"""The odds of a term whose dice explode."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

import numpy as np

from core import budget as price
from core.budget import Budget, TooCostly
from core.convolution import add, repeat
from core.dice.limits import EXPLOSION_TAIL
from core.dice.modifiers import Explode, score, window
from core.dice.pool import Die
from core.dice.ranking import window_total, window_total_of_worths
from core.distribution import Distribution, Ints

Worth = Callable[[Ints], Ints]


def exploding_total(die: Die, explode: Explode, count: int, budget: Budget) -> Distribution:
    rules = die.rules
    start, stop = window(rules.keeps, count)
    if start == stop:
        return Distribution.constant(0)
    chains = _Chains(die, explode, count, budget)
    if not rules.later_keeps:
        return chains.total(lambda values: score(rules.counts, values))
    if explode.compounds and stop - start == count:
        one = chains.one(lambda values: values)
        ranks = window(rules.later_keeps, count)
        return window_total(one.probs, score(rules.counts, one.values), count, *ranks, budget)
    return _ranked_afterwards(chains)


class _Chains:
    """Each die that is kept at first starts a chain: itself and the extra dice that it brings."""

    def __init__(self, die: Die, explode: Explode, count: int, budget: Budget) -> None:
        self.die, self.explode, self.count, self.budget = die, explode, count, budget
        self.faces = die.faces.distribution(budget)
        self.exploding = die.exploding.distribution(budget)
        self.hit = np.isin(self.faces.values, self.exploding.values)
        self.start, self.stop = window(die.rules.keeps, count)
        self.depth = die.depth(count)

    def total(self, worth: Worth) -> Distribution:
        """The summed worth of every die in every chain."""
        if self.stop - self.start == self.count:
            return repeat(self.one(worth), self.count, self.budget)
        self.budget.expect(len(self.faces) * 20 * price.NUMPY_CALL)
        extras = self._extras(worth)
        worths = [
            self._started(Distribution.constant(face), extras if hit else None, worth)
            for face, hit in zip(self.faces.values.tolist(), self.hit, strict=True)
        ]
        return window_total_of_worths(
            self.faces.probs, worths, self.count, self.start, self.stop, self.budget
        )

    def one(self, worth: Worth) -> Distribution:
        parts = [(1.0, self._started(self.exploding, self._extras(worth), worth))]
        if self.die.resting:
            parts.append(
                (1.0, self._started(self.die.resting.distribution(self.budget), None, worth))
            )
        return Distribution.mixture(parts)

    def _started(
        self, first: Distribution, extras: Distribution | None, worth: Worth
    ) -> Distribution:
        if extras is None:
            return _mapped(first, worth)
        if self.explode.compounds:
            return _mapped(add(first, extras, self.budget), worth)
        return add(_mapped(first, worth), extras, self.budget)

    def _extras(self, worth: Worth) -> Distribution:
        """All that follows an explosion: its worth, or its plain sum if it is compounded."""

        def extra(faces: Distribution) -> Distribution:
            lowered = faces.shifted(-self.explode.penalty)
            return lowered if self.explode.compounds else _mapped(lowered, worth)

        if not self.explode.chains:
            return extra(self.faces)
        again = extra(self.exploding)
        last = extra(self.die.resting.distribution(self.budget))
        return add(_geometric(again, self.depth, self.budget), last, self.budget)


def _mapped(part: Distribution, worth: Worth) -> Distribution:
    values = worth(part.values)
    return part if values is part.values else Distribution.gathered(values, part.probs)


def _geometric(again: Distribution, depth: int, budget: Budget) -> Distribution:
    """1 + x + x² + ... to at least `depth` terms, where x is one more explosion."""
    if len(again) == 1:
        budget.pay(8 * price.NUMPY_CALL + depth * 20 * price.ELEMENT, depth)
        times = np.arange(depth)
        return Distribution.gathered(times * again.low, again.probs[0] ** times)
    series, power = Distribution.constant(0), again
    for _ in range(depth.bit_length()):  # (1 + x)(1 + x²)(1 + x⁴)...
        series = Distribution.mixture([(1.0, series), (1.0, add(series, power, budget))])
        power = _without_tail(add(power, power, budget))
        if not len(power):
            break
    return _without_tail(series)


def _without_tail(part: Distribution) -> Distribution:
    likely = part.probs > EXPLOSION_TAIL * 1e-9
    return Distribution(part.values[likely], part.probs[likely])


def _ranked_afterwards(chains: _Chains) -> Distribution:
    """Keep and drop in a pool whose size is itself random.

    The values are cut into bands inside which every die is distributed alike, wherever in a
    chain it stands. Given how many dice fall in each band, the bands are independent. Those
    counts are packed into one integer, so that summing chains also counts them.
    """
    budget, rules = chains.budget, chains.die.rules
    bands, most = _bands(chains)
    places = [math.prod(size + 1 for size in most[:index]) for index in range(len(most) + 1)]
    if places.pop() > 2**62:
        raise TooCostly(math.inf)
    lows = np.array([band.low for band in bands])
    packed = _without_tail(
        chains.total(lambda v: np.array(places)[lows.searchsorted(v, "right") - 1])
    )
    budget.pay(len(packed) * (len(bands) + 3) * price.NUMPY_CALL)

    # Pools that differ only in dice that are not kept come to the same thing.
    weights: dict[tuple[tuple[int, int, int, int], ...], float] = defaultdict(float)
    sizes = packed.values[:, None] // np.array(places) % (np.array(most) + 1)
    for in_band, weight in zip(sizes.tolist(), packed.probs.tolist(), strict=True):
        start, stop = window(rules.later_keeps, sum(in_band))
        shares = []
        for index in reversed(range(len(bands))):
            size = in_band[index]
            first, last = max(start, 0), min(stop, size)
            if first < last:
                alike = len(bands[index]) == 1
                shares.append(
                    (index, last - first, 0, last - first) if alike else (index, size, first, last)
                )
            start, stop = start - size, stop - size
        weights[tuple(shares)] += weight

    budget.expect(len(weights) * 6 * price.NUMPY_CALL)
    totals: dict[tuple[int, int, int, int], Distribution] = {}
    result: list[tuple[float, Distribution]] = []
    for key, weight in weights.items():
        total = Distribution.constant(0)
        for share in key:
            if share not in totals:
                band = bands[share[0]]
                scores = score(rules.counts, band.values)
                totals[share] = window_total(band.probs, scores, *share[1:], budget)
            total = add(total, totals[share], budget)
        budget.pay(2 * price.NUMPY_CALL + len(total) * 8 * price.ELEMENT)
        result.append((weight, total))
        if len(result) > 200:
            result = [(1.0, Distribution.mixture(result))]
    return Distribution.mixture(result)


def _bands(chains: _Chains) -> tuple[list[Distribution], list[int]]:
    """The bands in rising order, and the most dice that each can hold."""
    faces, explode, kept = chains.faces, chains.explode, chains.stop - chains.start
    if explode.compounds:
        values = chains.one(lambda values: values).values.tolist()
        return [Distribution.constant(value) for value in values], [kept] * len(values)
    chains.budget.pay(len(faces) * 2 * price.NUMPY_CALL)
    first = dict(
        zip(
            faces.values.tolist(),
            zip(faces.probs.tolist(), chains.hit.tolist(), strict=True),
            strict=True,
        )
    )
    extra = {value - explode.penalty: face for value, face in first.items()}

    def kind(value: int) -> tuple[object, ...]:
        as_first, as_extra = first.get(value), extra.get(value)
        if kept < chains.count:  # what a first keep leaves is no longer alike
            return (value,)
        if as_first and as_extra:
            return as_first[1], as_extra[1], as_first[0] / as_extra[0]
        return as_first and as_first[1], as_extra and as_extra[1]

    bands, most = [], []
    for _, members in groupby(sorted(first.keys() | extra.keys()), kind):
        values = list(members)
        probs = np.array([(first.get(value) or extra[value])[0] for value in values])
        bands.append(Distribution(np.array(values), probs / probs.sum()))
        repeats = explode.chains and extra.get(values[0], (0, False))[1]
        most.append(kept * (2 * chains.depth + 2 if repeats else 2))
    return bands, most
