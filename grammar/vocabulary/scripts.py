"""Which languages a message may be written in, by its characters alone."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from grammar.vocabulary import VOCABULARIES, Vocabulary

if TYPE_CHECKING:
    from opencc import OpenCC


def written_in(text: str) -> list[Vocabulary]:
    """None at all if the characters do not tell, as with dice notation."""
    if text.isascii():
        return []
    possible = [vocabulary for vocabulary in VOCABULARIES.values() if _may_be(vocabulary, text)]
    return [vocabulary for vocabulary in possible if _stands_out(vocabulary, text)] or possible


def _may_be(vocabulary: Vocabulary, text: str) -> bool:
    letters, foreign = vocabulary.text("script.letters"), vocabulary.text("script.foreign_letters")
    if not letters or not re.search(letters, text):
        return False
    return not (foreign and re.search(foreign, text))


def _stands_out(vocabulary: Vocabulary, text: str) -> bool:
    """Whether the text has characters that tell this script from one that shares its letters."""
    outwards = vocabulary.text("script.conversion_out")
    inwards = vocabulary.text("script.conversion_in")
    if not outwards or not inwards:
        return False
    own_characters = _changed_by(outwards, text)
    return own_characters > 0 and own_characters >= _changed_by(inwards, text)


def _changed_by(conversion: str, text: str) -> int:
    converted = converter(conversion).convert(text)
    return sum(before != after for before, after in zip(text, converted, strict=False))


@cache
def converter(conversion: str) -> OpenCC:
    """By the name of one of OpenCC's configurations, such as "t2s"."""
    from opencc import OpenCC

    return OpenCC(conversion)
