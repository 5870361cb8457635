"""Arithmetic and conditions on what the steps of a roll showed.

Formulas are built with Python's operators, as in `(pool.total >= 10) & ~botched`. A condition is
worth 1 or 0. One formula is worked out on whole numbers for a roll and on arrays for the odds, so
the two cannot differ.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, assert_never, cast

from core.dice.arithmetic import OPERATIONS
from core.dice.faces import RELATIONS
from core.dice.spans import Spans

_OPERATIONS = OPERATIONS | {"and": operator.and_, "or": operator.or_}


class _Operators:
    """`==` still compares two formulas as objects, so a condition is written with `equals`."""

    __slots__ = ()

    def __add__(self, other: Formula | int) -> Formula:
        return _operation("+", self, other)

    def __sub__(self, other: Formula | int) -> Formula:
        return _operation("-", self, other)

    def __mul__(self, other: Formula | int) -> Formula:
        return _operation("*", self, other)

    def __floordiv__(self, other: Formula | int) -> Formula:
        return _operation("floor", self, other)

    def __and__(self, other: Formula) -> Formula:
        return _operation("and", self, other)

    def __or__(self, other: Formula) -> Formula:
        return _operation("or", self, other)

    def __invert__(self) -> Formula:
        return self.equals(0)

    def __ge__(self, other: Formula | int) -> Formula:
        return Relation(">=", _as_formula(self), _as_formula(other))

    def __gt__(self, other: Formula | int) -> Formula:
        return Relation(">", _as_formula(self), _as_formula(other))

    def __le__(self, other: Formula | int) -> Formula:
        return Relation("<=", _as_formula(self), _as_formula(other))

    def __lt__(self, other: Formula | int) -> Formula:
        return Relation("<", _as_formula(self), _as_formula(other))

    def equals(self, other: Formula | int) -> Formula:
        return Relation("=", _as_formula(self), _as_formula(other))

    def __bool__(self) -> bool:
        raise TypeError("a formula has no value yet: use &, | and ~ rather than and, or and not")


@dataclass(frozen=True, slots=True)
class Constant(_Operators):
    value: int


@dataclass(frozen=True, slots=True)
class TotalOf(_Operators):
    step: str


@dataclass(frozen=True, slots=True)
class CountOf(_Operators):
    """How many of a step's dice show one of these faces."""

    step: str
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Operation(_Operators):
    name: str
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Relation(_Operators):
    relation: str  # one of `RELATIONS`
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Among(_Operators):
    operand: Formula
    values: Spans


Reading = TotalOf | CountOf
Formula = Constant | TotalOf | CountOf | Operation | Relation | Among

ALWAYS = Constant(1)


def _as_formula(operand: _Operators | int) -> Formula:
    return Constant(operand) if isinstance(operand, int) else cast("Formula", operand)


def _operation(name: str, left: _Operators | int, right: _Operators | int) -> Formula:
    return Operation(name, _as_formula(left), _as_formula(right))


def highest(first: Formula, *others: Formula | int) -> Formula:
    for other in others:
        first = _operation("max", first, other)
    return first


def lowest(first: Formula, *others: Formula | int) -> Formula:
    for other in others:
        first = _operation("min", first, other)
    return first


def readings_in(formulas: Iterable[Formula]) -> list[Reading]:
    """All that these formulas need to know of the steps."""
    readings: dict[Reading, None] = {}
    visited: set[int] = set()  # a part that is used twice is gone through once
    waiting = list(formulas)
    while waiting:
        formula = waiting.pop()
        if id(formula) in visited:
            continue
        visited.add(id(formula))
        match formula:
            case Constant():
                pass
            case TotalOf() | CountOf():
                readings[formula] = None
            case Operation(_, left, right) | Relation(_, left, right):
                waiting += [left, right]
            case Among(operand):
                waiting.append(operand)
            case _:
                assert_never(formula)
    return list(readings)


class Worksheet:
    """Works out formulas from their readings, which are whole numbers or arrays of them."""

    def __init__(self, readings: Mapping[Reading, Any]) -> None:
        self._readings = readings
        # By identity, since comparing formulas is slow. Each is kept so that its id stays its own.
        self._known: dict[int, tuple[Formula, Any]] = {}

    def value(self, formula: Formula) -> Any:
        if id(formula) not in self._known:
            self._known[id(formula)] = formula, self._work_out(formula)
        return self._known[id(formula)][1]

    def _work_out(self, formula: Formula) -> Any:
        match formula:
            case Constant(value):
                return value
            case TotalOf() | CountOf():
                return self._readings[formula]
            case Operation(name, left, right):
                return _OPERATIONS[name](self.value(left), self.value(right))
            case Relation(relation, left, right):
                return 1 * RELATIONS[relation](self.value(left), self.value(right))
            case Among(operand, values):
                return 1 * values.holds(self.value(operand))
            case _:
                assert_never(formula)
