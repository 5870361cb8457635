"""Draw the scores of some matches in every simulated season at once.

The seasons that share a draw of the ratings follow each other, so that one row of the goal table
serves them all. The work is done in arrays that fit the processor's cache. Large fresh ones would
each be paged in, at a cost that differs severalfold between machines.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from core.distribution import Floats
from core.league.forecast import Forecast
from core.league.goal_table import Bytes as Bytes
from core.league.goal_table import goal_table
from core.league.rating_draws import Array as Array
from core.league.rating_draws import log_rates_of

_SCORES_AT_ONCE = 100_000
_RATES_AT_ONCE = 16_000  # for each side


class SampledMatches(NamedTuple):
    """Some that follow each other."""

    first: int
    goals: Bytes  # side, match, season
    most: int  # a bound on them all

    @property
    def span(self) -> slice:
        return slice(self.first, self.first + self.goals.shape[1])


def sample(
    forecast: Forecast, seasons: int, rng: np.random.Generator, ratings: Array
) -> Iterator[SampledMatches]:
    """With few seasons, several matches come at a time. The array of goals is reused."""
    matches, draws = forecast.logs.shape[1], ratings.shape[1]
    table = goal_table(seasons // draws, forecast.rho)
    together = max(_SCORES_AT_ONCE // seasons, 1)
    at_once = together * max(_RATES_AT_ONCE // (together * draws), 1)
    room = np.empty(2 * together * seasons, np.uint8)
    for start in range(0, matches, at_once):
        log_rates = log_rates_of(forecast, slice(start, start + at_once), ratings)
        rows = table.pick_rows(log_rates, draws, rng)
        most = table.most_goals(rows)
        for first in range(0, rows.shape[1], together):
            own = rows[:, first : first + together]
            goals = room[: 2 * own.shape[1] * seasons].reshape(2, -1, seasons)
            table.look_up(own, goals)
            yield SampledMatches(start + first, goals, most)


class DrawnScores(NamedTuple):
    """Of a match whose result hangs together with others'."""

    goals: Bytes  # side, season


GivenScores = Mapping[int, Floats | DrawnScores]


def with_given_scores(
    sampled: Iterable[SampledMatches], given: GivenScores, rng: np.random.Generator
) -> Iterator[SampledMatches]:
    for first, goals, most in sampled:
        for place in range(goals.shape[1]):
            chances = given.get(first + place)
            if isinstance(chances, DrawnScores):
                goals[:, place] = chances.goals
            elif chances is not None:
                drawn = rng.choice(chances.size, goals.shape[2], p=chances.ravel() / chances.sum())
                goals[:, place] = np.divmod(drawn, chances.shape[1])
            if chances is not None:
                most = max(most, int(goals[:, place].max()))
        yield SampledMatches(first, goals, most)
