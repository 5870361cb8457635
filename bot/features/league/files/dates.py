"""Dates in any spelling. Whether the day or the month comes first is settled for a whole file."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterable
from contextlib import suppress

from dateutil import parser

from grammar.text import fold

_TIME = re.compile(r"(?:[t,]|\s)\s*[0-9]{1,2}:[0-9]{2}.*$")
_NUMBERS = re.compile(
    r"(?:[a-z]{3,9}\.?,?\s+)?([0-9]{1,4})\s*[-/.年 ]\s*([0-9]{1,2})\s*[-/.月 ]\s*([0-9]{1,4})[日.]?"
)
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_YEARS = range(1880, 2100)


def read_date(text: str, day_first: bool = True) -> dt.date | None:
    text = _TIME.sub("", fold(text).strip().lstrip("'"))
    with suppress(ValueError, OverflowError):
        if found := _NUMBERS.fullmatch(text):
            a, b, c = map(int, found.groups())
            year, month, day = (
                (a, b, c) if len(found[1]) == 4 else (c, b, a) if day_first else (c, a, b)
            )
            date = dt.date(year + (0 if year > 99 else 2000 if year < 70 else 1900), month, day)
        elif found := re.fullmatch(r"([2-7][0-9]{4})(?:[.,][0-9]+)?", text):
            date = _SPREADSHEET_EPOCH + dt.timedelta(days=int(found[1]))
        elif re.fullmatch(r"[0-9]{8}|(?=.*[a-z]{3}).{6,40}", text):
            # Parsed against two defaults, to see that the day, month and year were all given.
            date, other = (
                parser.parse(text, default=dt.datetime(*each, tzinfo=dt.UTC), ignoretz=True).date()
                for each in ((2000, 1, 1), (2004, 3, 2))
            )
            if date != other:
                return None
        else:
            return None
        return date if date.year in _YEARS else None
    return None


def day_comes_first(texts: Iterable[str]) -> tuple[bool, bool]:
    """And whether the dates prove it. If not, the reading that keeps them closest together wins."""
    distinct = set(texts)
    readings = [[read_date(text, day_first) for text in distinct] for day_first in (True, False)]
    by_day, by_month = ([date for date in dates if date] for dates in readings)
    if len(by_day) != len(by_month) or readings[0] == readings[1]:
        return len(by_day) >= len(by_month), True
    return max(by_day) - min(by_day) <= max(by_month) - min(by_month), False
