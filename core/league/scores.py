"""From two teams' expected goals to the chances of each score."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from core.distribution import Floats

LOG_RATES = (math.log(0.03), math.log(25))  # every model's expected goals are kept within these
_TYPICAL_RHO = -0.07


def _safe_rho(rho: float, home: Floats, away: Floats) -> Floats:
    """Dixon and Coles's correction, held where it leaves every score a positive chance."""
    return np.asarray(np.maximum(rho, -0.9 / np.maximum(home, away)))


def _goals(rates: Floats, most: int) -> Floats:
    steps = rates[..., None] / np.arange(1, most + 1)
    chances = np.concatenate((np.ones((*rates.shape, 1)), steps.cumprod(axis=-1)), axis=-1)
    return np.asarray(chances / chances.sum(axis=-1, keepdims=True))


def _both(home: Floats, away: Floats, rho: float) -> tuple[Floats, Floats, Floats]:
    """Each side's chances of 0, 1, ... goals, and what moves from 1-0 and 0-1 to 0-0 and 1-1."""
    highest = float(max(home.max(initial=1), away.max(initial=1)))
    most = int(highest + 6 * highest**0.5 + 4)
    p, q = _goals(home, most), _goals(away, most)
    return p, q, -_safe_rho(rho, home, away) * p[..., 1] * q[..., 1]


def outcomes(home: Floats, away: Floats, rho: float) -> Floats:
    """The chances of a home win, a draw and an away win, along a new last axis."""
    p, q, moved = _both(home, away, rho)
    wins = (p[..., 1:] * q.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
    losses = (q[..., 1:] * p.cumsum(axis=-1)[..., :-1]).sum(axis=-1)
    return np.stack((wins - moved, (p * q).sum(axis=-1) + 2 * moved, losses - moved), axis=-1)


def scores(home: Floats, away: Floats, rho: float) -> Floats:
    """The chance of each score, along two new last axes."""
    p, q, moved = _both(home, away, rho)
    grid = p[..., :, None] * q[..., None, :]
    grid[..., :2, :2] += moved[..., None, None] * np.array([[1, -1], [-1, 1]])
    return np.asarray(grid)


def fair_chances(odds: Floats) -> Floats:
    """Take the margin off decimal odds, more of it from the long shots, as bookmakers put it on."""
    raw = 1 / odds
    power = np.ones((len(odds), 1))
    for _ in range(6):
        excess = (raw**power).sum(axis=1, keepdims=True) - 1
        slope = (raw**power * np.log(raw)).sum(axis=1, keepdims=True)
        power = (power - excess / slope).clip(0.3, 5)
    return np.asarray(raw**power / (raw**power).sum(axis=1, keepdims=True))


def implied_goals(market: Floats, over: Floats) -> Floats:
    """The expected goals that fit the chances of each result and, unless it is NaN, of three
    goals or more. The draw stands in for the total only where that is missing."""
    has_total = ~np.isnan(over)

    def lead_and_total(chances: Floats, three_or_more: Floats) -> Floats:
        lead = np.log(chances[:, 0] / chances[:, 2])
        return np.column_stack((lead, np.where(has_total, three_or_more, -2 * chances[:, 1])))

    wanted = lead_and_total(market, over)

    def misfit(logs: Floats) -> Floats:
        home, away = np.exp(logs).T
        total = home + away
        three_or_more = 1 - np.exp(-total) * (1 + total + total * total / 2)
        return lead_and_total(outcomes(home, away, _TYPICAL_RHO), three_or_more) - wanted

    return np.asarray(np.exp(best_logs(misfit, np.full((len(market), 2), 0.25), steps=8)))


def best_logs(misfit: Callable[[Floats], Floats], logs: Floats, steps: int) -> Floats:
    """Newton's method from `logs`, for each match's two log goals and two misfits."""
    for _ in range(steps):
        here = misfit(logs)
        slopes = [(misfit(logs + nudge) - here) / 1e-5 for nudge in np.eye(2) * 1e-5]
        step = (np.linalg.pinv(np.stack(slopes, axis=-1)) @ here[..., None])[..., 0]
        logs = (logs - step.clip(-0.5, 0.5)).clip(-2, 1.7)
    return logs
