"""The one model of a roll: named steps, the value that they come to, and ordered outcomes.

A plain total, a comparison, a contest and a game's roll are all procedures. The evaluators of an
expression take its subtrees to be independent, so a name is never a node of that tree: a step is
rolled once, and formulas then read it as often as they like.
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from core.dice.expression import Expression
from core.dice.formula import ALWAYS, CountOf, Formula, Reading, TotalOf, readings_in


@dataclass(frozen=True, slots=True)
class Step:
    name: str  # unique in its procedure
    expression: Expression
    _: KW_ONLY
    caption: str | None = None  # a message, shown before its dice
    is_set_of_scores: bool = False  # a group whose members are each shown as a roll

    @property
    def total(self) -> TotalOf:
        return TotalOf(self.name)

    def showing(self, *faces: int) -> CountOf:
        """How many dice show one of these. The step must be plain dice, such as 6d10."""
        return CountOf(self.name, faces)


@dataclass(frozen=True, slots=True)
class Announcement:
    """What a roll says in place of its outcome's name. The message calls the figure `n`."""

    message: str
    figure: Formula


@dataclass(frozen=True, slots=True)
class Outcome:
    key: str  # in JSON and in history, and never translated
    name: str  # a message
    when: Formula = ALWAYS
    _: KW_ONLY
    announcement: Announcement | None = None
    damage: Expression | None = None  # rolled only on this outcome, and never less than 0


@dataclass(frozen=True, slots=True)
class Sweep:
    """The same roll against each value of something that the question left open."""

    heading: str  # messages, for the values and for the chance of anything but the last outcome
    success_heading: str
    procedures: tuple[tuple[int, Procedure], ...]


@dataclass(frozen=True)
class Procedure:
    steps: tuple[Step, ...]
    value: Formula  # the total that is shown, and whose odds are given
    outcomes: tuple[Outcome, ...] = ()  # the first that holds wins, so the last takes the rest
    _: KW_ONLY
    low_is_good: bool = False
    counts_successes: bool = False
    sweep: Sweep | None = None
    successes: tuple[str, ...] = ()  # the keys of the outcomes that are some kind of success
    candidates: tuple[
        Formula, ...
    ] = ()  # that the value is picked from, shown in place of the dice

    @cached_property
    def readings(self) -> list[Reading]:
        formulas = [self.value, *(outcome.when for outcome in self.outcomes)]
        formulas += [
            outcome.announcement.figure for outcome in self.outcomes if outcome.announcement
        ]
        return readings_in(formulas)

    @property
    def damages(self) -> list[Expression]:
        return [outcome.damage for outcome in self.outcomes if outcome.damage]

    def expression_of(self, total: TotalOf) -> Expression:
        return next(step.expression for step in self.steps if step.name == total.step)
