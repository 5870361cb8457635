"""Text to dice questions."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from core.dice.questions import Question, check_limits
from core.problems import Problem
from grammar.dice.expressions import ExpressionReader, first_token
from grammar.dice.modifiers import ONE_MODIFIER
from grammar.dice.rolls import RollReader
from grammar.dice.slips import Note, Slip
from grammar.dice.source import Source, start_of
from grammar.text import fold


@dataclass(frozen=True, slots=True)
class Message:
    questions: tuple[Question, ...]
    notes: tuple[Note, ...]
    throws: float  # how many dice to expect when it is rolled


@cache
def _parser() -> Lark:
    grammar = resources.files(__package__).joinpath("dice.lark").read_text("utf-8")
    return Lark(grammar.replace("ONE_MODIFIER", ONE_MODIFIER), parser="lalr")


def parse_dice(text: str) -> Message:
    """Raises `Problem` unless every roll in `text` is well formed and within the limits."""
    source = Source(text, fold(text).rstrip())
    try:
        tree = _parser().parse(source.folded)
    except UnexpectedInput as error:
        raise _explained(error, source) from None
    reader, questions, begin = ExpressionReader(source), [], 0
    for roll, separator in zip(tree.children[::2], [*tree.children[1::2], None], strict=True):
        end = start_of(first_token(separator)) if separator else len(source.folded)
        if parts := cast("Tree[Token]", roll).children:
            questions.append(RollReader(reader, parts, begin, end).read())
        begin = end + 1
    questions = questions or [RollReader(reader, [], 0, 0).read()]
    return Message(tuple(questions), tuple(source.notes), check_limits(questions))


def _explained(error: UnexpectedInput, source: Source) -> Problem:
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
