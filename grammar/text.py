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
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3041-\u30fa]")


def fold(text: str) -> str:
    """One character for one, so that a position in the result is a position in `text`."""
    return text.translate(_FOLDS)


def is_chinese(text: str) -> bool:
    return bool(_HAN.search(text)) and not _KANA.search(text)
