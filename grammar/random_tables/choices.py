"""The things that /pick chooses among."""

from __future__ import annotations

import re
from typing import NamedTuple

from core.mistakes import Mistake
from core.tabletop.random_tables import MAX_ROWS, TableMistake
from grammar.draws import draw_pattern, number_range, numbers_in
from grammar.random_tables.rows import cut_at
from grammar.vocabulary.numbers import WHOLE, whole
from grammar.vocabulary.patterns import normalised

_OPENING = re.compile(rf"{draw_pattern('pick.opening')}\s*:?")
_QUESTION = re.compile(rf"{draw_pattern('pick.question')}\s*")
_CLOSING = re.compile(rf"{draw_pattern('pick.closing')}$")
_AMONG, _OR, _AND, _SENTENCE = (
    re.compile(draw_pattern(f"pick.{key}")) for key in ("among", "or", "and", "sentence")
)
_NUMBER = re.compile(rf"[0-9]|{WHOLE}(?!\S)")
_LEADING_NUMBER = re.compile(rf"({WHOLE}) +")
_LONGEST_CLOSING = 30
_EDGES = " \n?？。"


class Choices(NamedTuple):
    options: tuple[str, ...]
    wanted: int
    numbers: tuple[int, int] | None = None  # the ends of a range, in place of options


class _Request(NamedTuple):
    things: str
    wanted: int | None
    is_a_list: bool  # words such as "between" say so, and then "and" parts its things


def read_choices(text: str) -> Choices:
    """As in "north, south or east", "2 of Ann Bo Cy" and "a number from 1 to 10"."""
    request = _without_framing(text.strip(_EDGES))
    span = number_range(text) or number_range(request.things)
    if span:
        wanted = span.wanted if request.wanted is None else request.wanted
        _check_counts(wanted, span.high - span.low + 1, listed=wanted)
        return Choices((), wanted, (span.low, span.high))
    options = _options(request)
    if request.wanted is None:
        options, wanted = _with_leading_count(request.things, options)
    else:
        wanted = request.wanted
    _check_counts(wanted, len(options), listed=len(options))
    return Choices(tuple(options), wanted)


def _check_counts(wanted: int, options: int, listed: int) -> None:
    if listed > MAX_ROWS:
        raise Mistake(TableMistake.TOO_MANY_ROWS, limit=MAX_ROWS)
    if options < 2 or not 0 < wanted <= options:
        raise Mistake(TableMistake.TOO_FEW_CHOICES)


def _without_framing(text: str) -> _Request:
    plain = normalised(text)
    question = _QUESTION.match(plain)
    first = question.end() if question else 0
    opening = _OPENING.match(plain, first)
    is_a_title = opening and text[first].isupper() and " of " in plain[opening.end() :]
    start = opening.end() if opening and not is_a_title else first  # as "Two of Cups, Ace of Wands"
    closing = _CLOSING.search(plain, max(start, len(plain) - _LONGEST_CLOSING))
    is_among = bool(_AMONG.search(plain, first, start))
    counts = numbers_in(plain[first:start])[:1]
    counts += numbers_in(closing[0])[-1:] if closing else []
    things = text[start : closing.start() if closing else len(text)].strip(_EDGES)
    return _Request(things, counts[-1] if counts else None, is_among or bool(closing))


def _options(request: _Request) -> list[str]:
    """The strongest separator in the text parts them."""
    text = request.things
    if len(lines := cut_at("\n", text)) > 1:
        return lines
    if len(options := cut_at(";|", text)) > 1:
        return [*options[:-1], *_parted_by(_OR, options[-1])]
    *others, last = cut_at(",", text) or [""]
    if (alternatives := _parted_by(_OR, last)) != [last]:
        return [*others, *alternatives]
    joined = _parted_by(_AND, last)
    if not others:
        return joined if len(joined) > 1 and request.is_a_list else _words(joined)
    if len(joined) > 1 and not request.is_a_list:  # as in "pizza, fish and chips"
        count = f"{request.wanted} of " if request.wanted else ""
        offers = [count + "; ".join([*others, *ending]) for ending in (joined, [last])]
        raise Mistake(TableMistake.ONE_OR_TWO_THINGS, None, offers, found=last)
    return [*others, *joined]


def _words(pieces: list[str]) -> list[str]:
    text = " ".join(pieces)
    if " " not in text:
        return cut_at("/", text)
    if _SENTENCE.search(normalised(text)):
        raise Mistake(TableMistake.NOT_A_LIST)
    return text.split()


def _with_leading_count(text: str, options: list[str]) -> tuple[list[str], int]:
    """The 2 of "2 Ann Bo Cy" says how many. Before "goblins, an ogre, a troll" it may not."""
    number = _LEADING_NUMBER.match(normalised(text))
    if not number or any(_NUMBER.match(normalised(option)) for option in options[1:]):
        return options, 1
    count = whole(number[1])
    if normalised(options[0]) == number[1]:
        return options[1:], count
    if 1 < count < len(options):
        rest = [options[0][number.end() :], *options[1:]]
        offers = [f"{count} of {'; '.join(rest)}", f"1 of {'; '.join(options)}"]
        raise Mistake(TableMistake.COUNT_OR_THING, None, offers, found=text[: number.end(1)])
    return options, 1


def _parted_by(word: re.Pattern[str], text: str) -> list[str]:
    cuts = [end for found in word.finditer(normalised(text)) for end in found.span()]
    ends = [0, *cuts, len(text)]
    pieces = (text[start:stop].strip() for start, stop in zip(ends[::2], ends[1::2], strict=True))
    return list(filter(None, pieces))
