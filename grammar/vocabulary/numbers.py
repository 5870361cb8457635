"""The value of a whole number, in digits or in any language's words."""

from __future__ import annotations

import re

from grammar.vocabulary import VOCABULARIES, any_of
from grammar.vocabulary.patterns import keys_under

_VALUES = {
    word: int(value)
    for value in keys_under("numbers.values")
    for vocabulary in VOCABULARIES.values()
    for word in vocabulary.words(f"numbers.values.{value}")
}
_MULTIPLIERS = {
    word for vocabulary in VOCABULARIES.values() for word in vocabulary.words("numbers.multipliers")
}
_WORD = re.compile(any_of(_VALUES))
# A pattern for what `whole` reads, in normalised text.
WHOLE = (
    rf"(?:(?<![0-9])[0-9]{{1,9}}(?![0-9])"
    rf"|(?<![a-z]){_WORD.pattern}(?:-?{_WORD.pattern}){{0,6}}(?![a-z]))"
)


def whole(text: str) -> int:
    digits = text.replace(",", "")
    if digits.isascii() and digits.isdecimal():
        return int(digits)
    total = 0
    pending = 0
    # A last numeral counts in the place below the unit before it: 一百五 is 150, but 一百零五 105.
    last_place = 1
    for word in _WORD.findall(text):
        value = _VALUES[word]
        if word not in _MULTIPLIERS:
            pending += value
            last_place = last_place if value else 1
            continue
        total += (pending or 1) * value
        pending = 0
        last_place = 1 if word.isascii() else value // 10
    return total + pending * last_place
