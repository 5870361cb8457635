"""Macros as a text file: one `name = roll` a line, with `#` starting a line of comment."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.chat.decoding import decode
from grammar.text import printable

_LINE = re.compile(r"(?P<name>[^=＝\t]+?)\s*[=＝\t][\s=]*(?P<roll>\S.*)")


class MacroLine(NamedTuple):
    number: int
    name: str  # or the whole line, if it has another form
    roll: str | None


def write(macros: Mapping[str, str]) -> bytes:
    return "".join(f"{name} = {text}\n" for name, text in macros.items()).encode("utf-8-sig")


def read(content: bytes) -> Iterator[MacroLine]:
    for number, line in enumerate(decode(content).split("\n"), 1):
        line = printable(line).strip()
        if not line or line.startswith("#"):
            continue
        if found := _LINE.fullmatch(line):
            yield MacroLine(number, found["name"], " ".join(found["roll"].split()))
        else:
            yield MacroLine(number, line, None)
