"""Goals that are drawn beforehand, so that sampling a side's score in many seasons is one look-up.

The table has a block of rows for each of some finely spaced rates, and a column for each season
that shares a draw of the ratings. Down a block, each column holds evenly spaced quantiles of that
rate's Poisson distribution, in an order of its own. So a row picked at random gives every column
its goals with the right chances, and the columns have next to nothing to do with each other.
"""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.distribution import Floats
from core.league.rating_draws import Array
from core.league.scores import LOG_RATES

Bytes = NDArray[np.uint8]

_STEP = 0.04  # between log rates. Mixing two neighbours adds at most 0.02% to the goals
_QUANTILES = 6_400  # at least, in a block
_MOST_GOALS = 60
# Dixon and Coles's correction turns some 0-1s into 0-0 and some 1-0s into 1-1. How many depends
# only on the rate of the side that has none, so that share of its zeros is marked in the table.
_MARKED_ZERO = 128


def random_bytes(count: int, rng: np.random.Generator) -> Bytes:
    return rng.bit_generator.random_raw(-(-count // 8)).view(np.uint8)[:count]


class GoalTable:
    def __init__(self, columns: int, rho: float) -> None:
        assert rho <= 0, "the correction can only add draws"
        self._is_corrected = rho < 0
        self._block = 2 ** max(math.ceil(math.log2(_QUANTILES / columns)), 0)
        count = self._block * columns
        quantiles = (np.arange(count) + 0.5) / count
        order = np.random.default_rng(0).permuted(np.arange(count).reshape(-1, columns), axis=0)
        lowest, highest = LOG_RATES
        log_rates = lowest + _STEP * np.arange(math.ceil((highest - lowest) / _STEP) + 2)
        ascending = np.array([_goals_at(quantiles, rate, rho) for rate in np.exp(log_rates)])
        self._rows = ascending.take(order, axis=1).reshape(-1, columns)
        self._most = ascending[:, -1].tolist()

    def pick_rows(self, log_rates: Array, draws: int, rng: np.random.Generator) -> Array:
        """One for each side, match and draw. A rate between two blocks goes to either, in
        proportion to how near it is."""
        shape = (*log_rates.shape[:2], draws)
        random = random_bytes(4 * math.prod(shape), rng).view(np.uint16)
        rounding, within_block = random.reshape(2, *shape)
        steps = rounding * np.float32(2**-16)
        steps += (log_rates - LOG_RATES[0]) / _STEP
        rows: Array = steps.astype(np.int32)
        rows *= self._block
        rows += within_block & (self._block - 1)
        return rows

    def most_goals(self, rows: Array) -> int:
        return int(self._most[rows.max() // self._block])

    def look_up(self, rows: Array, goals: Bytes) -> None:
        """Fills `goals`, which is shaped (side, match, season)."""
        # No row is out of range, and any other mode would work in a copy.
        self._rows.take(rows, axis=0, out=goals.reshape(*rows.shape, -1), mode="clip")
        if self._is_corrected:
            home, away = goals
            is_levelled = home + away == _MARKED_ZERO + 1
            goals &= _MARKED_ZERO - 1
            away ^= is_levelled.view(np.uint8)


def _goals_at(quantiles: Floats, rate: float, rho: float) -> Bytes:
    chances = np.cumprod([math.exp(-rate), *(rate / np.arange(1, _MOST_GOALS))])
    goals = chances.cumsum().searchsorted(quantiles).astype(np.uint8)
    goals[quantiles < min(-rho * chances[1], chances[0])] = _MARKED_ZERO
    return goals


goal_table = lru_cache(maxsize=8)(GoalTable)  # of up to 2 MB each
