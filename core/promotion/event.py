"""An event as one child meets it. Scores are in half points, so that a draw is a whole number."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

MAX_GAMES = 1_000
GOR_CEILING = 3300

RatingSystem = Literal["elo", "gor"]


@dataclass(frozen=True, slots=True)
class Rule:
    """What it takes to pass: so many half points in so many games."""

    halves: int
    games: int

    @classmethod
    def majority_of(cls, games: int) -> Rule:
        return cls(halves=2 * (games // 2 + 1), games=games)

    @property
    def points(self) -> float:
        return self.halves / 2


@dataclass(frozen=True, slots=True)
class Window:
    """So many wins among the latest `games`, or among fewer at the start. A streak needs them all."""

    wins: int
    games: int


class RoundResult(StrEnum):
    WIN = "w"
    LOSS = "l"
    DRAW = "d"
    BYE = "b"


@dataclass(frozen=True, slots=True)
class Record:
    wins: int = 0
    losses: int = 0
    draws: int = 0
    byes: int = 0  # they score as wins, but say nothing about strength

    @property
    def games(self) -> int:
        return self.wins + self.losses + self.draws + self.byes

    @property
    def halves(self) -> int:
        return 2 * (self.wins + self.byes) + self.draws

    def after(self, *results: RoundResult) -> Record:
        return Record(
            wins=self.wins + results.count(RoundResult.WIN),
            losses=self.losses + results.count(RoundResult.LOSS),
            draws=self.draws + results.count(RoundResult.DRAW),
            byes=self.byes + results.count(RoundResult.BYE),
        )


@dataclass(frozen=True, slots=True)
class Steady:
    p: float


@dataclass(frozen=True, slots=True)
class Rated:
    system: RatingSystem
    own: float
    other: float

    @property
    def p(self) -> float:
        if self.system == "gor":
            return 1 / (1 + ((GOR_CEILING - self.own) / (GOR_CEILING - self.other)) ** 7)
        return float(1 / (1 + 10 ** ((self.other - self.own) / 400)))


@dataclass(frozen=True, slots=True)
class PerGame:
    ps: tuple[float, ...]  # one for each game left


@dataclass(frozen=True, slots=True)
class Form:
    """Recent results, which are evidence of the strength rather than the strength itself."""

    wins: int
    games: int


Strength = Steady | Rated | PerGame | Form
EVEN = Steady(0.5)


@dataclass(frozen=True, slots=True)
class Event:
    rule: Rule
    record: Record = field(default_factory=Record)
    strength: Strength = EVEN  # the share won of the games that are not drawn
    draw: float = 0.0
    tries: int = 1

    @property
    def left(self) -> int:
        return self.rule.games - self.record.games

    @property
    def needed(self) -> int:
        return self.rule.halves - self.record.halves

    @property
    def spare(self) -> int:
        """The half points that can still be dropped."""
        return 2 * self.left - self.needed

    @property
    def allows_draws(self) -> bool:
        return self.draw > 0

    @property
    def passed(self) -> bool:
        return self.needed <= 0

    @property
    def is_over(self) -> bool:
        return self.passed or self.spare < 0

    @property
    def is_settled(self) -> bool:
        """Over, with no later try that could still matter."""
        return self.passed or (self.is_over and self.tries == 1)

    @property
    def can_advance(self) -> bool:
        """Figures for this event's games say nothing about later tries once one is used up."""
        if self.is_over:
            return False
        return self.tries == 1 or not isinstance(self.strength, PerGame)

    def after(self, *results: RoundResult) -> Event:
        strength = self.strength
        if isinstance(strength, PerGame):
            strength = PerGame(strength.ps[len(results) :])
        return replace(self, record=self.record.after(*results), strength=strength)
