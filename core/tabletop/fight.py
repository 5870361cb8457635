"""The order of turns in a fight."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.budget import Budget
from core.dice.expression import Expression
from core.dice.reach import reach_of
from core.mistakes import Mistake

MAX_FIGHTERS = 50

# Gives two spellings of one name the same key.
NameKey = Callable[[str], str]


class FightMistake(Enum):
    NO_FIGHTERS = auto()
    TOO_MANY_FIGHTERS = auto()
    NO_EARLIER_TURN = auto()


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    total: int
    bonus: float  # breaks ties
    owner: str
    is_player: bool = False


def bonus_of(initiative: Expression, budget: Budget) -> float:
    """The least that the dice could have rolled."""
    least = reach_of(initiative, budget).low
    return least if math.isfinite(least) else 0.0


@dataclass(frozen=True, slots=True)
class Fight:
    fighters: tuple[Fighter, ...] = ()  # in the order of their turns
    round: int = 0  # 0 until the first turn
    turn: int = 0
    moves: int = 0  # rises whenever the turn passes, so that a button can name one turn

    @property
    def current(self) -> Fighter | None:
        return self.fighters[self.turn] if self.round and self.fighters else None

    def joined_by(self, newcomers: Sequence[Fighter], name_key: NameKey) -> Fight:
        """Joining again replaces a player's roll.

        Several that come together are numbered, and so is one whose name is taken.
        """
        fight = self
        for newcomer in newcomers:
            for fighter in fight.fighters:
                if newcomer.is_player and fighter.is_player and fighter.owner == newcomer.owner:
                    fight = fight.without(fighter)
            if len(fight.fighters) >= MAX_FIGHTERS:
                raise Mistake(FightMistake.TOO_MANY_FIGHTERS, limit=MAX_FIGHTERS)
            name = fight._free_name(newcomer.name, len(newcomers) > 1, name_key)
            fight = fight._with(replace(newcomer, name=name))
        return fight

    def without(self, fighter: Fighter) -> Fight:
        """Removing whoever has the turn passes it on."""
        place = self.fighters.index(fighter)
        fight = self.next_turn() if fighter == self.current else self
        fighters = self.fighters[:place] + self.fighters[place + 1 :]
        if not fighters:
            return fight.ended()
        turn = fight.turn - 1 if place < fight.turn else fight.turn
        return replace(fight, fighters=fighters, turn=turn)

    def without_owner(self, owner: str) -> Fight:
        fight = self
        for fighter in self.fighters:
            if fighter.owner == owner:
                fight = fight.without(fighter)
        return fight

    def next_turn(self) -> Fight:
        self.require_fighters()
        return self._after_turns(self._turns_taken + 1 if self.round else 0)

    def previous_turn(self) -> Fight:
        self.require_fighters()
        if self._turns_taken <= 0:
            raise Mistake(FightMistake.NO_EARLIER_TURN)
        return self._after_turns(self._turns_taken - 1)

    def ended(self) -> Fight:
        return Fight(moves=self.moves + 1)

    def require_fighters(self) -> None:
        if not self.fighters:
            raise Mistake(FightMistake.NO_FIGHTERS)

    @property
    def _turns_taken(self) -> int:
        return (self.round - 1) * len(self.fighters) + self.turn

    def _after_turns(self, taken: int) -> Fight:
        rounds_over, turn = divmod(taken, len(self.fighters))
        return replace(self, round=rounds_over + 1, turn=turn, moves=self.moves + 1)

    def _free_name(self, name: str, always_numbered: bool, name_key: NameKey) -> str:
        taken = {name_key(fighter.name) for fighter in self.fighters}
        if not always_numbered and name_key(name) not in taken:
            return name
        numbered = (f"{name} {number}" for number in itertools.count(1 if always_numbered else 2))
        return next(candidate for candidate in numbered if name_key(candidate) not in taken)

    def _with(self, newcomer: Fighter) -> Fight:
        """On equal totals the higher bonus goes first, and then whoever joined first."""
        rank = newcomer.total, newcomer.bonus
        place = sum((fighter.total, fighter.bonus) >= rank for fighter in self.fighters)
        fighters = (*self.fighters[:place], newcomer, *self.fighters[place:])
        turn = self.turn + 1 if self.current and place <= self.turn else self.turn
        return replace(self, fighters=fighters, turn=turn)
