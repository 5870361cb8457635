"""A child who is followed from event to event."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from typing import Any, NamedTuple

from core.promotion.event import Form, Record
from core.promotion.ladder import HIGHEST_DAN, SHANGHAI, Ladder
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import Plan, plan
from core.promotion.query import Query

IDLE_SECONDS = 48 * 3600
MOST_EVENTS = 50
MOST_CARERS = 10
_MOST_UNDONE = 10
_WEIGHT_A_RANK_LOWER = 0.5


class RoomMistake(Enum):
    PERSON_IS_FULL = auto()
    CHAT_IS_FULL = auto()
    BOARD_IS_FULL = auto()


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """One child's part in one event."""

    query: Query
    updated: int
    own_ladder: Ladder | None = None  # so an event keeps its rule if the chat's ladder is changed
    is_over: bool = False
    ranks_gained: int = 0
    is_off_board: bool = False  # so the next report, which is a new attempt, brings it back

    @classmethod
    def of(cls, query: Query, own_ladder: Ladder | None, now: int) -> Attempt:
        """Raises `ImpossibleQuery`."""
        query = about_event(query)
        event = plan(query, own_ladder or SHANGHAI).event
        return cls(
            query=query,
            updated=now,
            own_ladder=own_ladder,
            is_over=event.is_over or not event.left,
            ranks_gained=event.ranks_gained,
        )

    @property
    def record(self) -> Record:
        return self.query.record or Record()

    def plan(self) -> Plan:
        return plan(self.query, self.own_ladder or SHANGHAI)

    def is_idle(self, now: int) -> bool:
        return now - self.updated >= IDLE_SECONDS


class Step(NamedTuple):
    """What it takes to undo one change."""

    before: Attempt
    began_event: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Child:
    key: str
    name: str
    owner: Person
    current: Attempt  # it stays so once decided, since children often play the remaining games
    earlier: tuple[Attempt, ...] = ()
    event_number: int = 0
    steps: tuple[Step, ...] = ()
    carers: tuple[Person, ...] = ()  # who may report, besides the owner
    applicants: tuple[Person, ...] = ()  # who have asked to
    is_pasted: bool = False
    last_press: str = ""  # so that a double tap counts once, whichever processes get it

    @property
    def rank(self) -> int | None:
        rank = self.current.query.rank
        return None if rank is None else min(rank + self.current.ranks_gained, HIGHEST_DAN)

    @property
    def history(self) -> tuple[Attempt, ...]:
        return (*self.earlier, self.current) if self.current.is_over else self.earlier

    @property
    def reports_before(self) -> list[Query]:
        """The current event as it stood before each change, the oldest first."""
        latest_first = takewhile(lambda step: not step.began_event, reversed(self.steps))
        return [step.before.query for step in latest_first][::-1]

    @property
    def next_event(self) -> Query:
        query = self.current.query
        if self.current.ranks_gained and query.rank is not None:
            return Query(rank=self.rank)
        return replace(query, record=None, order=None, strength=None)

    def is_reported_by(self, user: str) -> bool:
        return any(person.id == user for person in (self.owner, *self.carers))

    def is_between_events(self, now: int) -> bool:
        return self.current.is_over and self.current.is_idle(now)

    def continuing(self, attempt: Attempt) -> Child:
        if attempt.query == self.current.query:
            return replace(self, current=attempt)
        return self._after(attempt, began_event=False)

    def beginning(self, attempt: Attempt) -> Child:
        if not self.current.record.games:
            return self.continuing(attempt)
        return replace(
            self._after(attempt, began_event=True),
            earlier=(*self.earlier, self.current)[-MOST_EVENTS:],
            event_number=self.event_number + 1,
        )

    def in_event(self, event: Query, own_ladder: Ladder | None, now: int) -> Child:
        """With another rank or rule. That corrects an event under way, if its games fit."""
        current = self.current
        if current.record.games and not current.is_over and not current.is_idle(now):
            said = event.said()
            corrected = current.query.updated(event) if said.keys() - {"rank"} else current.query
            kept: dict[str, Any] = {
                "rank": self.rank,
                "record": current.record,
                "order": current.query.order,
            }
            with suppress(ImpossibleQuery):
                return self.continuing(
                    Attempt.of(replace(corrected, **kept | said), own_ladder, now)
                )
        if event.rank is None:
            event = replace(event, rank=self.rank)
        return self.beginning(Attempt(query=event, updated=now, own_ladder=own_ladder))

    def _after(self, attempt: Attempt, began_event: bool) -> Child:
        steps = (*self.steps, Step(self.current, began_event))
        return replace(self, current=attempt, steps=steps[-_MOST_UNDONE:])

    def undone(self) -> Child:
        if not self.steps:
            return self
        step = self.steps[-1]
        child = replace(self, current=step.before, steps=self.steps[:-1])
        if step.began_event:
            return replace(child, earlier=self.earlier[:-1], event_number=self.event_number - 1)
        return child

    def off_board(self) -> Child:
        return replace(self, current=replace(self.current, is_off_board=True))

    def without(self, user: str) -> Child:
        return replace(
            self,
            carers=tuple(person for person in self.carers if person.id != user),
            applicants=tuple(person for person in self.applicants if person.id != user),
        )

    def form(self) -> Form | None:
        """The finished events as games at today's rank. Each rank lower halves a game."""
        wins = losses = 0.0
        for attempt in self.history:
            weight = 1.0
            if self.rank is not None and attempt.query.rank is not None:
                weight = _WEIGHT_A_RANK_LOWER ** max(self.rank - attempt.query.rank, 0)
            wins += weight * attempt.record.wins
            losses += weight * attempt.record.losses
        return Form(wins, wins + losses) if wins + losses else None


def about_event(query: Query) -> Query:
    """Only the event, the child's strength and the games so far."""
    return replace(query.without_asides(), goal=None, tries=None, target=None, by_round=None)
