"""Text to a question about promotion, or to a ladder."""

from __future__ import annotations

import re
from functools import cache
from importlib import resources
from itertools import pairwise
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from core.mistakes import Mistake
from core.promotion.ladder import Ladder, Rung
from core.promotion.query import Query, check_rule
from grammar.promotion.assembly import assemble
from grammar.promotion.parts import Part, PartReader, PhrasingMistake
from grammar.promotion.words import NUMERAL, simplified, whole


@cache
def _parser(start: str) -> Lark:
    """One for each start, or the tokens of a ladder would be looked for in a question."""
    grammar = resources.files(__package__).joinpath("promotion.lark").read_text("utf-8")
    return Lark(grammar.replace("NUMERAL", NUMERAL), parser="lalr", start=start)


def _trees(text: str, start: str) -> list[Tree[Token]]:
    folded = simplified(text)
    try:
        return cast("list[Tree[Token]]", _parser(start).parse(folded).children)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise Mistake(
                PhrasingMistake.UNFINISHED, len(text), [text.rpartition(" ")[0]]
            ) from None
        position = error.pos_in_stream or 0
        word = re.compile(r"[a-z']+|[^\W0-9a-z]+|[0-9]+|.", re.DOTALL).match(folded, position)
        place = Part("", None, position, word.end() if word else position)
        raise PartReader(text).doubt(PhrasingMistake.UNEXPECTED, place, "") from None


def parse_promotion(text: str, earlier: Query | None = None) -> Query:
    reader = PartReader(text)
    return assemble(reader, [reader.read(tree) for tree in _trees(text, "question")], earlier)


def parse_ladder(text: str) -> Ladder:
    """Ranks, each followed by its rule: "1-2k 5of7; 3-5k 4of7"."""
    reader, trees = PartReader(text), _trees(text, "ladder")
    starts = [index for index, tree in enumerate(trees) if tree.data == "ranks"]
    rungs: list[Rung] = []
    for start, stop in pairwise([*starts, len(trees)]):
        token = cast("Token", trees[start].children[0])
        place = Part("", None, token.start_pos or 0, token.end_pos or 0)
        query = assemble(reader, [reader.read(tree) for tree in trees[start + 1 : stop]])
        if not query.rule or query != Query(rule=query.rule):
            raise reader.doubt(PhrasingMistake.LADDER_RUNG, place)
        ends = re.findall(rf"({NUMERAL})\s*([kd级段]?)", token)
        ranks = [reader.rank(whole(n), (unit or ends[-1][1]) in "d段", place) for n, unit in ends]
        rung = Rung(min(ranks), max(ranks), check_rule(query.rule, Query()))
        if any(rung.lowest <= other.highest and other.lowest <= rung.highest for other in rungs):
            raise reader.doubt(PhrasingMistake.LADDER_OVERLAP, place)
        rungs.append(rung)
    return tuple(sorted(rungs, key=lambda rung: -rung.highest))
