"""Macros as a text file: one `name = roll` a line, with `#` starting a line of comment."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from bot.chat.decoding import decode
from bot.chat.request import printable

_LINE = re.compile(r"([^=＝\t]+?)\s*[=＝\t][\s=]*(\S.*)")


def write(macros: Mapping[str, str]) -> bytes:
    return "".join(f"{name} = {text}\n" for name, text in macros.items()).encode("utf-8-sig")


def read(content: bytes) -> Iterator[tuple[int, str, str | None]]:
    """Each line's number, name and roll. The roll is `None` if the line has no such form."""
    for number, line in enumerate(decode(content).split("\n"), 1):
        if (line := printable(line).strip()) and not line.startswith("#"):
            found = _LINE.fullmatch(line)
            yield (number, found[1], " ".join(found[2].split())) if found else (number, line, None)
