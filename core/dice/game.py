"""What it takes to declare a game. The games themselves are in `core.games`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property
from typing import assert_never

from core.dice.expression import Chain, Dice, Expression, Number
from core.dice.modifiers import Modifier
from core.dice.procedure import Procedure


class Written(Enum):
    """How a parameter is typed."""

    BARE = auto()  # as in "coc 45"
    SIGNED = auto()  # as in "pbta +1". Several add up
    AS_DIE = auto()  # as in "sw d8"
    AFTER_NAME = auto()  # as in "hunger 2"


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    written: Written
    low: int
    high: int
    _: KW_ONLY
    default: int | None = None  # None: it must be given, unless it is `optional`
    optional: bool = False
    aliases: tuple[str, ...] = ()
    alone: int | None = None  # what its name means without a number

    def spelled(self, value: int) -> str:
        match self.written:
            case Written.BARE:
                return str(value)
            case Written.SIGNED:
                return f"{value:+}"
            case Written.AS_DIE:
                return f"d{value}"
            case Written.AFTER_NAME:
                return self.name if value == self.alone else f"{self.name} {value}"
            case _:
                assert_never(self.written)


MODIFIER = Parameter("modifier", Written.SIGNED, -100, 100, default=0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    """Its title, its rules and the meanings of its examples are messages for its help page."""

    name: str
    aliases: tuple[str, ...] = ()
    title: str
    rules: str
    examples: dict[str, str]  # between them they have every outcome
    parameters: tuple[Parameter, ...] = ()
    takes_damage: bool = False  # as in "dmg 2d6+4"
    # Called with each parameter by its name, and with `damage` if any was given. It has to be a
    # named function, so that it can be sent to a worker.
    procedure: Callable[..., Procedure]

    @property
    def example(self) -> str:
        return next(iter(self.examples))


@dataclass(frozen=True)
class GameRoll:
    game: Game
    arguments: dict[str, int]
    damage: Expression | None = None

    @cached_property
    def procedure(self) -> Procedure:
        if self.damage:
            return self.game.procedure(**self.arguments, damage=self.damage)
        return self.game.procedure(**self.arguments)

    @cached_property
    def notation(self) -> str:
        words = [self.game.name]
        for parameter in self.game.parameters:
            value = self.arguments.get(parameter.name)
            if value is not None and not (value == 0 and parameter.default == 0):
                words.append(parameter.spelled(value))
        if self.damage:
            words.append(f"dmg {self.damage}")
        return " ".join(words)


def dice(count: int, faces: int | tuple[int, ...], *modifiers: Modifier) -> Dice:
    """`faces` is the number of sides, or the faces themselves."""
    return Dice(Number(count), faces if isinstance(faces, tuple) else Number(faces), modifiers)


def plus(expression: Expression, modifier: int) -> Expression:
    if not modifier:
        return expression
    return Chain(expression, (("+" if modifier > 0 else "-", Number(abs(modifier))),))
