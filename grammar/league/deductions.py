"""Read a clause about points that are taken away or given."""

from __future__ import annotations

from core.league.statements import TypedDeduction
from grammar.league.fan_words import of_kind
from grammar.league.sayings import NOBODY, Clause, Saying, rule_for, with_misspelt_name
from grammar.league.supposed_words import SUBJECTS, figure_in

_MOST_FROM_A_GAME = 3  # so "Reds lose 3 points" may be a defeat


def read_deduction(saying: Saying) -> Clause | None:
    words = with_misspelt_name(saying.without("MORE", "BOTH", "EACH", "ALL", "BY"))
    rule = rule_for("deduction", words)
    if not rule or of_kind(words, "VENUE", "COMMA"):
        return None
    points = next(map(figure_in, of_kind(words, "COUNT", "NEGATIVE")), 0)
    if rule == "lost":
        (verb,) = of_kind(words, "OUTCOME", "STANDING")
        if verb.meaning != "loss" or not verb.text.isascii() or points <= _MOST_FROM_A_GAME:
            return None
    is_given = rule in ("bonus", "back")
    statement = TypedDeduction(NOBODY, -points if is_given else points, is_undone=rule == "back")
    return Clause(saying, of_kind(words, *SUBJECTS), statement)
