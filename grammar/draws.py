"""Plain requests for a random number, as in "1-100", or for a coin."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from grammar.vocabulary.numbers import WHOLE, whole
from grammar.vocabulary.patterns import normalised, patterns_for

_LONGEST_REQUEST = 80
_NUMBER = re.compile(WHOLE)
_ONLY_A_DASH = re.compile("[0-9]+ ?- ?[0-9]+")


class NumberRange(NamedTuple):
    low: int
    high: int
    wanted: int = 1
    may_be_a_subtraction: bool = False


def draw_pattern(key: str) -> str:
    """For normalised text."""
    patterns = (pattern.replace("<n>", WHOLE) for pattern in patterns_for(f"draws.{key}"))
    return f"(?:{'|'.join(patterns)})"


def numbers_in(plain: str) -> list[int]:
    return [whole(number) for number in _NUMBER.findall(plain)]


@cache
def _range_request() -> re.Pattern[str]:
    opening, span, closing = (
        draw_pattern(f"numbers.{key}") for key in ("opening", "range", "closing")
    )
    return re.compile(
        rf"(?P<opening>(?:[^0-9 ]?{WHOLE} ?)??{opening}[ :,]*)?(?P<range>{span})[ ,]*(?P<closing>{closing}?)"
    )


@cache
def _coin_request() -> re.Pattern[str]:
    return re.compile(draw_pattern("coins.flip"))


def _whole_request(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_REQUEST:
        return None
    return pattern.fullmatch(" ".join(normalised(text).split()).rstrip("?!.。"))


def number_range(text: str) -> NumberRange | None:
    """Only if that is all of the text, and the range runs upwards."""
    found = _whole_request(_range_request(), text)
    ends = numbers_in(found["range"]) if found else []
    if not found or len(ends) != 2 or ends[0] >= ends[1]:
        return None
    counts = numbers_in(f"{found['opening'] or ''} {found['closing']}")
    is_bare = bool(_ONLY_A_DASH.fullmatch(found[0]))
    return NumberRange(ends[0], ends[1], counts[0] if counts else 1, is_bare)


def coins_flipped(text: str) -> int | None:
    """How many, if that is all of the text."""
    found = _whole_request(_coin_request(), text)
    return next(iter(numbers_in(found[0])), 1) if found else None
