"""What a message about a child does to that child's events."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto

from core.promotion.children import Attempt, Child, about_event
from core.promotion.event import Record, RoundResult
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import plan
from core.promotion.query import Query


class Belongs(Enum):
    """The event that a message is about."""

    CURRENT = auto()
    NEW = auto()


@dataclass(frozen=True, slots=True)
class Report:
    """One message, read on top of each of the two events that it may be about."""

    child: Child
    on_current: Query
    on_next: Query
    chat_ladder: Ladder | None
    now: int

    @property
    def tells_games(self) -> bool:
        return self.on_next.record is not None

    @property
    def doubtful_game(self) -> RoundResult | None:
        """One game that was read as the whole record, as it is after a rule, but may be the next."""
        told = self.on_next.order or ()
        is_whole_record = self.on_current.record == self.on_next.record
        if len(told) == 1 and is_whole_record and self.child.current.record.games:
            return told[0]
        return None

    def belongs(self) -> Belongs | None:
        """None if only the sender can tell."""
        current = self.child.current
        if self.child.is_between_events(self.now):
            return Belongs.NEW
        if not self.tells_games or not current.record.games:
            return Belongs.CURRENT
        if current.is_idle(self.now) or (current.is_over and not self._plays_on()):
            return None
        return Belongs.CURRENT

    def _plays_on(self) -> bool:
        """Whether these are the games that were left when the event was decided."""
        before = self.child.current.record
        after = self.on_current.record or Record()
        has_grown = after.wins >= before.wins and after.losses >= before.losses
        return has_grown and self._is_same_event(self.question(Belongs.CURRENT))

    def question(self, belongs: Belongs) -> Query:
        """Naming a rule takes away neither the child's rank nor the games played."""
        if belongs is Belongs.NEW:
            return _with_rank(self.on_next, self.child.rank)
        known = self.child.current.query
        query = _with_rank(self.on_current, known.rank)
        if query.goal is not None and not self.tells_games:
            rank = query.rank if self.child.rank is None else self.child.rank
            return replace(query, rank=rank, record=None, order=None)
        if not self.tells_games and query.rank == known.rank and self._is_as_long(query):
            return replace(query, record=known.record, order=known.order)
        return query

    def _is_as_long(self, query: Query) -> bool:
        """The games played say nothing about an event of another length, such as the rest of this."""
        current = self.child.current
        try:
            games = plan(query, current.own_ladder or SHANGHAI).event.rule.games
            return games == current.plan().event.rule.games
        except ImpossibleQuery:
            return True

    def ladder(self, belongs: Belongs) -> Ladder | None:
        current = self.child.current
        is_under_way = belongs is Belongs.CURRENT and current.record.games
        return current.own_ladder if is_under_way else self.chat_ladder

    def is_news(self, belongs: Belongs) -> bool:
        """Whether it is to be stored. A question changes neither a record nor a rank."""
        if self.tells_games:
            return True
        query = self.question(belongs)
        if query.goal is not None:
            return False
        if belongs is Belongs.NEW or not self.child.current.record.games:
            return self.child.rank in (None, query.rank)
        return about_event(query) != self.child.current.query and self._is_same_event(query)

    def applied(self, belongs: Belongs) -> Child:
        """Raises `ImpossibleQuery`."""
        attempt = Attempt.of(self.question(belongs), self.ladder(belongs), self.now)
        if belongs is Belongs.NEW or attempt.query.record is None:  # so no games are dropped
            return self.child.beginning(attempt)
        if not self.tells_games and attempt.record.games:  # only a result ends a spell of idleness
            attempt = replace(attempt, updated=self.child.current.updated)
        return self.child.continuing(attempt)

    def _is_same_event(self, query: Query) -> bool:
        return is_same_event(query, self.child.current.query, self.child.current.own_ladder)


def is_same_event(first: Query, second: Query, own_ladder: Ladder | None) -> bool:
    """A rule that is spelled out is the same as the one that the ladder gives."""

    def terms(query: Query) -> tuple[object, ...]:
        event = plan(query, own_ladder or SHANGHAI).event
        return query.rank, query.goal, event.rule, event.windows, event.tiers, event.share

    try:
        return terms(first) == terms(second)
    except ImpossibleQuery:
        return False


def _with_rank(query: Query, rank: int | None) -> Query:
    return replace(query, rank=rank) if query.rank is None else query
