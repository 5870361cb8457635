"""Turn the parser's complaint into a mistake that a player can act on."""

from __future__ import annotations

from lark import UnexpectedInput, UnexpectedToken

from core.mistakes import Mistake
from grammar.dice.mistakes import NotationMistake
from grammar.dice.typed_text import TypedText

_CLOSERS = {"(": ")", "{": "}"}


def explained(error: UnexpectedInput, source: TypedText) -> Mistake:
    text = source.folded
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    position = len(text) if at_end else error.pos_in_stream or 0
    before, found = text[:position].rstrip(), text[position : position + 1]
    if found in ("", ";", "#"):
        trimmed = before.rstrip("+-*/<>=!≥≤≠,({ ")
        closers = _missing_closers(trimmed.rpartition(";")[2])
        offers = [source.edited(len(trimmed), position, f"{closers} " if found else closers)]
        if trimmed == before and closers:
            return Mistake(NotationMistake.UNCLOSED, position, offers, missing=closers[0])
        return Mistake(NotationMistake.UNFINISHED, position, offers, after=before[-1:])
    offers = [source.edited(position, position + 1, ";" if found == "," else "")]
    if found != ")":
        offers.append(source.edited(len(before), position + (found == ","), " # "))
    return Mistake(NotationMistake.UNEXPECTED, position, offers, found=source.typed[position])


def _missing_closers(roll: str) -> str:
    """In the order in which they have to follow."""
    closers = ""
    for character in roll:
        if character in _CLOSERS:
            closers = _CLOSERS[character] + closers
        elif character in _CLOSERS.values():
            closers = closers[1:]
    return closers
