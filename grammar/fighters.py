"""Find fighters' names in a line."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from grammar.text import fold
from grammar.vocabulary import pattern_for

MAX_NAME_LENGTH = 30
_LONGEST_TYPED = 2 * MAX_NAME_LENGTH  # with a number, quotes and stray spaces
_SHORTEST_BEGINNING = 2
_QUOTES = '"“”「」'
_WITHOUT_QUOTES = str.maketrans("", "", _QUOTES)


class Named(NamedTuple):
    names: tuple[str, ...]  # as they were typed
    rest: str


@lru_cache(maxsize=256)  # a long typed name is held against every fighter's
def name_key(name: str) -> str:
    return "".join(fold(name).casefold().translate(_WITHOUT_QUOTES).split())


def is_beginning_of(typed: str, name: str) -> bool:
    """A number has to be the name's own: "gob 2" begins "Goblin 2", but not "Goblin 21"."""
    beginning, number = _without_number(name_key(typed))
    kind, its_number = _without_number(name_key(name))
    is_long_enough = len(beginning) >= _SHORTEST_BEGINNING
    return is_long_enough and kind.startswith(beginning) and number in ("", its_number)


def _without_number(key: str) -> tuple[str, str]:
    kind = key.rstrip("0123456789")
    return kind, key[len(kind) :]


def unquoted(name: str) -> str:
    return name.strip().strip(_QUOTES).strip()


def whole_word(key: str) -> str:
    """A pattern for the words under that key of the vocabularies' `fights` files."""
    return rf"(?:{pattern_for(f'fights.{key}')}(?:(?<![a-z])|(?![a-z])))"


def split_names(text: str, names: Iterable[str]) -> Named:
    """The known names that the text begins with, the longest first. Commas divide them."""
    keys = {name_key(name) for name in names}
    found: list[str] = []
    rest = text.strip()
    while end := _end_of_name(rest, keys):
        found.append(unquoted(rest[:end]))
        rest = rest[end:].lstrip(" :：")
        if fold(rest[:1]) != ",":
            break
        rest = rest[1:].lstrip()
    return Named(tuple(found), rest)


def _end_of_name(text: str, keys: set[str]) -> int:
    end, key = 0, ""
    for stop, character in enumerate(text[:_LONGEST_TYPED], 1):
        key += name_key(character)
        if key in keys and not _is_one_word(fold(text[stop - 1 : stop + 1])):
            end = stop
    return end


def _is_one_word(pair: str) -> bool:
    """Chinese has no spaces, so any of its characters may end a name."""
    return len(pair) > 1 and pair.isascii() and pair.isalnum()
