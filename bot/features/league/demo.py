"""A made-up league, two thirds of the way through a season."""

from __future__ import annotations

import calendar
import datetime as dt
import math
import random

from core.league.data import League, Match, Places, RuleChoices, Source

_STRENGTHS = {
    "Harbour City": 0.32,
    "Northgate": 0.28,
    "Red Foxes": 0.2,
    "Ironbridge": 0.1,
    "Lakeside": 0.05,
    "Old Mill": 0.0,
    "Kingsmead": -0.05,
    "Westcliff": -0.1,
    "Bramble Town": -0.15,
    "Saltmarsh": -0.2,
    "Highfield": -0.2,
    "Stonebrook": -0.25,
}
_ROUNDS_PLAYED = 15


def _poisson(rng: random.Random, rate: float) -> int:
    count = 0
    product = rng.random()
    while product > math.exp(-rate):
        count += 1
        product *= rng.random()
    return count


def demo_league(today: dt.date) -> League:
    """Always the same results, dated so that the last round was in the past week."""
    rng = random.Random(11)
    last_saturday = today - dt.timedelta(days=(today.weekday() - calendar.SATURDAY) % 7 or 7)
    ring = list(_STRENGTHS)
    matches = []
    for number in range(2 * (len(ring) - 1)):
        date = last_saturday + dt.timedelta(weeks=number + 1 - _ROUNDS_PLAYED)
        for pairing in zip(ring[: len(ring) // 2], reversed(ring), strict=False):
            home, away = pairing if number % 2 else pairing[::-1]
            edge = _STRENGTHS[home] - _STRENGTHS[away]
            goals = _poisson(rng, 1.5 * math.exp(edge)), _poisson(rng, 1.15 * math.exp(-edge))
            matches.append(Match(home, away, date, goals if number < _ROUNDS_PLAYED else None))
        ring[1:] = [ring[-1], *ring[1:-1]]
    zones = RuleChoices(zones={"promotion": Places(1, 2), "relegation": Places(-2, -1)})
    return League((Source("demo", matches=tuple(matches)),), choices=zones)
