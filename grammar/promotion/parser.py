"""Text to a question about promotion, or to a ladder."""

from __future__ import annotations

import re
from functools import cache
from importlib import resources
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternRE, TerminalDef

from core.mistakes import Mistake
from core.promotion.query import Query
from grammar.promotion.assembly import assemble
from grammar.promotion.mistakes import LEFT_OUT, Excerpt, PhrasingMistake
from grammar.promotion.phrase_reader import read_phrase
from grammar.promotion.words import compiled, expanded
from grammar.vocabulary.patterns import normalised

# A word in Latin letters or in others, a number, or else one character.
_WORD = re.compile(r"[a-z']+|[^\W0-9a-z]+|[0-9]+|.", re.DOTALL)


def parse_promotion(text: str, earlier: Query | None = None) -> Query:
    return assemble([read_phrase(text, tree) for tree in _trees(text, "question")], earlier)


def looks_like_a_question(text: str) -> bool:
    """Unlike "thanks" or "666", which is a cheer."""
    number_and_sign = compiled(r"(?:[0-9]|<numeral_end>)\s*(?:[-:/%]|<question_sign>)")
    return bool(number_and_sign.search(normalised(text)))


def _trees(text: str, start: str) -> list[Tree[Token]]:
    folded = normalised(text)
    try:
        return cast("list[Tree[Token]]", _parser(start).parse(folded).children)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            without_last_word = text.rpartition(" ")[0]
            raise Mistake(PhrasingMistake.UNFINISHED, len(text), [without_last_word]) from None
        position = error.pos_in_stream or 0
        word = _WORD.match(folded, position)
        excerpt = Excerpt(text, position, word.end() if word else position)
        raise excerpt.mistake(PhrasingMistake.UNEXPECTED, LEFT_OUT) from None


@cache
def _parser(start: str) -> Lark:
    """One for each start, or the tokens of a ladder would be looked for in a question."""
    grammar = resources.files(__package__).joinpath("promotion.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start=start, edit_terminals=_put_words_in)


def _put_words_in(terminal: TerminalDef) -> None:
    terminal.pattern = PatternRE(expanded(terminal.pattern.value))
