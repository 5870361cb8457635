"""A home win, a draw or an away win, whatever the score."""

from __future__ import annotations

from enum import IntEnum

from core.league.data import Score


class Outcome(IntEnum):
    """It stands for every score that gives it. The order is that of `Forecast.outcomes`."""

    HOME = 0
    DRAW = 1
    AWAY = 2


# For the goal difference that is shown. The chances rest on every score.
COMMONEST_SCORES = {Outcome.HOME: (2, 1), Outcome.DRAW: (1, 1), Outcome.AWAY: (1, 2)}


def outcome_of(goals: Score) -> Outcome:
    home, away = goals
    if home == away:
        return Outcome.DRAW
    return Outcome.HOME if home > away else Outcome.AWAY
