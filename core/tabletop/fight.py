"""The order of turns in a fight."""

from __future__ import annotations

from dataclasses import dataclass, replace

MAX_FIGHTERS = 50


@dataclass(frozen=True, slots=True)
class Fighter:
    name: str
    total: int
    bonus: float  # the least that they could have rolled, which breaks ties
    owner: str
    is_player: bool = False


@dataclass(frozen=True, slots=True)
class Fight:
    fighters: tuple[Fighter, ...] = ()  # in the order of their turns
    round: int = 0  # 0 until the first turn
    turn: int = 0
    moves: int = 0  # rises whenever the turn passes, so that a button can name one turn

    @property
    def current(self) -> Fighter | None:
        return self.fighters[self.turn] if self.round and self.fighters else None

    def joined(self, fighter: Fighter) -> Fight:
        """On equal totals the higher bonus goes first, and then whoever joined first."""
        place = sum(
            (each.total, each.bonus) >= (fighter.total, fighter.bonus) for each in self.fighters
        )
        fighters = (*self.fighters[:place], fighter, *self.fighters[place:])
        return replace(
            self,
            fighters=fighters,
            turn=self.turn + (self.current is not None and place <= self.turn),
        )

    def without(self, fighter: Fighter) -> Fight:
        """Removing whoever has the turn passes it on."""
        place = self.fighters.index(fighter)
        fight = self.advanced() if fighter == self.current else self
        fighters = self.fighters[:place] + self.fighters[place + 1 :]
        if not fighters:
            return Fight(moves=fight.moves + 1)
        return replace(fight, fighters=fighters, turn=fight.turn - (place < fight.turn))

    def advanced(self, by: int = 1) -> Fight:
        size = len(self.fighters)
        taken = max((self.round - 1) * size + self.turn + by, 0) if self.round else 0
        return replace(self, round=taken // size + 1, turn=taken % size, moves=self.moves + 1)
