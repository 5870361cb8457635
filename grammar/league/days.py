"""The day of a game as a message gives it, often without its year or by the day of the week."""

from __future__ import annotations

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass

from grammar.league.dates import DAY_MARK, MONTH_MARK, YEAR_MARK, read_date
from grammar.vocabulary import VOCABULARIES, any_of, pattern_for, words_for
from grammar.vocabulary.patterns import keys_under


def _in_order(key: str) -> list[str]:
    """A pattern for each weekday or month, in every language."""
    lists = [vocabulary.words(key) for vocabulary in VOCABULARIES.values() if vocabulary.words(key)]
    return ["|".join(patterns) for patterns in zip(*lists, strict=True)]


_WEEKDAYS = _in_order("league.dates.weekdays")
_MONTHS = _in_order("league.dates.months")
_DAYS_AGO = {
    word: int(days)
    for days in keys_under("league.dates.days_ago")
    for word in words_for(f"league.dates.days_ago.{days}")
}
_DAYS_AHEAD = {
    word: int(days)
    for days in keys_under("league.dates.days_ahead")
    for word in words_for(f"league.dates.days_ahead.{days}")
}
WEEKDAY = rf"(?:{'|'.join(_WEEKDAYS)})(?![a-z])"
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?![a-z])"
_DAY = "[0-9]{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:,? (?:19|20)[0-9]{2})?"
_LAST = pattern_for("league.dates.last")
_OF_NEXT_WEEK = pattern_for("league.dates.of_next_week") + WEEKDAY

IN_FIGURES = (
    rf"(?:[0-9]{{4}}(?:[-/.]|{YEAR_MARK})[0-9]{{1,2}}(?:[-/.]|{MONTH_MARK})[0-9]{{1,2}}{DAY_MARK}?"
    r"|[0-9]{1,2}(?:-[0-9]{1,2}-|/[0-9]{1,2}/|\.[0-9]{1,2}\.)(?:[0-9]{4}|[0-9]{2})"
    r"|[0-9]{1,2}/[0-9]{1,2})(?![0-9])"
)
_OF_A_MONTH = (
    rf"(?:{IN_FIGURES}|[0-9]{{1,2}}{MONTH_MARK}[0-9]{{1,2}}{DAY_MARK}?"
    rf"|{_DAY} (?:of )?{_MONTH}{_YEAR}|{_MONTH} {_DAY}(?![0-9]|[-:][0-9]){_YEAR})"
)
DAY = (
    rf"(?:{pattern_for('league.dates.on')} )?"
    rf"(?:(?:{WEEKDAY}[.,]? *)?{_OF_A_MONTH}(?: *\(?{WEEKDAY}\)?(?! *[a-z]))?"
    rf"|(?:{_LAST} ?)?{WEEKDAY}(?:['’]s)?|{any_of(_DAYS_AGO)}(?:['’]s)?(?![a-z]))"
)

_SOON = dt.timedelta(days=31)  # a result's date may be its fixture's, though it was played early
_HALF_A_YEAR = dt.timedelta(days=183)


@dataclass(frozen=True, slots=True)
class Calendar:
    today: dt.date
    looks_ahead: bool = False  # the games are still to play

    def date_of(self, folded: str) -> dt.date | None:
        """Of text that `DAY` matches. In figures, the day comes before the month."""
        if found := re.search(_OF_A_MONTH, folded):
            return self._of_a_month(found[0])
        for word, days in _DAYS_AGO.items():
            if word in folded:
                return self.today - dt.timedelta(days=days)
        weekday = weekday_in(folded) or 0
        if self.looks_ahead and not re.search(_LAST, folded):
            return self.today + dt.timedelta(days=(weekday - self.today.weekday()) % 7)
        days = (self.today.weekday() - weekday) % 7
        return self.today - dt.timedelta(days=days or (7 if re.search(_LAST, folded) else 0))

    def day_to_come(self, folded: str) -> dt.date | None:
        """Also of such as "tomorrow". None for "next week", which names no one day."""
        if folded in _DAYS_AHEAD:
            return self.today + dt.timedelta(days=_DAYS_AHEAD[folded])
        if re.fullmatch(_OF_NEXT_WEEK, folded):
            days = 7 - self.today.weekday() + (weekday_in(folded) or 0)
            return self.today + dt.timedelta(days=days)
        if re.fullmatch(DAY, folded):
            return Calendar(self.today, looks_ahead=True).date_of(folded)
        return None

    def _of_a_month(self, text: str) -> dt.date | None:
        numbers = [int(number) for number in re.findall("[0-9]+", text)]
        named_month = _place_in(_MONTHS, text)
        if named_month is not None:
            day, month, years = numbers[0], named_month + 1, numbers[1:]
        elif len(numbers) == 3:
            return read_date(re.sub(rf"{DAY_MARK}$", "", text))
        else:
            day, month = numbers[::-1] if re.search(MONTH_MARK, text) else numbers
            years = []
            if month > 12:
                day, month = month, day
        latest = self.today + (_HALF_A_YEAR if self.looks_ahead else _SOON)
        for year in years or (latest.year, latest.year - 1):
            with suppress(ValueError):
                if (date := dt.date(year, month, day)) <= latest or years:
                    return date
        return None


def weekday_in(folded: str) -> int | None:
    """0 is Monday."""
    return _place_in(_WEEKDAYS, folded)


def month_in(folded: str) -> int | None:
    """0 is January."""
    return _place_in(_MONTHS, folded)


def _place_in(patterns: list[str], text: str) -> int | None:
    return next((place for place, pattern in enumerate(patterns) if re.search(pattern, text)), None)
