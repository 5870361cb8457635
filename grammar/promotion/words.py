"""The patterns of every language's promotion.toml, and text made ready for them."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from grammar.text import fold
from grammar.vocabulary import VOCABULARIES
from grammar.vocabulary.scripts import converter

MOST_DIGITS = 9

_NAME = re.compile("<([a-z_]+)>")
_IN_EVERY_LANGUAGE = {
    "number": rf"[0-9]{{1,{MOST_DIGITS}}}(?![0-9])|<numeral>",
    # Only a word that ends in a Latin letter needs a break after it.
    "end": "(?<![a-z])|(?![a-z])",
}
_CONVERSION = "script.conversion_out"
_CONVERTED_FIRST = sorted(
    VOCABULARIES.values(), key=lambda vocabulary: not vocabulary.text(_CONVERSION)
)


def normalised(text: str) -> str:
    """Folded, and converted to the script whose patterns serve for it.

    One character for one, so that a position in the result is a position in `text`.
    """
    folded = fold(text)
    return folded if folded.isascii() else _converted(folded)


def _converted(text: str) -> str:
    return "".join(map(_converted_character, text))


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


def expanded(pattern: str) -> str:
    """With each <name> replaced by the patterns of that name."""
    return _NAME.sub(lambda found: _patterns_named(found[1]), pattern)


@cache
def _patterns_named(name: str) -> str:
    if name in _IN_EVERY_LANGUAGE:
        return f"(?:{expanded(_IN_EVERY_LANGUAGE[name])})"
    # A converted language comes first, because its words may extend the other's, as 和局 does 和.
    patterns = [
        _converted(pattern)
        for vocabulary in _CONVERTED_FIRST
        for pattern in vocabulary.words(f"promotion.patterns.{name}")
    ]
    if not patterns:
        raise LookupError(f"no vocabulary has the pattern <{name}>")
    return f"(?:{expanded('|'.join(patterns))})"


@cache  # keyed by the grammar's own patterns, so it cannot grow past them
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(expanded(pattern))
