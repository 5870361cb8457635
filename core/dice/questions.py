"""What can be asked about dice, and the limits on a whole message.

A question's form is how it was written, which the grammar and the wording go by. Rolling and
counting look only at the procedure that the form comes to.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.budget import Budget
from core.dice import limits
from core.dice.expression import Expression
from core.dice.formula import Relation
from core.dice.game import GameRoll
from core.dice.limits import DiceMistake
from core.dice.procedure import Outcome, Procedure, Step
from core.dice.reach import reach_of
from core.messages import N_
from core.mistakes import Mistake

SUCCESS = "success"
_SECONDS_A_STEP = 1e-4  # to judge it and word its line


@dataclass(frozen=True)
class Total:
    expression: Expression

    @cached_property
    def procedure(self) -> Procedure:
        step = Step("total", self.expression)
        return Procedure((step,), step.total)

    @cached_property
    def notation(self) -> str:
        return str(self.expression)


@dataclass(frozen=True)
class Comparison:
    left: Expression
    relation: str  # one of `RELATIONS`
    right: Expression

    @cached_property
    def procedure(self) -> Procedure:
        left, right = Step("left", self.left), Step("right", self.right)
        outcomes = (
            Outcome(SUCCESS, N_("success"), Relation(self.relation, left.total, right.total)),
            Outcome("failure", N_("failure")),
        )
        rolls_under = self.relation in ("<", "<=")
        return Procedure((left, right), left.total, outcomes, low_is_good=rolls_under)

    @cached_property
    def notation(self) -> str:
        return f"{self.left} {self.relation} {self.right}"


@dataclass(frozen=True)
class Contest:
    left: Expression
    right: Expression

    @cached_property
    def procedure(self) -> Procedure:
        left, right = Step("left", self.left), Step("right", self.right)
        outcomes = (
            Outcome("greater", N_("the first wins"), left.total > right.total),
            Outcome("equal", N_("a tie"), left.total.equals(right.total)),
            Outcome("less", N_("the second wins")),
        )
        return Procedure((left, right), left.total, outcomes)

    @cached_property
    def notation(self) -> str:
        return f"{self.left} vs {self.right}"


Form = Total | Comparison | Contest | GameRoll


@dataclass(frozen=True, slots=True)
class Tries:
    needed: int
    total: int

    def __str__(self) -> str:
        return f"in {self.total}" if self.needed == 1 else f"in {self.needed}of{self.total}"


@dataclass(frozen=True, slots=True)
class Question:
    form: Form
    tries: Tries | None = None  # asks how often a comparison succeeds
    repeats: int = 1
    label: str | None = None

    @property
    def procedure(self) -> Procedure:
        return self.form.procedure

    @property
    def expressions(self) -> list[Expression]:
        """Those of its steps."""
        return [step.expression for step in self.procedure.steps]

    @property
    def mechanics(self) -> str:
        """The notation without the repeats and the label."""
        return f"{self.form.notation} {self.tries}" if self.tries else self.form.notation

    def with_tries_as_repeats(self, budget: Budget) -> Question | None:
        """How it is rolled. None if that would pass a limit."""
        if not self.tries:
            return self
        repeated = replace(self, repeats=self.tries.total)
        try:
            check_limits([repeated], budget)
        except Mistake:
            return None
        return repeated

    def __str__(self) -> str:
        repeats = f"{self.repeats}#" if self.repeats > 1 else ""
        label = f" # {self.label}" if self.label else ""
        return repeats + self.mechanics + label


def check_limits(questions: Sequence[Question], budget: Budget) -> float:
    """Raise `Mistake` unless all can be rolled. Returns the seconds that it would take."""
    if sum(question.repeats for question in questions) > limits.MAX_REPEATS:
        raise Mistake(DiceMistake.TOO_MANY_REPEATS, limit=limits.MAX_REPEATS)
    dice, throws, seconds = 0, 0.0, 0.0
    for question in questions:
        if question.tries and question.tries.total > limits.MAX_TRIES:
            raise Mistake(DiceMistake.TOO_MANY_TRIES, limit=limits.MAX_TRIES)
        procedure = question.procedure
        reaches = [reach_of(step.expression, budget) for step in procedure.steps]
        if damages := procedure.damages:  # of which only one is rolled
            of_damages = [reach_of(damage, budget) for damage in damages]
            reaches.append(max(of_damages, key=lambda reach: reach.throws))
        for reach in reaches:
            dice += question.repeats * reach.dice
            throws += question.repeats * reach.throws
            seconds += question.repeats * (reach.rolling_seconds + _SECONDS_A_STEP)
    if dice > limits.MAX_DICE_IN_MESSAGE:
        raise Mistake(DiceMistake.TOO_MANY_DICE_IN_ALL, limit=limits.MAX_DICE_IN_MESSAGE)
    if throws > limits.MAX_DICE_AFTER_EXPLOSIONS:
        raise Mistake(DiceMistake.TOO_MANY_EXPLOSIONS, limit=limits.MAX_DICE_AFTER_EXPLOSIONS)
    return seconds
