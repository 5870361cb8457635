"""The patterns in the vocabularies, and text made ready for them."""

from __future__ import annotations

import re
from functools import lru_cache

from grammar.text import fold
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.scripts import converter

_CONVERSION = "script.conversion_out"
# A converted language comes first, because its words may extend the other's, as 和局 does 和.
_CONVERTED_FIRST = sorted(
    VOCABULARIES.values(), key=lambda vocabulary: not vocabulary.text(_CONVERSION)
)


def normalised(text: str) -> str:
    """Folded, and converted to the script whose patterns serve for it.

    One character for one, so that a position in the result is a position in `text`.
    """
    folded = fold(text)
    return folded if folded.isascii() else _converted(folded)


def patterns_for(key: str) -> list[str]:
    """Those of every language, ready for normalised text."""
    return [
        _converted(pattern) for vocabulary in _CONVERTED_FIRST for pattern in vocabulary.words(key)
    ]


def keys_under(table: str) -> list[str]:
    """In the order in which they are written."""
    keys = (key for vocabulary in VOCABULARIES.values() for key in vocabulary.entries)
    prefix = f"{table}."
    return list(dict.fromkeys(key.removeprefix(prefix) for key in keys if key.startswith(prefix)))


def _converted(text: str) -> str:
    return text if text.isascii() else "".join(map(_converted_character, text))


@lru_cache(maxsize=4096)
def _converted_character(character: str) -> str:
    """Each by itself, since OpenCC may give a phrase another length."""
    for vocabulary in VOCABULARIES.values():
        conversion = vocabulary.text(_CONVERSION)
        letters = vocabulary.text("script.letters")
        if conversion and letters and re.match(letters, character):
            converted: str = converter(conversion).convert(character)
            if len(converted) == 1 and converted != character:
                return converted
    return character
