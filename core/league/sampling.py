"""Draw the scores of one match in every simulated season at once.

A side's goals are how many of its Poisson thresholds one 16-bit random number passes. Comparing
and adding narrow integers runs many times faster than a Poisson sampler. Seasons are laid out as
(repeat, rating draw), so that a row of thresholds serves every repeat.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.league.models import Forecast
from core.league.scores import LOG_RATES, safe_rho

Goals = NDArray[np.uint8]
Array = NDArray[Any]

DRAWS = 4_000
_TAIL = 5e-4  # rarer scores than this count as the highest that is followed
_RATES_AT_ONCE = 32_000


@cache
def _quantiles() -> Array:
    """The lower half of a normal distribution, in equal slices."""
    return np.array([NormalDist().inv_cdf((index + 0.5) / DRAWS) for index in range(DRAWS // 2)])


def _normals(factors: int, rng: np.random.Generator) -> Array:
    """Stratified, in mirrored pairs and uncorrelated, which takes out most of the error that comes
    from seasons sharing a draw."""
    half: Array = rng.permuted(np.tile(_quantiles(), (factors, 1)), axis=1)
    half *= 1 - 2 * rng.integers(2, size=half.shape)
    half = np.linalg.inv(np.linalg.cholesky(half @ half.T / half.shape[1])) @ half
    return np.concatenate((half, -half), axis=1).astype(np.float32)


def _rates(forecast: Forecast, rng: np.random.Generator) -> Iterator[Array]:
    """Expected goals for a few matches at a time, shaped (match, side, draw)."""
    views, matches, _, factors = forecast.loadings.shape
    normals = (
        _normals(factors, rng) if factors else np.zeros((0, 1 if views == 1 else DRAWS), np.float32)
    )
    at_once = _RATES_AT_ONCE // normals.shape[1]
    for first in range(0, matches, at_once):
        chunk = slice(first, first + at_once)
        logs = [
            forecast.logs[view, chunk, :, None].astype(np.float32)
            + forecast.loadings[view, chunk].astype(np.float32) @ part
            for view, part in enumerate(np.split(normals, views, axis=1))
        ]
        yield np.exp(np.concatenate(logs, axis=-1).clip(*LOG_RATES))


def _dice(seasons: int, matches: int, rng: np.random.Generator) -> Iterator[Array]:
    """Two random numbers a season for each match, without paying the generator for each.

    Every match and side reads two pools at offsets of its own and combines them. Within a season
    no entry is read twice, so the season is drawn exactly; across seasons any two numbers are
    independent.
    """
    slack = 64 * matches + 4096
    first, second = rng.integers(2**16, size=(2, seasons + slack), dtype=np.uint16)
    offsets = [rng.choice(slack, (matches, 2), replace=False).tolist() for _ in range(2)]
    dice = np.empty((2, seasons), np.uint16)
    for starts in zip(*offsets, strict=True):
        for row, a, b in zip(dice, *starts, strict=True):
            np.bitwise_xor(first[a : a + seasons], second[b : b + seasons], out=row)
        yield dice


def _as_threshold(chance: Any) -> NDArray[np.uint16]:
    return np.asarray((chance * np.float32(65535)).astype(np.uint16))


def sample(
    forecast: Forecast, seasons: int, rng: np.random.Generator
) -> Iterator[tuple[Goals, Goals, int]]:
    """Each match's home and away goals, and a bound on them. The arrays are reused."""
    goals, passed = np.empty((2, seasons), np.uint8), np.empty((3, seasons), bool)
    randoms = _dice(seasons, forecast.logs.shape[1], rng)
    for rates in _rates(forecast, rng):
        home, away = rates[:, 0], rates[:, 1]
        term = np.exp(-rates)
        below, needed = term.copy(), np.zeros(rates.shape[:2], int)
        rungs: list[Array] = []
        # The correction only changes the away side's chance of 0, given 0 or 1 home goals.
        moved = -safe_rho(forecast.rho, home, away).astype(np.float32) * away * term[:, 1]
        given = _as_threshold(term[:, 1] + moved * home), _as_threshold(term[:, 1] - moved)
        while (unfinished := below[..., ::16].mean(axis=-1) < 1 - _TAIL).any() or len(rungs) < 2:
            rungs.append(_as_threshold(np.minimum(below, 1)))
            needed += unfinished | (len(rungs) <= 2)
            term *= rates
            term *= np.float32(1 / len(rungs))
            below += term
        shape = (seasons // rates.shape[-1], rates.shape[-1]) if rates.shape[-1] > 1 else (seasons,)
        h, a = goals.reshape(2, *shape)
        one, two, flag = passed.reshape(3, *shape)
        for match in range(len(rates)):
            u, v = next(randoms).reshape(2, *shape)
            np.greater(u, rungs[0][match, 0], out=one)
            np.greater(u, rungs[1][match, 0], out=two)
            np.add(one.view(np.uint8), two.view(np.uint8), out=h)
            np.greater(v, rungs[0][match, 1], out=flag)
            if forecast.rho:
                flag &= two
                flag |= (v > given[1][match]) & (one ^ two)
                flag |= (v > given[0][match]) > one
            a[...] = flag.view(np.uint8)
            for side, (dice, scored) in enumerate(((u, h), (v, a))):
                for rung in rungs[2 - side : needed[match, side]]:
                    np.greater(dice, rung[match, side], out=flag)
                    scored += flag.view(np.uint8)
            yield goals[0], goals[1], int(needed[match].max())
