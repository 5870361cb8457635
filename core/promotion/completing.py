"""How much of a question can stand, and what would make it whole."""

from __future__ import annotations

from dataclasses import replace
from enum import Enum

from core.promotion.event import PerGame, Record, RoundResult, Rule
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
    PlanMistake.WHICH_ORDER,
)


def can_be_answered(query: Query, ladder: Ladder) -> bool:
    try:
        plan(query, ladder)
    except ImpossibleQuery:
        return False
    return True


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
    if missing is PlanMistake.WHICH_ORDER:
        return with_next_in_order(query, *games_without_order(query))
    if missing in (PlanMistake.NO_ROUNDS, PlanMistake.WITHIN_HOW_MANY):
        return replace(query, rounds=likely_length(query))
    if likely_length(query) == USUAL_RULE.games:
        return replace(query, rule=USUAL_RULE)
    return replace(query, rule=Rule.majority_of(likely_length(query)))


def games_without_order(query: Query) -> list[RoundResult]:
    """The record's games that come after those in `order`, while that is being asked for."""
    record = query.record or Record()
    told = Record().after(*(query.order or ()))
    counts = {
        RoundResult.WIN: record.wins - told.wins,
        RoundResult.LOSS: record.losses - told.losses,
        RoundResult.BYE: record.byes - told.byes,
    }
    return [result for result, count in counts.items() for _ in range(count)]


def with_next_in_order(query: Query, *results: RoundResult) -> Query:
    """Once all the games that remain went the same way, the order is whole."""
    query = replace(query, order=(*(query.order or ()), *results))
    rest = games_without_order(query)
    return with_next_in_order(query, *rest) if len(set(rest)) == 1 else query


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
