"""What can be asked about dice, and the limits on a whole message."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.dice import limits
from core.dice.expression import Expression
from core.dice.limits import Fault
from core.dice.reach import reach_of
from core.mistakes import Problem

CONTEST = "vs"


@dataclass(frozen=True, slots=True)
class Tries:
    needed: int
    total: int

    def __str__(self) -> str:
        return f"in {self.total}" if self.needed == 1 else f"in {self.needed}of{self.total}"


@dataclass(frozen=True)
class Question:
    """A total, a comparison of two totals, or a contest between them."""

    left: Expression
    relation: str | None = None  # one of `RELATIONS`, or `CONTEST`
    right: Expression | None = None
    tries: Tries | None = None
    repeats: int = 1
    label: str | None = None

    @property
    def sides(self) -> tuple[Expression, ...]:
        return (self.left,) if self.right is None else (self.left, self.right)

    @cached_property
    def mechanics(self) -> str:
        """The notation without the repeats and the label."""
        parts = (self.left, self.relation, self.right, self.tries)
        return " ".join(str(part) for part in parts if part is not None)

    def labelled(self, label: str) -> Question:
        other = replace(self, label=label)
        vars(other)["mechanics"] = self.mechanics  # the same, and slow to write out again
        return other

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        return repeats + self.mechanics + (f" # {self.label}" if self.label else "")


def check_limits(questions: Sequence[Question]) -> float:
    """Raise `Problem` unless all can be rolled. Returns the number of dice to expect."""
    if sum(question.repeats for question in questions) > limits.MAX_REPEATS:
        raise Problem(Fault.TOO_MANY_REPEATS, limit=limits.MAX_REPEATS)
    dice, throws = 0, 0.0
    for question in questions:
        if question.tries and question.tries.total > limits.MAX_TRIES:
            raise Problem(Fault.TOO_MANY_TRIES, limit=limits.MAX_TRIES)
        for reach in map(reach_of, question.sides):
            dice += question.repeats * reach.dice
            throws += question.repeats * reach.throws
    if dice > limits.MAX_DICE_IN_MESSAGE:
        raise Problem(Fault.TOO_MANY_DICE_IN_ALL, limit=limits.MAX_DICE_IN_MESSAGE)
    if throws > limits.MAX_DICE_AFTER_EXPLOSIONS:
        raise Problem(Fault.TOO_MANY_EXPLOSIONS, limit=limits.MAX_DICE_AFTER_EXPLOSIONS)
    return throws
