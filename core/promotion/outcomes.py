"""A question about how some games will go, such as exactly five wins or the first three."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import assert_never

from core.promotion.event import Event, PerGame, Record, RoundResult


class Bound(StrEnum):
    EXACTLY = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


class Among(StrEnum):
    """Which games are meant. All but the first two come with a number."""

    WHOLE = auto()
    LEFT = auto()
    FIRST = auto()
    NEXT = auto()
    LAST = auto()
    ROUND = auto()
    SOME = auto()  # the whole event if it has so many, and otherwise the next


@dataclass(frozen=True, slots=True)
class Outcome:
    result: RoundResult  # a win or a loss
    count: int | None  # None for every one of the games
    bound: Bound = Bound.AT_LEAST
    among: Among = Among.WHOLE
    number: int = 0


@dataclass(frozen=True, slots=True)
class PlacedOutcome:
    """An outcome in one event."""

    result: RoundResult
    count: int
    bound: Bound
    rounds: range  # counted from 1
    so_far: int  # of that result, in those of the rounds that have been played

    def holds_with(self, further: int) -> bool:
        total = self.so_far + further
        if self.bound is Bound.EXACTLY:
            return total == self.count
        return total >= self.count if self.bound is Bound.AT_LEAST else total <= self.count


def placed(
    outcome: Outcome, event: Event, order: tuple[RoundResult, ...] | None
) -> PlacedOutcome | None:
    """None if the event lacks those games, or it is not known how they went or how hard they are."""
    rounds = _rounds(outcome, event)
    played = event.record.games
    if not rounds or rounds.start < 1 or rounds[-1] > event.rule.games:
        return None
    if isinstance(event.strength, PerGame) and len(event.strength.ps) < rounds[-1] - played:
        return None
    if rounds.start > played:
        record = Record()
    elif rounds.start == 1 and rounds[-1] >= played:
        record = event.record
    elif order:
        record = Record().after(*order[rounds.start - 1 : rounds[-1]])
    else:
        return None
    count = len(rounds) if outcome.count is None else outcome.count
    return PlacedOutcome(outcome.result, count, outcome.bound, rounds, record.count(outcome.result))


def _rounds(outcome: Outcome, event: Event) -> range:
    games, number = event.rule.games, outcome.number
    upcoming = event.record.games + 1
    match outcome.among:
        case Among.WHOLE:
            return range(1, games + 1)
        case Among.LEFT:
            return range(upcoming, games + 1)
        case Among.FIRST:
            return range(1, number + 1)
        case Among.LAST:
            return range(games - number + 1, games + 1)
        case Among.ROUND:
            return range(number, number + 1)
        case Among.NEXT | Among.SOME:
            is_whole = outcome.among is Among.SOME and number == games
            return range(1, games + 1) if is_whole else range(upcoming, upcoming + number)
        case _:
            assert_never(outcome.among)
