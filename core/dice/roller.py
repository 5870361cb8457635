"""Throw an expression's dice, keeping a record of what happened to each."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.dice.arithmetic import OPERATIONS, Evaluator
from core.dice.expression import Dice, Expression, Group
from core.dice.faces import any_holds
from core.dice.modifiers import Clamp, Explode, Keep, score, window
from core.dice.pool import Die, Rules


@dataclass(slots=True)
class Thrown:
    """A die, or a member of a group."""

    value: int
    replaced: tuple[int, ...] = ()  # what it showed before rerolls and clamps
    parts: tuple[int, ...] = ()  # the faces of a compounded die
    altered: bool = False  # its value is not a face that it showed
    exploded: bool = False
    kept: bool = True
    score: int | None = None  # set when successes are counted


@dataclass(frozen=True, slots=True)
class Pool:
    thrown: list[Thrown]
    sides: int | None  # None for own faces and for groups


@dataclass(frozen=True, slots=True)
class Roll:
    expression: Expression
    total: int
    pools: tuple[Pool, ...]  # one a term or group, in the order in which they were finished


def roll(expression: Expression, rng: random.Random) -> Roll:
    roller = _Roller(rng)
    return Roll(expression, roller.evaluate(expression), tuple(roller.pools))


class _Roller(Evaluator[int]):
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.pools: list[Pool] = []

    def number(self, value: int) -> int:
        return value

    def dice(self, node: Dice) -> int:
        count = self.evaluate(node.count)
        sides = node.faces if isinstance(node.faces, tuple) else self.evaluate(node.faces)
        die = Die.of(node, Rules.of(node), sides)

        def throw() -> list[int]:
            return [
                self.rng.choice(sides) if isinstance(sides, tuple) else self.rng.randint(1, sides)
            ]

        settled = throw
        for adjustment, faces in zip(die.rules.adjustments, die.stages, strict=False):
            settled = partial(adjustment.settle, settled, faces, self.rng)

        bounds = [each.bound for each in die.rules.adjustments if isinstance(each, Clamp)]

        def draw() -> Thrown:
            shown = settled()
            clamped = len(shown) > 1 and shown[-1] in bounds
            return Thrown(shown[-1], tuple(shown[:-1]), altered=clamped)

        thrown = [draw() for _ in range(count)]
        _keep(thrown, die.rules.keeps)
        if explode := die.explode:
            thrown = [each for first in thrown for each in _chain(first, die, explode, draw)]
        _keep(thrown, die.rules.later_keeps)
        return self._finish(thrown, die.rules, sides if isinstance(sides, int) else None)

    def group(self, node: Group) -> int:
        rules = Rules.of(node)
        thrown = [Thrown(self.evaluate(member)) for member in node.members]
        _keep(thrown, rules.keeps)
        return self._finish(thrown, rules, None)

    def _finish(self, thrown: list[Thrown], rules: Rules, sides: int | None) -> int:
        self.pools.append(Pool(thrown, sides))
        kept = [each for each in thrown if each.kept]
        if not rules.counts:
            return sum(each.value for each in kept)
        scores = {value: score(rules.counts, value) for value in {each.value for each in kept}}
        for each in kept:
            each.score = scores[each.value]
        return sum(scores[each.value] for each in kept)

    def absolute(self, value: int, node: Expression) -> int:
        return abs(value)

    def operate(self, name: str, left: int, right: int, right_node: Expression) -> int:
        return int(OPERATIONS[name](left, right))


def _keep(thrown: list[Thrown], keeps: tuple[Keep, ...]) -> None:
    if keeps:
        ranked = sorted((each for each in thrown if each.kept), key=lambda each: -each.value)
        start, stop = window(keeps, len(ranked))
        for each in ranked[:start] + ranked[stop:]:
            each.kept = False


def _chain(first: Thrown, die: Die, explode: Explode, draw: Callable[[], Thrown]) -> list[Thrown]:
    chain = [first]
    first.exploded = first.kept and any_holds(die.explodes_on, first.value)
    while chain[-1].exploded:
        extra = draw()
        extra.exploded = explode.chains and any_holds(die.explodes_on, extra.value)
        extra.value -= explode.penalty
        extra.altered |= explode.penalty > 0
        chain.append(extra)
    if explode.compounds and first.exploded:
        first.parts = tuple(each.value for each in chain)
        first.value = sum(first.parts)
        return [first]
    return chain
