"""Find the command at the start of a typed message."""

from __future__ import annotations

import re
from typing import NamedTuple

from bot.features.registry import COMMANDS
from grammar.text import fold

_ENGLISH = [name for each in COMMANDS for name in (each.name, *each.aliases)]
_CHINESE = sorted((name for each in COMMANDS for name in each.chinese), key=len, reverse=True)
# A known name may run straight into its text, as in /promote7局5胜 and /rd20.
_KNOWN = rf"(?:{'|'.join(_ENGLISH)})(?=d[0-9%]|[^a-z_]|$)|{'|'.join(_CHINESE)}"
_START = re.compile(rf"\s*(?P<slash>/?)(?P<name>{_KNOWN}|[^\s@]+)(?:@(?P<bot>[a-z0-9_]+))?")


class Typed(NamedTuple):
    name: str
    text: str
    slash: bool
    bot: str | None  # the bot that it is addressed to, in lower case


def split_command(message: str) -> Typed:
    found = _START.match(fold(message))
    if not found:
        return Typed("", message, slash=False, bot=None)
    text = message[found.end() :].lstrip("：，").strip()
    return Typed(found["name"], text, bool(found["slash"]), found["bot"])
