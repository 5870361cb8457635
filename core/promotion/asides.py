"""What follows from the chance in one event: the wait for a pass, and the passes in a class."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from core.chance import Chance

_LIKELY_LOW = 0.1
_LIKELY_HIGH = 0.9
_HOPELESS = 1e-9  # a wait of more events than anyone could play
_ROUNDING = 1e-12


@dataclass(frozen=True, slots=True)
class Wait:
    """Events up to and with the one that is passed. None where that may never come."""

    expected: float | None
    low: int | None  # the 10th percentile
    median: int | None
    high: int | None  # the 90th


@dataclass(frozen=True, slots=True)
class PupilsPassing:
    """How many pupils pass, each independently of the others."""

    mean: float
    sd: float
    low: int  # the 10th percentile
    high: int  # the 90th
    at_least_one: Chance
    everyone: Chance


def wait(first: Chance, later: Chance) -> Wait:
    """The first event may be under way, and so have another chance than each later one."""

    def events_until(share: float) -> int | None:
        if first.p >= share - _ROUNDING:
            return 1
        if later.p < _HOPELESS:
            return None
        if later.q < _HOPELESS:
            return 2
        return 1 + math.ceil(math.log((1 - share) / first.q) / math.log(later.q) - _ROUNDING)

    expected = None
    if first.certain:
        expected = 1.0
    elif later.p >= _HOPELESS:
        expected = 1 + first.q / later.p
    return Wait(
        expected=expected,
        low=events_until(_LIKELY_LOW),
        median=events_until(0.5),
        high=events_until(_LIKELY_HIGH),
    )


def passes(pupils: int, each: Chance) -> PupilsPassing:
    from scipy.special import bdtr

    at_most = bdtr(np.arange(pupils + 1), pupils, each.p)
    low, high = np.searchsorted(at_most, [_LIKELY_LOW, _LIKELY_HIGH]).tolist()
    nobody = each.q**pupils
    somebody = -math.expm1(pupils * math.log1p(-each.p)) if each.p < 1 else 1.0
    not_everyone = -math.expm1(pupils * math.log1p(-each.q)) if each.q < 1 else 1.0
    return PupilsPassing(
        mean=pupils * each.p,
        sd=math.sqrt(pupils * each.p * each.q),
        low=low,
        high=high,
        at_least_one=Chance(somebody, nobody, each.possible, each.certain),
        everyone=Chance(each.p**pupils, not_everyone, each.possible, each.certain),
    )
