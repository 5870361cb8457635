"""Draws of the ratings, each shared by some simulated seasons, and the goals that they expect."""

from __future__ import annotations

from functools import cache, lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.league.forecast import Forecast
from core.league.scores import LOG_RATES

Array = NDArray[Any]

DRAWS = 4_000


@cache
def _quantiles(draws: int) -> Array:
    """The lower half of a normal distribution, in equal slices."""
    return np.array([NormalDist().inv_cdf((index + 0.5) / draws) for index in range(draws // 2)])


@lru_cache(maxsize=4)
def _normals(factors: int, draws: int, seed: int) -> Array:
    """Stratified, in mirrored pairs and uncorrelated, which takes out most of the error that comes
    from seasons sharing a draw."""
    rng = np.random.default_rng(seed)
    half: Array = rng.permuted(np.tile(_quantiles(draws), (factors, 1)), axis=1)
    half *= 1 - 2 * rng.integers(2, size=half.shape)
    half = np.linalg.inv(np.linalg.cholesky(half @ half.T / half.shape[1])) @ half
    normals = np.concatenate((half, -half), axis=1, dtype=np.float32)
    normals.flags.writeable = False
    return normals


def draw_ratings(forecast: Forecast, draws: int, seed: int) -> Array:
    """Shaped (factor, draw). There must be over twice as many draws as factors."""
    factors = forecast.loadings.shape[-1]
    return _normals(factors, draws, seed) if factors else np.zeros((0, draws), np.float32)


def log_rates_of(forecast: Forecast, matches: slice, ratings: Array) -> Array:
    """Of goals, shaped (side, match, draw). Where nothing is in doubt, one draw stands for all."""
    logs = forecast.logs[:, matches].transpose(2, 1, 0).astype(np.float32)
    _, count, variants = logs.shape
    factors, draws = ratings.shape
    if factors:
        loadings = forecast.loadings[:, matches].transpose(0, 2, 1, 3).astype(np.float32, order="C")
        rates = np.empty((2 * count, draws), np.float32)
        share = draws // variants
        for variant, rows in enumerate(loadings.reshape(variants, 2 * count, factors)):
            own = slice(variant * share, (variant + 1) * share)
            np.matmul(rows, ratings[:, own], out=rates[:, own])
            rates[:, own] += logs[:, :, variant].reshape(-1, 1)
        rates = rates.reshape(2, count, draws)
    else:
        rates = logs.repeat(1 if variants == 1 else draws // variants, axis=-1)
    return rates.clip(*LOG_RATES, out=rates)
