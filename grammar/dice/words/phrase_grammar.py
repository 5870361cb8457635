"""Match words against the rules of `phrases.lark`, and pick out a phrase's words by their kind."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import resources

from lark import Lark, Token, UnexpectedToken

from grammar.dice.words.tokens import Word

OPERANDS = ("NUMBER", "FACES", "SUM", "SIGNED", "DICE", "COUNTLESS", "NAME")


@cache
def _parser() -> Lark:
    grammar = resources.files(__package__).joinpath("phrases.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic")


def possible_phrases(words: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    """Each phrase that the words could begin with, by its rule. The longest comes first."""
    parser, lengths = _parser().parse_interactive(), []
    for length, word in enumerate(words, 1):
        if word.kind not in parser.choices():
            break
        try:
            parser.feed_token(Token(word.kind, ""))
        except UnexpectedToken:
            break
        if "$END" in parser.choices():
            lengths.append(length)
    for length in reversed(lengths):
        parser = _parser().parse_interactive()
        try:
            for word in words[:length]:
                parser.feed_token(Token(word.kind, ""))
            tree = parser.feed_token(Token("$END", ""))
        except UnexpectedToken:
            continue
        yield str(tree.data), words[:length]


def of_kind(words: list[Word], *kinds: str) -> list[Word]:
    return [word for word in words if word.kind in kinds]


def meaning_in(words: list[Word], kind: str) -> str:
    return next((word.meaning for word in words if word.kind == kind), "")
