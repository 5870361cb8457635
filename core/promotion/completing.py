"""How much of a question can stand, and what would make it whole."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum

from core.promotion.event import PerGame, Record, Rule
from core.promotion.ladder import Ladder
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.planning import plan
from core.promotion.query import Query
from core.promotion.rules import USUAL_PLAYERS, USUAL_RULE

MISSING = (
    PlanMistake.NO_RULE,
    PlanMistake.NOT_ON_LADDER,
    PlanMistake.NO_ROUNDS,
    PlanMistake.WITHIN_HOW_MANY,
    PlanMistake.NO_PLAYERS,
)


def can_work(query: Query, ladder: Ladder) -> bool:
    """Now, or once what is missing has been given."""
    return completed(query, ladder) is not None


def completed(query: Query, ladder: Ladder) -> Query | None:
    """With something usual for all that is missing, which may be hiding other mistakes."""
    for _ in MISSING:
        try:
            return plan(query, ladder).query
        except ImpossibleQuery as mistake:
            if mistake.kind not in MISSING:
                return None
            query = _filled_in(query, mistake.kind)
    return None


def _filled_in(query: Query, missing: Enum) -> Query:
    if missing is PlanMistake.NO_PLAYERS:
        return replace(query, players=enough_players(query))
    if missing in (PlanMistake.NO_ROUNDS, PlanMistake.WITHIN_HOW_MANY):
        return replace(query, rounds=likely_length(query))
    if likely_length(query) == USUAL_RULE.games:
        return replace(query, rule=USUAL_RULE)
    return replace(query, rule=Rule.majority_of(likely_length(query)))


def enough_players(query: Query) -> int:
    return max(USUAL_PLAYERS, 2 * int(query.top or 0))


def likely_length(query: Query) -> int:
    played = (query.record or Record()).games
    if query.rounds is not None:
        return query.rounds
    if isinstance(query.strength, PerGame):
        return played + len(query.strength.ps)
    spans = [window.games for window in query.windows or ()]
    return max(USUAL_RULE.games, played + len(query.suppose or ()), *spans)


def possible_part(query: Query, ladder: Ladder) -> Query:
    """As much as can stand together, and of that first what says which event it is."""
    if can_work(query, ladder):
        return query
    said = query.said()
    kept = Query()
    for name in dict.fromkeys(("rule", "top", *said)):
        more = replace(kept, **{name: said.get(name)})
        if can_work(more, ladder):
            kept = more
    return kept if kept.record else replace(kept, order=None)
