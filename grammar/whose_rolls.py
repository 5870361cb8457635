"""Whose rolls are asked for, and how many, as in "Tom 20"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.tabletop.history import PastRoll
from grammar.fighters import is_beginning_of, name_key
from grammar.text import fold
from grammar.vocabulary import words_for
from grammar.vocabulary.patterns import normalised, patterns_for

_AROUND = "|".join(patterns_for("commands.whose.around"))
_FRAMING = re.compile(rf"^(?:(?:{_AROUND})\s*)+|(?:{_AROUND})$")
_COUNT = re.compile(r"^([0-9]{1,9})(?![0-9a-z])|(?<![0-9a-z@!])([0-9]{1,9})$")
_MENTION = re.compile("<@!?([0-9]{1,20})>")
_LONGEST_TEXT = 100


class Whose(NamedTuple):
    name: str  # empty for everyone
    most: int | None = None

    def among(self, rolls: Sequence[PastRoll], asker: str) -> list[PastRoll]:
        """By their player or character. If nobody has the name, the beginning of one will do."""
        if not self.name:
            return list(rolls)
        if name_key(self.name) in words_for("commands.whose.asker"):
            return [roll for roll in rolls if roll.owner == asker]
        if mention := _MENTION.fullmatch(self.name):
            return [roll for roll in rolls if roll.owner.rpartition(":")[2] == mention[1]]
        typed = self.name.lstrip("@＠")
        names = {name for roll in rolls for name in (roll.name, roll.player)}
        meant = {name for name in names if name_key(name) == name_key(typed)}
        meant = meant or {name for name in names if is_beginning_of(typed, name)}
        return [roll for roll in rolls if roll.name in meant or roll.player in meant]


def read_whose(text: str) -> Whose:
    name, count = _unframed(text[:_LONGEST_TEXT]), None
    if found := _COUNT.search(fold(name)):
        count = int(found[0])
        name = _unframed(name[: found.start()] + name[found.end() :])
    return Whose("" if name_key(name) in words_for("commands.whose.everyone") else name, count)


def _unframed(text: str) -> str:
    text = text.strip()
    for found in reversed(list(_FRAMING.finditer(normalised(text)))):
        text = text[: found.start()] + text[found.end() :]
    return text.strip()
