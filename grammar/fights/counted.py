"""A count that is written with a monster's name, as in "3 goblins" and "三个兽人"."""

from __future__ import annotations

import re

from grammar.text import fold
from grammar.vocabulary.numbers import WHOLE, whole
from grammar.vocabulary.patterns import normalised, patterns_for

_MEASURE, _PLURAL, _ENDING = (
    "|".join(patterns_for(f"fights.counting.{key}")) for key in ("measure", "plural", "ending")
)
_COUNTED = (
    re.compile(rf"(?P<count>{WHOLE}) ?(?:{_MEASURE}) ?(?P<name>.+)"),
    re.compile(rf"(?P<name>.+?) ?(?P<count>{WHOLE}) ?(?:{_MEASURE})"),
    re.compile(rf"(?P<count>{WHOLE}) (?P<name>(?!of )(?:.*(?:{_PLURAL})|\S*(?:{_PLURAL}) of .+))"),
)
_REGULAR_ENDING = re.compile(rf"(?:{_ENDING})$")
_LEADING_NUMBER = re.compile(r"([0-9]{1,3}) +(?=\S)")
_LONGEST_NAME = 100
_LEAST_LIKE_INITIATIVE = 7


def split_count(name: str) -> tuple[str, int]:
    """The name of one, and how many. Before a singular, a number may be a name's or an initiative."""
    plain = normalised(name[:_LONGEST_NAME])
    found = next(filter(None, (pattern.fullmatch(plain) for pattern in _COUNTED)), None)
    if not found:
        return name, 1
    start, stop = found.span("name")
    count = whole(found["count"])
    if name[start].isupper() and count >= _LEAST_LIKE_INITIATIVE:  # as in "15 Legolas"
        return name, 1
    ending = _REGULAR_ENDING.search(plain, start, stop) if " of " not in plain else None
    return name[start : ending.start() if ending else stop], count


def split_leading_number(name: str) -> tuple[int, str] | None:
    found = _LEADING_NUMBER.match(fold(name))
    return (int(found[1]), name[found.end() :]) if found else None
