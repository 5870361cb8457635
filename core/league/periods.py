"""The days that "this weekend" and the like stand for, and the games on them."""

from __future__ import annotations

import datetime as dt
from enum import Enum
from typing import NamedTuple

from core.league.data import Match, dates_of
from core.league.rounds import rounds_of
from core.league.state import LeagueState

_TUESDAY, _THURSDAY, _FRIDAY, _SUNDAY, _WEEK = 1, 3, 4, 6, 7


class Period(Enum):
    TODAY = "today"
    TOMORROW = "tomorrow"
    WEEKEND = "weekend"
    NEXT_WEEKEND = "next_weekend"
    WEEK = "week"
    NEXT_WEEK = "next_week"
    DAY_AFTER = "day_after"  # tomorrow
    MIDWEEK = "midweek"
    LAST_DAY = "last_day"  # the season's last round


_DAYS_AHEAD = {Period.TODAY: 0, Period.TOMORROW: 1, Period.DAY_AFTER: 2}


class Days(NamedTuple):
    first: dt.date
    last: dt.date

    def hold(self, match: Match) -> bool:
        return bool(match.date and not match.postponed and self.first <= match.date <= self.last)


def days_of(period: Period, state: LeagueState, today: dt.date) -> Days:
    """A weekend is Friday to Sunday. Once the games of this one or this week are over on a
    Saturday or a Sunday, the next is meant."""

    def between(first: int, last: int) -> Days:
        """Counted from this week's Monday."""
        start, end = (today + dt.timedelta(days=day - today.weekday()) for day in (first, last))
        return Days(max(start, today), end)

    if period in _DAYS_AHEAD:
        day = today.weekday() + _DAYS_AHEAD[period]
        return between(day, day)
    if period is Period.LAST_DAY:
        dated = [match for match in state.left if match.date and not match.postponed]
        last_round = rounds_of(dated, len(state.teams))[-1] if dated else []
        dates = dates_of(dated[index] for index in last_round) or [today]
        return Days(min(dates), max(dates))
    if period is Period.MIDWEEK:
        monday = _WEEK if today.weekday() > _THURSDAY else 0
        return between(monday + _TUESDAY, monday + _THURSDAY)
    first = _FRIDAY if period in (Period.WEEKEND, Period.NEXT_WEEKEND) else 0
    current = between(first, _SUNDAY)
    is_over = today.weekday() > _FRIDAY and not any(map(current.hold, state.left))
    if is_over or period in (Period.NEXT_WEEKEND, Period.NEXT_WEEK):
        return between(first + _WEEK, _SUNDAY + _WEEK)
    return current


def day_of(weekday: int, today: dt.date, of_next_week: bool = False) -> Days:
    """The coming one, which may be today. 0 is Monday."""
    ahead = weekday - today.weekday()
    day = today + dt.timedelta(days=ahead + _WEEK if of_next_week else ahead % _WEEK)
    return Days(day, day)
