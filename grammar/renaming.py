"""An old name and a new one, as in "Thorin to Balin" and "索林改为波林"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from grammar.fighters import split_names, unquoted
from grammar.vocabulary.patterns import normalised, patterns_for

_TO = re.compile("|".join(patterns_for("commands.renaming.to")))


class Renaming(NamedTuple):
    old: str  # as it was typed. Empty if only the new name is given
    new: str
    is_certain: bool = True  # not if both names together could be the new one


def read_renaming(text: str, names: Iterable[str]) -> Renaming:
    """`names` are those that could be the old one."""
    if unquoted(text) == text[1:-1]:
        return Renaming("", unquoted(text))
    known, rest = split_names(text, names)
    start = len(text) - len(rest) if len(known) == 1 else 0
    if word := _TO.search(normalised(text), start):
        return Renaming(unquoted(text[: word.start()]), unquoted(text[word.end() :]))
    if start and rest and text[start - 1].isspace():
        return Renaming(known[0], unquoted(rest), is_certain=False)
    return Renaming("", text)
