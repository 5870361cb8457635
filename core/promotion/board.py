"""The chances of all the children on a board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.promotion.answers import answer
from core.promotion.planning import Plan

MOST_ON_BOARD = 60
_LIKELY = (0.1, 0.9)


class Passes(NamedTuple):
    """How many will pass. Eight times in ten or more, it is from `low` to `high`."""

    mean: float
    low: int
    high: int


def chances_of(plans: Sequence[Plan], seed: int, seconds: float) -> list[Chance]:
    """Simulated fields share the `seconds`."""
    distinct = dict.fromkeys(plans)
    fields = sum(plan.field is not None for plan in distinct)
    found = {plan: answer(plan, seed, seconds / max(fields, 1)).chance for plan in distinct}
    return [found[plan] for plan in plans]


def passes(chances: Sequence[Chance]) -> Passes:
    """The range takes the children to be independent. The mean holds even if they meet."""
    counts = np.ones(1)
    for chance in chances:
        counts = np.convolve(counts, [chance.q, chance.p])
    low, high = np.searchsorted(counts.cumsum(), _LIKELY)
    return Passes(sum(chance.p for chance in chances), int(low), int(high))
