"""Bytes to text, whatever saved them."""

from __future__ import annotations

import codecs
import re
import unicodedata
from contextlib import suppress

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(content: bytes) -> str:
    text = _decoded(content).replace("\ufeff", "").rstrip("\x1a\x00")
    return unicodedata.normalize("NFC", re.sub("\r+\n?", "\n", text))


def _decoded(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    head = content[:2000]
    if head.count(0) > len(head) / 5:  # UTF-16 without its mark
        return content.decode(
            "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be", "replace"
        )
    try:
        return content.decode()
    except UnicodeDecodeError:
        pass
    # Chinese comes as runs of high bytes; accented Latin letters mostly stand alone.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", content[:200_000])]
    if sum(length for length in runs if length > 1) > 0.7 * sum(runs):
        with suppress(UnicodeDecodeError):
            return content.decode("gb18030")
    return content.decode("cp1252", "replace")
