"""A question about promotion, as it was asked."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

from core.promotion.event import PerGame, Record, RoundResult, Rule, Strength, Window


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """`None` is whatever was not said."""

    rank: int | None = None
    goal: int | None = None  # the rank at the end of a climb
    rule: Rule | None = None
    windows: tuple[Window, ...] | None = (
        None  # in place of a rule: any one of them, within `rounds`
    )
    tiers: tuple[int, ...] | None = None  # rising numbers of wins, of which the rule's is the first
    rounds: int | None = None
    record: Record | None = None
    order: tuple[RoundResult, ...] | None = None  # the record's games one by one, if that is known
    suppose: tuple[RoundResult, ...] | None = None  # a what-if about the next games
    strength: Strength | None = None
    draw: float | None = None  # the share of games that are drawn
    tries: int | None = None
    target: float | None = None  # the chance that is wanted
    by_round: bool | None = None
    players: int | None = None
    swiss: bool | None = None
    spread: float | None = None
    top: int | float | None = None  # a number of places, or a share of the field
    asks_failing: bool | None = None  # the chance of not moving up
    asks_wait: bool | None = None  # how many events it usually takes
    failures: int | None = None  # whether so many failed events are normal
    other_rule: Rule | None = None  # which of the two is easier
    pupils: int | None = None  # how many of so many will pass, each against other opponents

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
