"""An event as one child meets it. Scores are in half points, so that a draw is a whole number."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from itertools import accumulate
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

    @property
    def is_streak(self) -> bool:
        return self.wins == self.games

    def is_reached_in(self, order: Sequence[RoundResult]) -> bool:
        wins = [0] * self.games + list(accumulate(int(result in WINS) for result in order))
        ends = zip(wins, wins[self.games :], strict=False)
        return any(after - before >= self.wins for before, after in ends)


class RoundResult(StrEnum):
    WIN = "w"
    LOSS = "l"
    DRAW = "d"
    BYE = "b"


WINS = (RoundResult.WIN, RoundResult.BYE)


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

    def count(self, result: RoundResult) -> int:
        """As the games are scored, so that the wins include the byes."""
        if result in WINS:
            return self.wins + self.byes
        return self.losses if result is RoundResult.LOSS else self.draws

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

    # Whole as they are typed, but not where older games count for less.
    wins: int | float
    games: int | float

    @property
    def typical(self) -> float:
        """The mean strength, where any was as likely as another before these games."""
        return (self.wins + 1) / (self.games + 2)

    def in_whole_games(self) -> Form:
        games = max(int(self.games + 0.5), 1)
        return Form(int(games * self.wins / self.games + 0.5), games)


Strength = Steady | Rated | PerGame | Form
EVEN = Steady(0.5)


@dataclass(frozen=True, slots=True)
class Event:
    """With `windows` or a `share`, the rule gives only the number of games."""

    rule: Rule
    record: Record = field(default_factory=Record)
    strength: Strength = EVEN  # the share won of the games that are not drawn
    draw: float = 0.0
    tries: int = 1
    windows: tuple[Window, ...] = ()  # any one of them passes
    tiers: tuple[int, ...] = ()  # the wins for one rank, for two, and so on
    share: Fraction | None = None  # of the field that goes up, where it is by the final place
    order: tuple[RoundResult, ...] | None = None  # of the record, where it matters and is known

    @property
    def by_place(self) -> bool:
        return self.share is not None

    @property
    def has_plain_rule(self) -> bool:
        """Whether `rule` is all there is to it."""
        return not (self.windows or self.tiers or self.by_place)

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
        if self.windows:
            return any(window.is_reached_in(self.order or ()) for window in self.windows)
        return self.needed <= 0 and not self.by_place

    @property
    def ranks_gained(self) -> int:
        if self.tiers:
            return sum(2 * wins <= self.record.halves for wins in self.tiers)
        return 1 if self.passed else 0

    @property
    def wins_in_a_row_needed(self) -> int:
        """The quickest way to reach a window, whether or not so many games are left."""
        latest = (self.order or ())[-max(window.games for window in self.windows) :]
        wins = 0
        while not any(window.is_reached_in(latest) for window in self.windows):
            latest += (RoundResult.WIN,)
            wins += 1
        return wins

    @property
    def is_over(self) -> bool:
        """Whether the outcome is known. By place it never is, as only the standings tell."""
        if self.by_place:
            return False
        if self.tiers:
            return all(self.at_tier(wins).is_over for wins in self.tiers)
        if self.windows:
            return self.passed or self.wins_in_a_row_needed > self.left
        return self.passed or self.spare < 0

    @property
    def is_settled(self) -> bool:
        """Over, with no later try that could still matter."""
        return self.is_over and (self.passed or self.tries == 1)

    @property
    def can_advance(self) -> bool:
        """Figures for this event's games say nothing about later tries once one is used up."""
        if self.is_over or not self.left:
            return False
        return self.tries == 1 or not isinstance(self.strength, PerGame)

    def at_tier(self, wins: int) -> Event:
        """This event alone, as if it took so many wins."""
        return replace(self, rule=Rule(2 * wins, self.rule.games), tiers=(), tries=1)

    def afresh(self) -> Event:
        return replace(self, record=Record(), order=None if self.order is None else ())

    def after(self, *results: RoundResult) -> Event:
        strength = self.strength
        if isinstance(strength, PerGame):
            strength = PerGame(strength.ps[len(results) :])
        order = None if self.order is None else (*self.order, *results)
        return replace(self, record=self.record.after(*results), strength=strength, order=order)
