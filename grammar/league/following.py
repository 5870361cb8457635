"""Whom to follow and when to post, as in "Arsenal every Monday at 6pm"."""

from __future__ import annotations

import datetime as dt
import re
from enum import Enum, auto
from typing import NamedTuple

from core.league.weekly import Weekly
from grammar.league.days import WEEKDAY, weekday_in
from grammar.league.organising import names_in, word
from grammar.text import fold
from grammar.vocabulary import pattern_for, words_for
from grammar.vocabulary.patterns import normalised, patterns_for

USUAL_WEEKLY = Weekly(0, dt.time(9))


class Timing(Enum):
    EACH_ROUND = auto()
    UNCLEAR = auto()  # a time without a day, one that no clock shows, or not once a week


class Wish(Enum):
    """Each value is a key of `questions.following`."""

    LIST = "list"
    STOP = "stop"
    START = "start"


class TypedFollow(NamedTuple):
    subject: str  # teams, a league or nothing
    when: Weekly | Timing | None  # None if it does not say


def _words(key: str) -> str:
    return rf"(?:{pattern_for(f'league_following.{key}')}(?![a-z]))"


_HOUR_MARK = _words("hour_mark")
_PART_OF_DAY = "|".join(map(_words, ("am", "pm", "night", "noon")))
_MINUTES = (
    rf"[:.h][0-9]{{2}}|{_HOUR_MARK}(?:{_words('half_past')}|[0-9]{{1,2}}{_words('minute_mark')}?)?"
)
_CLOCK = re.compile(rf"(?P<hour>[0-9]{{1,2}}) ?(?P<minutes>{_MINUTES}|[0-9]{{2}})?")
_AT = rf"(?:{_words('at')} ?)"
_FIGURES = rf"[0-9]{{1,2}} ?(?:{_MINUTES})"
# A bare number is a time only after a day, since it may end a name such as Schalke 04.
_PLAIN_TIME = rf"{_AT}?(?:(?:{_FIGURES}|[0-9]{{1,2}}) ?(?:{_PART_OF_DAY})|{_FIGURES})"
_TIME = (
    rf"(?:{_AT}?(?:{_PART_OF_DAY}) ?)?(?:{_PLAIN_TIME}|{_AT}?[0-9]{{1,4}})|{_AT}?(?:{_PART_OF_DAY})"
)
_DAY = rf"(?:{_words('every')} ?)?(?:{WEEKDAY}|[a-z]{{3,6}}days)"
_GAP = "[ ,]*"
_WEEKLY = _words("weekly")
_WHEN = re.compile(
    rf"(?<![a-z0-9])(?:(?P<each_round>{_words('each_round')})"
    rf"|(?:{_WEEKLY}{_GAP})?(?:(?P<early>{_PLAIN_TIME}){_GAP})?(?P<day>{_DAY})"
    rf"(?:{_GAP}(?P<time>{_TIME}))?(?:{_GAP}{_WEEKLY})?"
    rf"|(?:(?P<weekly>{_WEEKLY})|{_words('daily')})(?:{_GAP}(?P<weekly_time>{_TIME}))?"
    rf"|{_PLAIN_TIME})(?![a-z0-9])"
)
_AND = re.compile(word("league_organising.and"))
_JOINS_TWO_DAYS = re.compile(rf" *(?:,|{_AND.pattern}) *")


def _phrases(key: str) -> str:
    return (
        rf"(?:(?:{'|'.join(patterns_for(f'questions.following.{key}'))})(?:(?<![a-z])|(?![a-z])))"
    )


_LONGEST_WISH = 300
_MARK = "[ ,.!?。]"
_WISHES = {
    wish: re.compile(rf"(?:{_phrases('polite')}{_MARK}*){{0,3}}{_phrases(wish.value)}")
    for wish in Wish
}
_ASIDE = rf"(?:{_MARK}|(?:(?<![a-z])|(?![a-z])){_phrases('aside')})"
_OPENING_ASIDES = re.compile(f"{_ASIDE}*+")
_CLOSING_ASIDE = re.compile(f"{_ASIDE}$")


def parse_follow(text: str) -> TypedFollow:
    """The last words that can be a time are taken for it, since a team may be Sunday Rovers."""
    matches = list(_WHEN.finditer(fold(text)))
    if not matches:
        return TypedFollow(_without_asides(text), None)
    found = matches[-1]
    before, after = map(_without_asides, (text[: found.start()], text[found.end() :]))
    if len(matches) > 1 and _JOINS_TWO_DAYS.fullmatch(fold(text), matches[-2].end(), found.start()):
        return TypedFollow(text[: matches[-2].start()].strip(), Timing.UNCLEAR)
    if before and after:
        return TypedFollow(before, Timing.UNCLEAR)
    return TypedFollow(before or after, _when(found))


def wish_in(text: str) -> tuple[Wish, str] | None:
    """What a message that names no subcommand wants of the posts, and the rest of it."""
    if len(text) > _LONGEST_WISH:
        return None
    plain = normalised(text)
    for wish, pattern in _WISHES.items():
        if found := pattern.match(plain):
            return wish, _without_asides(text[found.end() :])
    return None


def _without_asides(text: str) -> str:
    """Only at its ends, since a team's name may hold such words."""
    plain = normalised(text)
    opening = _OPENING_ASIDES.match(plain)
    start = opening.end() if opening else 0
    end = len(text)
    while closing := _CLOSING_ASIDE.search(plain, start, end):
        end = closing.start()
    return text[start:end]


def means_whole_league(text: str) -> bool:
    return fold(text) in words_for("league_following.whole_league")


def teams_named(text: str) -> list[str]:
    """Of text that is not one team's name."""
    for found in reversed(list(_AND.finditer(fold(text)))):
        text = f"{text[: found.start()]},{text[found.end() :]}"
    return names_in(text)


def _when(found: re.Match[str]) -> Weekly | Timing:
    if found["each_round"]:
        return Timing.EACH_ROUND
    if found["day"]:
        weekday = weekday_in(found["day"])
    else:
        weekday = USUAL_WEEKLY.weekday if found["weekly"] else None
    typed_time = " ".join(filter(None, found.group("early", "time", "weekly_time")))
    time = _time(typed_time) if typed_time else USUAL_WEEKLY.time
    return Timing.UNCLEAR if weekday is None or time is None else Weekly(weekday, time)


def _time(text: str) -> dt.time | None:
    def says(key: str) -> bool:
        return bool(re.search(rf"(?<![a-z]){_words(key)}", text))

    clocks = list(_CLOCK.finditer(text))
    if not clocks:
        return dt.time(12) if says("noon") else None
    hour = int(clocks[0]["hour"])
    minute = 30 if says("half_past") else int(re.sub("[^0-9]", "", clocks[0]["minutes"] or "") or 0)
    if says("night") and not 5 <= hour % 12 <= 11:  # it may be the small hours of the next day
        return None
    if says("pm") or says("night") or (says("noon") and hour < 3):
        hour = hour if hour >= 12 else hour + 12
    elif says("am") and hour == 12:
        hour = 0
    return dt.time(hour, minute) if len(clocks) == 1 and hour < 24 and minute < 60 else None
