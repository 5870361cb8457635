"""Roll an expression many times at once, for odds that are too costly to count."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from core.dice.arithmetic import OPERATIONS, Evaluator
from core.dice.expression import Dice, Expression, Group, walk
from core.dice.faces import any_holds
from core.dice.modifiers import Explode, Keep, score, window
from core.dice.pool import Die, TermRules
from core.dice.reach import reach_of
from core.distribution import Flags, Ints

TRIALS = 200_000
_FEWEST_TRIALS = 100
_SECONDS = 3.0
_BATCH_CELLS = 1_000_000
_ABSENT = np.iinfo(np.int64).min + 1  # ranks below every die


def affordable_trials(expressions: Sequence[Expression]) -> int:
    """200,000, or the round number of rolls that fits in about three seconds."""
    seconds = 0.0
    for node in (node for expression in expressions for node in walk(expression)):
        seconds += 2e-8
        if isinstance(node, Dice):
            rules, reach = TermRules.of(node), reach_of(node)
            per_die = 6e-9 + 1.2e-8 * bool(rules.keeps) + 5e-9 * len(rules.counts)
            per_die += 4e-8 * bool(rules.adjustments or isinstance(node.faces, tuple))
            seconds += reach.dice * per_die + (reach.throws * 1.5e-7 if rules.explode else 0)
            seconds += 2e-4 * min(
                _sizes_to_tell_apart(node) * (reach.throws + 50) / _BATCH_CELLS, 1
            )
    trials = int(min(TRIALS, max(_SECONDS / seconds, _FEWEST_TRIALS)))
    return trials - trials % int(10 ** (len(str(trials)) - 2))


def simulate(expression: Expression, trials: int, rng: np.random.Generator) -> Ints:
    batch = max(1, int(_BATCH_CELLS / (reach_of(expression).throws + 1)))
    sizes = [min(batch, trials - done) for done in range(0, trials, batch)]
    return np.concatenate([_Simulator(size, rng).evaluate(expression) for size in sizes])


def _sizes_to_tell_apart(node: Dice) -> float:
    """How many rolled sizes need a `Die` of their own, beyond the first."""
    rules = TermRules.of(node)
    if isinstance(node.faces, tuple) or not (rules.adjustments or rules.explode):
        return 0
    sizes = reach_of(node.faces)
    return sizes.high - sizes.low


class _Simulator(Evaluator[Ints]):
    """Pools are matrices with a row for each roll, beside flags for the dice that are in play."""

    def __init__(self, trials: int, rng: np.random.Generator) -> None:
        self.trials, self.rng = trials, rng

    def number(self, value: int) -> Ints:
        return np.full(self.trials, value)

    def dice(self, node: Dice) -> Ints:
        rules, counts = TermRules.of(node), self.evaluate(node.count)
        if isinstance(node.faces, tuple):
            return self._pool(Die.of(node, rules, node.faces), counts)
        sizes = self.evaluate(node.faces)
        if sizes.min() < sizes.max() and not (rules.adjustments or rules.explode):
            present = np.arange(counts.max()) < counts[:, None]
            values = self.rng.integers(1, sizes[:, None] + 1, present.shape)
            return _total(*_keep(values, present, rules.keeps), rules)
        totals = np.zeros(self.trials, dtype=np.int64)
        order = sizes.argsort()
        for rows in np.split(order, np.diff(sizes[order]).nonzero()[0] + 1):
            totals[rows] = self._pool(Die.of(node, rules, int(sizes[rows[0]])), counts[rows])
        return totals

    def _pool(self, die: Die, counts: Ints) -> Ints:
        present = np.arange(counts.max()) < counts[:, None]
        values, present = _keep(die.faces.sample(present.shape, self.rng), present, die.rules.keeps)
        if explode := die.explode:
            values, present = self._exploded(values, present, die, explode)
        return _total(*_keep(values, present, die.rules.later_keeps), die.rules)

    def _exploded(
        self, values: Ints, present: Flags, die: Die, explode: Explode
    ) -> tuple[Ints, Flags]:
        rows, columns = (present & any_holds(die.explodes_on, values)).nonzero()
        if not len(rows):
            return values, present
        # A chain is a geometric number of exploding dice and then one that is not.
        if explode.chains:
            lengths = self.rng.geometric(min(die.resting.mass, 1), len(rows))
            extras = die.exploding.sample((int(lengths.sum()),), self.rng)
            extras[lengths.cumsum() - 1] = die.resting.sample((len(rows),), self.rng)
        else:
            lengths = np.ones(len(rows), dtype=np.int64)
            extras = die.faces.sample((len(rows),), self.rng)
        extras -= explode.penalty
        if explode.compounds:
            values[rows, columns] += np.add.reduceat(extras, lengths.cumsum() - lengths)
            return values, present
        added = np.bincount(rows, lengths, len(values)).astype(np.int64)
        filled = np.arange(added.max()) < added[:, None]
        more = np.zeros(filled.shape, dtype=np.int64)
        more[filled] = extras
        return np.hstack((values, more)), np.hstack((present, filled))

    def group(self, node: Group) -> Ints:
        rules = TermRules.of(node)
        values = np.column_stack([self.evaluate(member) for member in node.members])
        return _total(*_keep(values, np.ones(values.shape, dtype=bool), rules.keeps), rules)

    def absolute(self, value: Ints, node: Expression) -> Ints:
        return np.abs(value)

    def operate(self, name: str, left: Ints, right: Ints, right_node: Expression) -> Ints:
        return np.asarray(OPERATIONS[name](left, right))


def _keep(values: Ints, present: Flags, keeps: tuple[Keep, ...]) -> tuple[Ints, Flags]:
    if not keeps:
        return values, present
    ranked = np.sort(np.where(present, values, _ABSENT), axis=1)[:, ::-1]
    sizes, index = np.unique(present.sum(axis=1), return_inverse=True)
    start, stop = np.array([window(keeps, size) for size in sizes.tolist()])[index].T
    ranks = np.arange(values.shape[1])
    return ranked, (ranks >= start[:, None]) & (ranks < stop[:, None])


def _total(values: Ints, present: Flags, rules: TermRules) -> Ints:
    return np.asarray((score(rules.counts, values) * present).sum(axis=1))
