"""Text to a question about promotion, or to a ladder."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.lexer import PatternRE, TerminalDef

from core.mistakes import Mistake
from core.promotion.ladder import Ladder, Rung
from core.promotion.planning import check_rule
from core.promotion.query import Query
from grammar.promotion.assembly import assemble
from grammar.promotion.mistakes import LEFT_OUT, Excerpt, PhrasingMistake
from grammar.promotion.phrase_reader import checked_rank, read_phrase
from grammar.promotion.words import compiled, expanded
from grammar.vocabulary.numbers import whole
from grammar.vocabulary.patterns import normalised

# A word in Latin letters or in others, a number, or else one character.
_WORD = re.compile(r"[a-z']+|[^\W0-9a-z]+|[0-9]+|.", re.DOTALL)


def parse_promotion(text: str, earlier: Query | None = None) -> Query:
    return assemble([read_phrase(text, tree) for tree in _trees(text, "question")], earlier)


def looks_like_a_question(text: str) -> bool:
    """Unlike "thanks" or "666", which is a cheer."""
    number_and_sign = compiled(r"(?:[0-9]|<numeral_end>)\s*(?:[-:/%]|<question_sign>)")
    return bool(number_and_sign.search(normalised(text)))


def parse_ladder(text: str) -> Ladder:
    """Ranks, each followed by its rule: "1-2k 5of7; 3-5k 4of7". A word such as "reset" gives none."""
    if compiled("<reset>").fullmatch(normalised(text)):
        return ()
    trees = _trees(text, "ladder")
    starts = [index for index, tree in enumerate(trees) if tree.data == "ranks"]
    rungs: list[Rung] = []
    for start, stop in pairwise([*starts, len(trees)]):
        ranks = cast("Token", trees[start].children[0])
        excerpt = Excerpt(text, ranks.start_pos or 0, ranks.end_pos or 0)
        rung = _rung(ranks, excerpt, trees[start + 1 : stop])
        if any(rung.lowest <= other.highest and other.lowest <= rung.highest for other in rungs):
            raise excerpt.mistake(PhrasingMistake.LADDER_OVERLAP)
        rungs.append(rung)
    return tuple(sorted(rungs, key=lambda rung: -rung.highest))


def _rung(ranks: str, excerpt: Excerpt, rule_trees: Sequence[Tree[Token]]) -> Rung:
    query = assemble([read_phrase(excerpt.message, tree) for tree in rule_trees])
    if not query.rule or query != Query(rule=query.rule):
        raise excerpt.mistake(PhrasingMistake.LADDER_RUNG)
    ends = compiled(r"(<number>)\s*(<kyu>|<dan>)?").findall(ranks)
    _, last_unit = ends[-1]  # which also serves the 1 of "1-2k"
    found = [
        checked_rank(whole(number), bool(compiled("<dan>").match(unit or last_unit)), excerpt)
        for number, unit in ends
    ]
    return Rung(lowest=min(found), highest=max(found), rule=check_rule(query.rule, Query()))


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
