"""Turn the parser's complaint into a problem that a player can act on."""

from __future__ import annotations

from lark import UnexpectedInput, UnexpectedToken

from core.mistakes import Problem
from grammar.dice.mistakes import Slip
from grammar.dice.source import Source


def explained(error: UnexpectedInput, source: Source) -> Problem:
    text = source.folded
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    position = len(text) if at_end else error.pos_in_stream or 0
    before, found = text[:position].rstrip(), text[position : position + 1]
    if found in ("", ";", "#"):
        trimmed = before.rstrip("+-*/<>=!≥≤≠,({ ")
        closers: list[str] = []
        for character in trimmed.rpartition(";")[2]:
            closers = closers[:-1] if character in ")}" else closers
            closers += {"(": ")", "{": "}"}.get(character, "")
        offers = [
            source.edited(len(trimmed), position, "".join(reversed(closers)) + " " * bool(found))
        ]
        if trimmed == before and closers:
            return Problem(Slip.UNCLOSED, position, offers, missing=closers[-1])
        return Problem(Slip.UNFINISHED, position, offers, after=before[-1:])
    offers = [source.edited(position, position + 1, ";" if found == "," else "")]
    if found != ")":
        offers.append(source.edited(len(before), position + (found == ","), " # "))
    return Problem(Slip.UNEXPECTED, position, offers, found=source.typed[position])
