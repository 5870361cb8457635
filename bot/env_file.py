"""Find the lines of a `.env` file that its reader would skip, leaving a default in force."""

from __future__ import annotations

import re
from io import StringIO

from dotenv.parser import Binding, parse_stream

OUR_NAME = re.compile(r"(?:ODDSBOT|DISCORD|TELEGRAM)_\w+", re.IGNORECASE)
_ASSIGNS = re.compile(r"(?:export\s+)?\w+\s*=")
_SWALLOWED_LINE = re.compile(rf"\n\s*(?:export\s+)?{OUR_NAME.pattern}\s*=", re.IGNORECASE)


def skipped_lines(text: str) -> list[int]:
    """By number. Prose is let be, since nothing is lost with it."""
    numbers = []
    for binding in parse_stream(StringIO(text)):
        if _loses_a_setting(binding):
            source = binding.original.string
            blank_lines_before = source[: -len(source.lstrip())].count("\n")
            numbers.append(binding.original.line + blank_lines_before)
    return numbers


def _loses_a_setting(binding: Binding) -> bool:
    if binding.error:
        source = binding.original.string.strip()
        return bool(_ASSIGNS.match(source) or OUR_NAME.search(source))
    if swallows_a_setting(binding.value or ""):
        return True
    # Such as a name and its value with a colon between them, which are read as one name.
    name = binding.key or ""
    return bool(OUR_NAME.search(name)) and not name.isidentifier()


def swallows_a_setting(value: str) -> bool:
    """As a value does whose quote is closed only on a later line, or never."""
    return bool(_SWALLOWED_LINE.search(value))
