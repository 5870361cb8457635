"""What it takes to declare a game's roll."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.dice.expression import Dice, Expression

Arguments = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    low: int
    high: int
    default: int | None = None  # None: it must be given, unless it is `optional`
    words: tuple[str, ...] = ()  # what introduces it. None: a bare number, or "+" for a signed one
    alone: int | None = None  # what the word means without a number
    optional: bool = False


@dataclass(frozen=True, slots=True)
class Tally:
    """Plain dice, read as how many of them show each set of faces."""

    dice: Dice
    sets: tuple[range, ...]


Part = Expression | Tally


@dataclass(frozen=True, slots=True)
class Game:
    """`judge` gets the arguments, then each part's total or tallies. It returns the total to show
    and a test for each outcome, of which the first that holds wins.

    It is called with integers for a roll and with arrays for the odds, so the two cannot differ.
    """

    name: str
    example: str
    parameters: tuple[Parameter, ...]
    parts: Callable[[Arguments], Sequence[Part]]
    judge: Callable[..., tuple[Any, Mapping[str, Any]]]
    aliases: tuple[str, ...] = ()
    deals_damage: bool = False  # on the outcomes "hit", "critical" and "unless_blocked"


@dataclass(frozen=True, slots=True)
class Play:
    """A game's roll as it was asked for."""

    game: str
    arguments: tuple[tuple[str, int], ...]
    mechanics: str
    damage: Expression | None = None
    repeats: int = 1
    label: str | None = None

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        return repeats + self.mechanics + (f" # {self.label}" if self.label else "")
