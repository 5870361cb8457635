"""Text to a ladder."""

from __future__ import annotations

from core.mistakes import Mistake
from core.promotion.ladder import HIGHEST_DAN, LOWEST_KYU, Ladder, Rung, kyu
from core.promotion.query import Query
from core.promotion.rules import rung_rule
from grammar.promotion.mistakes import Excerpt, PhrasingMistake
from grammar.promotion.parser import parse_promotion
from grammar.promotion.words import compiled
from grammar.vocabulary.numbers import whole
from grammar.vocabulary.patterns import normalised

_RANKS = (
    r"(?<![0-9])<number>\s*(?:<kyu>|<dan>)?\s*(?:(?:[-~]|<to>)\s*<number>\s*)?(?:<kyu>|<dan>)<end>"
)
_BETWEEN_RUNGS = " \n;,.。"


def parse_ladder(text: str) -> Ladder:
    """Ranks, each followed by its rule: "1-2k 5of7; 3-5k 4of7". A word such as "reset" gives none."""
    folded = normalised(text)
    if compiled("<reset>").fullmatch(folded):
        return ()
    found = compiled(f"<ranks_gained>|({_RANKS})").finditer(folded)
    all_ranks = [Excerpt(text, *ranks.span()) for ranks in found if ranks[1]]
    starts = [ranks.start for ranks in all_ranks] + [len(text)]
    _check_opening(Excerpt(text, 0, starts[0]), has_ranks=bool(all_ranks))
    rungs: list[Rung] = []
    for ranks, stop in zip(all_ranks, starts[1:], strict=True):
        rung = _rung(ranks, Excerpt(text, ranks.stop, stop))
        if any(rung.lowest <= other.highest and other.lowest <= rung.highest for other in rungs):
            raise ranks.mistake(PhrasingMistake.LADDER_OVERLAP)
        rungs.append(rung)
    return tuple(sorted(rungs, key=lambda rung: -rung.highest))


def _check_opening(opening: Excerpt, has_ranks: bool) -> None:
    """Words may come before the first ranks, but a number there would be lost."""
    if not has_ranks or compiled("<number>").search(normalised(opening.text)):
        found = opening.text.strip()
        raise Mistake(PhrasingMistake.UNEXPECTED, 0, (), found=found)


def _rung(ranks: Excerpt, rule_text: Excerpt) -> Rung:
    rule = rung_rule(_query(rule_text))
    if rule is None:
        raise ranks.mistake(PhrasingMistake.LADDER_RUNG)
    ends = compiled(r"(<number>)\s*(<kyu>|<dan>)?").findall(normalised(ranks.text))
    _, last_unit = ends[-1]  # which also serves the 1 of "1-2k"
    found = [_rank(whole(number), unit or last_unit, ranks) for number, unit in ends]
    return Rung(lowest=min(found), highest=max(found), rule=rule)


def _query(rule_text: Excerpt) -> Query:
    if not normalised(rule_text.text).strip(_BETWEEN_RUNGS):
        return Query()
    try:
        return parse_promotion(rule_text.text)
    except Mistake as mistake:
        position = None if mistake.position is None else rule_text.start + mistake.position
        raise Mistake(mistake.kind, position, (), **mistake.values) from None


def _rank(number: int, unit: str, ranks: Excerpt) -> int:
    is_dan = compiled("<dan>").match(unit)
    if not 1 <= number <= (HIGHEST_DAN if is_dan else LOWEST_KYU):
        raise ranks.mistake(PhrasingMistake.NO_SUCH_RANK)
    return number if is_dan else kyu(number)
