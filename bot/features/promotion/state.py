"""What an answer's buttons remember."""

from __future__ import annotations

from dataclasses import dataclass

from bot.features.promotion import upgrades
from bot.storage.formats import StoredFormat
from core.promotion.event import RoundResult
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.planning import Plan, plan
from core.promotion.query import Query


@dataclass(frozen=True, slots=True, kw_only=True)
class PromotionState:
    query: Query  # as it was asked
    name: str  # of whoever asked
    # The chat's, if the question needed it. So an event keeps its rule if the ladder is changed.
    own_ladder: Ladder | None = None
    results: tuple[RoundResult, ...] = ()  # pressed since, and so open to Undo
    # A typed follow-up gives the record one more message. These are the versions on the older ones.
    older_cards: tuple[int, ...] = ()

    @property
    def current_query(self) -> Query:
        return self.query.after(*self.results)

    def current_plan(self) -> Plan:
        return plan(self.current_query, self.own_ladder or SHANGHAI)


STATE_FORMAT = StoredFormat("promotion", PromotionState, (upgrades.state_from_text,))
