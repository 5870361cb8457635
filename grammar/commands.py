"""The words that open a message: a command's name, and then perhaps a subcommand's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grammar.text import fold
from grammar.vocabulary import any_of, pattern_for, words_for


@dataclass(frozen=True, slots=True)
class TypedCommand:
    name: str
    text: str
    slash: bool
    bot: str | None  # the bot that it is addressed to, in lower case


class CommandReader:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        spaced = any_of(name for name in names if name.isascii())
        unspaced = any_of(name for name in names if not name.isascii())
        # A known name may run straight into its text, as in /promote7局5胜 and /rd20.
        known = rf"{spaced}(?=d[0-9%]|[^a-z_]|$)|{unspaced}"
        self._start = re.compile(
            rf"\s*(?P<slash>/?)(?P<name>{known}|[^\s@]+)(?:@(?P<bot>[a-z0-9_]+))?"
        )

    def split(self, message: str) -> TypedCommand:
        found = self._start.match(fold(message))
        if not found:
            return TypedCommand("", message, slash=False, bot=None)
        text = message[found.end() :].lstrip("：，").strip()
        return TypedCommand(found["name"], text, bool(found["slash"]), found["bot"])


class FirstWordReader:
    def __init__(self, spellings: Mapping[str, Iterable[str]]) -> None:
        """`spellings` maps each name to the other ways of writing it."""
        self._names = {
            spelling: name for name, others in spellings.items() for spelling in (name, *others)
        }
        # Only a word that ends in a Latin letter needs a break after it.
        self._word = re.compile(f"({any_of(self._names)})(?:(?<![a-z])|(?![a-z0-9_]))")

    def split(self, text: str) -> tuple[str | None, str]:
        """The name that the text starts with, if any, and the rest."""
        if found := self._word.match(fold(text)):
            return self._names[found[1]], text[found.end() :].strip()
        return None, text


def command_left_out(word: str) -> str | None:
    """The command that a word looks like the text of, as "2d6" does of /roll."""
    if re.search(f"[0-9]of[0-9]|{pattern_for('commands.signs_of.promote')}", word):
        return "promote"
    if re.match("[0-9]*d[0-9%f]", word):
        return "roll"
    return None


def asks_to_repeat(text: str) -> bool:
    return fold(text).strip(" !.。") in words_for("commands.roll.again")


def in_place_of_avrae(name: str, text: str) -> str | None:
    """Our way to say a command that Avrae's players know."""
    match name:
        case "check" | "attack" | "cast" if text:
            return f"/roll {text}"
        case "save" if text:
            ability, _, rest = text.partition(" ")
            return f"/roll {ability} save {rest}".strip()
        case "rr" if repeats := re.match(r"([0-9]+) +(?=\S)", text):
            return f"/roll {repeats[1]}#{text[repeats.end() :]}"
        case "ds" | "deathsave":
            return "/hp death save"
    return None
