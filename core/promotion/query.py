"""A question about promotion, as it was asked."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

from core.promotion.event import PerGame, Record, RoundResult, Rule, Strength


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """`None` is whatever was not said."""

    rank: int | None = None
    goal: int | None = None  # the rank at the end of a climb
    rule: Rule | None = None
    rounds: int | None = None
    record: Record | None = None
    strength: Strength | None = None
    draw: float | None = None  # the share of games that are drawn
    tries: int | None = None
    target: float | None = None  # the chance that is wanted
    by_round: bool | None = None
    players: int | None = None
    swiss: bool | None = None
    spread: float | None = None
    top: int | float | None = None  # a number of places, or a share of the field

    def said(self) -> dict[str, Any]:
        return {name: value for name in _FIELDS if (value := getattr(self, name)) is not None}

    def updated(self, news: Query) -> Query:
        base = self
        if news.rule or news.rank is not None:  # another event
            base = replace(
                self, rank=None, goal=None, rule=None, rounds=None, record=None, top=None
            )
        played = (news.record or Record()).games - (self.record or Record()).games
        if isinstance(self.strength, PerGame) and news.record and played > 0:
            base = replace(base, strength=PerGame(self.strength.ps[played:]))
        return replace(base, **news.said())

    def after(self, *results: RoundResult) -> Query:
        if not results:
            return self
        return self.updated(Query(record=(self.record or Record()).after(*results)))


_FIELDS = tuple(field.name for field in fields(Query))
