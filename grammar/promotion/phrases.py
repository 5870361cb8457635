"""What one phrase of a question can say, taken by itself."""

from __future__ import annotations

from dataclasses import dataclass

from core.promotion.event import RoundResult
from core.promotion.query import Query
from grammar.promotion.mistakes import Excerpt


@dataclass(frozen=True, slots=True)
class Phrase:
    excerpt: Excerpt


@dataclass(frozen=True, slots=True)
class Statement(Phrase):
    """Means the same whatever stands beside it, as "tries 3" does."""

    query: Query


@dataclass(frozen=True, slots=True)
class GameCount(Phrase):
    """The length of the event, or the games played so far."""

    games: int


@dataclass(frozen=True, slots=True)
class WinCount(Phrase):
    """The wins that are needed, or those so far."""

    halves: int


@dataclass(frozen=True, slots=True)
class LossCount(Phrase):
    losses: int


@dataclass(frozen=True, slots=True)
class DrawCount(Phrase):
    draws: int


@dataclass(frozen=True, slots=True)
class ResultRun(Phrase):
    """Games one by one, as in "WWL" and "bye"."""

    results: tuple[RoundResult, ...]


@dataclass(frozen=True, slots=True)
class SoughtRank(Phrase):
    rank: int
    ends_a_climb: bool  # "to 4k", rather than "trying for 4k"


@dataclass(frozen=True, slots=True)
class WinRate(Phrase):
    """For every game, or for one game if there are several."""

    p: float


@dataclass(frozen=True, slots=True)
class BareNumber(Phrase):
    number: int


ResultCount = WinCount | LossCount | DrawCount
