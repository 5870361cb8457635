"""Ranking totals that are not alike: `{1d6,1d8,1d10}kh2`, `max(1d20,1d12)`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

import numpy as np

from core import budget as price
from core.budget import Budget
from core.convolution import add
from core.dice.modifiers import Count, score
from core.dice.ranking import window_total
from core.distribution import NEGLIGIBLE, Distribution, Floats, Ints


def larger(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    size = len(a) + len(b)
    budget.pay(16 * price.NUMPY_CALL + size * price.SORTED_ELEMENT, size)
    values = np.union1d(a.values, b.values)
    p, q = _spread(a, values), _spread(b, values)
    probs = p * q.cumsum()
    probs[1:] += q[1:] * p.cumsum()[:-1]
    return Distribution(values[probs > NEGLIGIBLE], probs[probs > NEGLIGIBLE])


def smaller(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    return larger(a.negated(), b.negated(), budget).negated()


def scored(totals: Distribution, counts: tuple[Count, ...]) -> Distribution:
    return Distribution.gathered(score(counts, totals.values), totals.probs) if counts else totals


def group_total(
    members: Sequence[Distribution],
    start: int,
    stop: int,
    counts: tuple[Count, ...],
    budget: Budget,
) -> Distribution:
    first, size = members[0], len(members)
    if start == stop:
        return Distribution.constant(0)
    if stop - start == size:
        return reduce(
            lambda a, b: add(a, b, budget), (scored(member, counts) for member in members)
        )
    if stop == 1 or start == size - 1:
        pick = larger if stop == 1 else smaller
        return scored(reduce(lambda a, b: pick(a, b, budget), members), counts)
    if all(_same(first, member) for member in members):
        return window_total(first.probs, score(counts, first.values), size, start, stop, budget)
    return _by_subsets(members, start, stop, counts, budget)


def _same(a: Distribution, b: Distribution) -> bool:
    return np.array_equal(a.values, b.values) and np.array_equal(a.probs, b.probs)


def _spread(part: Distribution, values: Ints) -> Floats:
    probs = np.zeros(len(values))
    probs[values.searchsorted(part.values)] = part.probs
    return probs


def _by_subsets(
    members: Sequence[Distribution],
    start: int,
    stop: int,
    counts: tuple[Count, ...],
    budget: Budget,
) -> Distribution:
    """Go down the values with the state (which members are placed, the kept total)."""
    outcomes, subsets = sum(map(len, members)), 2 ** len(members)
    budget.expect(outcomes * 10 * price.NUMPY_CALL, subsets)
    values = np.concatenate([member.values for member in members])
    probs = np.concatenate([member.probs for member in members])
    owners = np.repeat(np.arange(len(members)), [len(member) for member in members])
    scores = score(counts, values)
    least = int(scores.min())
    step = int(np.gcd.reduce(scores - least)) or 1
    width = (int(scores.max()) - least) // step * (stop - start) + 1
    cells = subsets * width
    budget.pay(outcomes * (10 * price.NUMPY_CALL + cells * 2 * price.ELEMENT), cells)

    masks = np.arange(subsets)
    counted = (np.bitwise_count(masks) >= start) & (np.bitwise_count(masks) < stop)
    state = np.zeros((subsets, width))
    state[0, 0] = 1
    for index in np.argsort(-values, kind="stable"):
        bit, shift = 1 << owners[index], (scores[index] - least) // step
        kept, dropped = (masks[(masks & bit == 0) & side] for side in (counted, ~counted))
        state[kept | bit, shift:] += probs[index] * state[kept, : width - shift]
        state[dropped | bit] += probs[index] * state[dropped]
    return Distribution.on_grid(least * (stop - start), step, state[-1])
