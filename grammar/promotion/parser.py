"""Text to a question about promotion: in standard notation, or else in a parent's own words."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from importlib import resources
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import PatternRE, TerminalDef

from core.mistakes import Mistake
from core.promotion.query import Query
from grammar.promotion.assembly import assemble
from grammar.promotion.mistakes import Excerpt, PhrasingMistake
from grammar.promotion.phrase_reader import read_phrase
from grammar.promotion.phrases import Phrase
from grammar.promotion.sentences.reader import read_sentences
from grammar.promotion.sentences.tokens import pattern, unclear
from grammar.promotion.words import compiled, expanded
from grammar.vocabulary.patterns import normalised

# The words between the phrases, which notation passes over, may settle these.
_SETTLED_BY_WORDS = (PhrasingMistake.WINS_ALONE, PhrasingMistake.SAID_TWICE)


def parse_promotion(text: str, earlier: Query | None = None) -> Query:
    """With `earlier`, the text follows up on that question."""
    is_asking = earlier and "?" in normalised(text)  # and a question changes no record
    phrases = None if is_asking else _phrases(text)
    if phrases is None:
        return read_sentences(text, earlier, _read_notation)
    try:
        return assemble(phrases, earlier)
    except Mistake as mistake:
        if mistake.kind in _SETTLED_BY_WORDS:
            with suppress(Mistake):
                return read_sentences(text, earlier, _read_notation)
        raise


def looks_like_a_question(text: str) -> bool:
    """Unlike "thanks" or "666", which is a cheer."""
    number_and_sign = compiled(r"(?:[0-9]|<numeral_end>)\s*(?:[-:/%]|<question_sign>)")
    folded = normalised(text)
    alone = pattern("lone_verb").fullmatch(folded) or compiled("<result_letters>").fullmatch(folded)
    return bool(number_and_sign.search(folded) or alone)


def _read_notation(part: Excerpt) -> Query:
    phrases = _phrases(part.text)
    if phrases is None:
        raise unclear(part)
    try:
        return assemble(phrases)
    except Mistake as mistake:
        raise Mistake(mistake.kind, part.start, (), **mistake.values) from None


def _phrases(text: str) -> list[Phrase] | None:
    """None unless all of it is standard notation."""
    try:
        trees = cast("list[Tree[Token]]", _parser().parse(normalised(text)).children)
    except UnexpectedInput:
        return None
    return [read_phrase(text, tree) for tree in trees]


@cache
def _parser() -> Lark:
    grammar = resources.files(__package__).joinpath("promotion.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start="question", edit_terminals=_put_words_in)


def _put_words_in(terminal: TerminalDef) -> None:
    terminal.pattern = PatternRE(expanded(terminal.pattern.value))
