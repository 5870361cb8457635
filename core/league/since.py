"""The league as it stood "last week" or "at Christmas"."""

from __future__ import annotations

import datetime as dt
from typing import NamedTuple

from core.league.mistakes import LeagueMistake
from core.league.rounds import rewound, rounds_played
from core.league.state import LeagueState
from core.mistakes import Mistake


class Since(NamedTuple):
    """With none of these, it is since before the latest round."""

    days_ago: int | None = None
    month: int | None = None  # with a day alone, it is this month
    day: int | None = None

    def date(self, today: dt.date) -> dt.date | None:
        if self.days_ago is not None:
            return today - dt.timedelta(days=self.days_ago)
        if self.day is None:
            return None
        date = dt.date(today.year, self.month or today.month, self.day)
        return date if date <= today else date.replace(year=today.year - 1)


def as_it_stood(state: LeagueState, day: dt.date | None) -> LeagueState:
    """On the morning of that day, or else before the latest round."""
    results = (*state.played, *state.play_offs)
    if not results:
        return state
    if day and all(match.date for match in results):
        return rewound(state, sum(bool(match.date and match.date < day) for match in results))
    rounds = rounds_played(state)
    if day or not rounds:
        raise Mistake(LeagueMistake.UNDATED_RESULTS)
    return rewound(state, rounds[-1].results - len(rounds[-1].matches))
