"""Fold what phones and keyboards produce into the plain characters that the grammars read."""

from __future__ import annotations

import re
import string

_FULL_WIDTH = {chr(code): chr(code - 0xFEE0).lower() for code in range(0xFF01, 0xFF5F)}
_SPACES = "\u00a0\u1680\u180e\u202f\u205f\u2060\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x2010))
)
# Not NFKC, which would read 1d6² as 1d62 and does not keep the length.
_FOLDS = str.maketrans(
    _FULL_WIDTH
    | dict(zip(string.ascii_uppercase, string.ascii_lowercase, strict=True))
    | dict.fromkeys(_SPACES, " ")
    | dict.fromkeys("−–—‐‑﹣", "-")
    | dict.fromkeys("×✕✖∗", "*")
    | {"÷": "/", "∕": "/", "【": "[", "】": "]", "、": ",", "⩾": "≥", "⩽": "≤", "≧": "≥", "≦": "≤"}
)
# Control characters, direction overrides and lone surrogates: none is text that can be shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def fold(text: str) -> str:
    """One character for one, so that a position in the result is a position in `text`."""
    return text.translate(_FOLDS)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def whole_number(text: str, most_digits: int) -> int | None:
    """None unless the text is digits alone."""
    digits = fold(text)
    is_number = digits.isascii() and digits.isdecimal() and len(digits) <= most_digits
    return int(digits) if is_number else None
