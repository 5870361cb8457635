"""A question about promotion, as it was asked."""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

from core.promotion.event import MAX_GAMES, PerGame, Record, RoundResult, Rule, Strength, Window
from core.promotion.outcomes import Outcome


@dataclass(frozen=True, slots=True, kw_only=True)
class Query:
    """`None` is whatever was not said."""

    rank: int | None = None
    goal: int | None = None  # the rank at the end of a climb
    rule: Rule | None = None
    windows: tuple[Window, ...] | None = None  # in place of a rule: any one, within `rounds`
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
    outcome: Outcome | None = None  # whose chance is asked for, beside that of moving up

    def said(self) -> dict[str, Any]:
        return {name: value for name in _FIELDS if (value := getattr(self, name)) is not None}

    @property
    def known_order(self) -> tuple[RoundResult, ...] | None:
        """As it was told, or as it must have been because all the games went the same way."""
        record = self.record or Record()
        if self.order is not None and Record().after(*self.order) == record:
            return self.order
        if record.games > MAX_GAMES:
            return None
        orders = ((result,) * record.games for result in RoundResult)
        return next((order for order in orders if Record().after(*order) == record), None)

    def without_asides(self) -> Query:
        """The event and the record, without what was asked in one message only."""
        return replace(
            self,
            suppose=None,
            asks_failing=None,
            asks_wait=None,
            failures=None,
            other_rule=None,
            pupils=None,
            outcome=None,
        )

    def updated(self, news: Query) -> Query:
        base = self.without_asides()
        if news.rule or news.windows or news.rank is not None:  # another event
            base = replace(base, rank=None, goal=None, rounds=None, record=None, order=None)
            base = replace(base, rule=None, windows=None, tiers=None, top=None)
        if news.record and news.record != self.record:
            base = replace(base, order=None)
        played = (news.record or Record()).games - (self.record or Record()).games
        if isinstance(self.strength, PerGame) and news.record and played > 0:
            base = replace(base, strength=PerGame(self.strength.ps[played:]))
        return replace(base, **news.said())

    def after(self, *results: RoundResult) -> Query:
        if not results:
            return self
        strength = self.strength
        if isinstance(strength, PerGame):
            strength = PerGame(strength.ps[len(results) :])
        order = self.known_order
        return replace(
            self,
            record=(self.record or Record()).after(*results),
            order=None if order is None else (*order, *results),
            strength=strength,
        )


_FIELDS = tuple(field.name for field in fields(Query))
