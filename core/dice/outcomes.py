"""The odds of a procedure: of its value, of each outcome and of any damage."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from core import budget as price
from core.budget import Budget
from core.chance import Chance
from core.convolution import repeat
from core.dice.exact import count_exactly
from core.dice.expression import Call, Dice, Expression, Number
from core.dice.faces import RELATIONS
from core.dice.formula import ALWAYS, Among, CountOf, Reading, Relation, TotalOf, Worksheet
from core.dice.odds import SIGNS, Calculator, Odds, Summary
from core.dice.procedure import Outcome, Procedure, Step
from core.dice.reach import reach_of
from core.distribution import Distribution, Floats, Ints


@dataclass(frozen=True, slots=True)
class ProcedureOdds:
    value: Odds
    outcomes: dict[str, Chance]  # by key, in the procedure's order
    against: Odds | None = None  # the total that the value is compared with


def overall_chance(procedure: Procedure, outcomes: Mapping[str, Chance]) -> Chance | None:
    """Of succeeding in any way, where a game has several."""
    good = [outcomes[key] for key in procedure.successes]
    if not good:
        return None
    bad = [chance for key, chance in outcomes.items() if key not in procedure.successes]
    return Chance(
        min(sum(chance.p for chance in good), 1.0),
        min(sum(chance.p for chance in bad), 1.0),
        possible=any(chance.possible for chance in good),
        certain=not any(chance.possible for chance in bad),
    )


@dataclass(frozen=True, slots=True)
class DamageOdds:
    ordinary: Summary  # on the least of the outcomes that deal any
    means: dict[Expression, float]

    def mean_of(self, procedure: Procedure, chances: dict[str, Chance]) -> float:
        """A roll, for this procedure or for one of its sweep."""
        return sum(
            chances[outcome.key].p * self.means[outcome.damage]
            for outcome in procedure.outcomes
            if outcome.damage
        )


def odds_of(procedure: Procedure, calculator: Calculator) -> ProcedureOdds:
    """One total, or two that are only compared, may be of any size. Other steps have to be small,
    since every combination of their readings is gone through."""
    value = procedure.value
    if isinstance(value, TotalOf) and not procedure.outcomes:
        return ProcedureOdds(calculator.odds(procedure.expression_of(value)), {})
    match procedure.outcomes:
        case (Outcome(when=Among(TotalOf() as total, wanted)) as first, second) if total == value:
            odds = calculator.odds(procedure.expression_of(total))
            chance = odds.chance_among(wanted)
            return ProcedureOdds(odds, {first.key: chance, second.key: chance.opposite})
    if relations := _relations_between_two_totals(procedure):
        return _compare(procedure, relations, calculator)
    return _count_combinations(procedure, calculator.counting_budget)


def distribution_of(procedure: Procedure, budget: Budget) -> Distribution:
    """Of the value alone. Raises `TooCostly` rather than simulate."""
    if isinstance(procedure.value, TotalOf):
        return count_exactly(procedure.expression_of(procedure.value), budget)
    sheet, probs = _combinations(procedure, budget)
    return _gathered(sheet.value(procedure.value), probs)


def damage_of(procedure: Procedure, calculator: Calculator) -> DamageOdds | None:
    summaries = {
        damage: Summary.of(calculator.odds(_never_negative(damage, calculator.counting_budget)))
        for damage in reversed(procedure.damages)
    }
    if not summaries:
        return None
    ordinary = next(iter(summaries.values()))
    trials = next((summary.trials for summary in summaries.values() if summary.trials), None)
    means = {damage: summary.mean for damage, summary in summaries.items()}
    return DamageOdds(replace(ordinary, trials=trials), means)


def _never_negative(damage: Expression, budget: Budget) -> Expression:
    return Call("max", (damage, Number(0))) if reach_of(damage, budget).low < 0 else damage


def _relations_between_two_totals(procedure: Procedure) -> list[str] | None:
    """The relation of each outcome but the last, if all only compare one step with the other."""
    if len(procedure.steps) != 2 or len(procedure.outcomes) < 2:
        return None
    first, second = (step.total for step in procedure.steps)
    *conditions, last = (outcome.when for outcome in procedure.outcomes)
    relations = [
        condition.relation
        for condition in conditions
        if isinstance(condition, Relation) and (condition.left, condition.right) == (first, second)
    ]
    fits = procedure.value == first and last == ALWAYS and len(relations) == len(conditions)
    return relations if fits else None


def _compare(procedure: Procedure, relations: list[str], calculator: Calculator) -> ProcedureOdds:
    pair = calculator.compare(*(step.expression for step in procedure.steps))
    outcomes, undecided = {}, set(SIGNS)
    for outcome, relation in zip(procedure.outcomes, relations, strict=False):
        signs = {sign for sign in undecided if RELATIONS[relation](sign, 0)}
        outcomes[outcome.key] = pair.chance(signs)
        undecided -= signs
    outcomes[procedure.outcomes[-1].key] = pair.chance(undecided)
    return ProcedureOdds(pair.left, outcomes, against=pair.right)


def _count_combinations(procedure: Procedure, budget: Budget) -> ProcedureOdds:
    sheet, probs = _combinations(procedure, budget)
    outcomes, undecided = {}, np.ones(probs.shape, dtype=bool)
    for outcome in procedure.outcomes:
        holds = undecided & (sheet.value(outcome.when) != 0)
        p, q = float(probs[holds].sum()), float(probs[~holds].sum())
        outcomes[outcome.key] = Chance(
            p / (p + q), q / (p + q), possible=bool(holds.any()), certain=bool(holds.all())
        )
        undecided &= ~holds
    values = _gathered(sheet.value(procedure.value), probs)
    endless = any(reach_of(step.expression, budget).unlimited for step in procedure.steps)
    return ProcedureOdds(Odds(values, values.low, math.inf if endless else values.high), outcomes)


def _gathered(values: Ints, probs: Floats) -> Distribution:
    return Distribution.gathered(np.broadcast_to(values, probs.shape).ravel(), probs.ravel())


def _combinations(procedure: Procedure, budget: Budget) -> tuple[Worksheet, Floats]:
    """Each step gets an axis of its own, along which its readings vary."""
    arrays: dict[Reading, Ints] = {}
    probs: Floats = np.ones(())
    for step in procedure.steps:
        readings = [reading for reading in procedure.readings if reading.step == step.name]
        own_arrays, own_probs = _count_readings(step, readings, budget)
        arrays = {reading: array[..., None] for reading, array in arrays.items()} | own_arrays
        probs = probs[..., None] * own_probs
    budget.pay(100 * price.NUMPY_CALL + probs.size * 40 * price.ELEMENT)
    return Worksheet(arrays), probs


def _count_readings(
    step: Step, readings: list[Reading], budget: Budget
) -> tuple[dict[Reading, Ints], Floats]:
    """The values that a step's readings can take together, and the chance of each combination."""
    if not any(isinstance(reading, CountOf) for reading in readings):
        totals = count_exactly(step.expression, budget)
        return {step.total: totals.values}, totals.probs
    match step.expression:
        case Dice(Number(count), Number(sides), ()):
            return _count_plain_dice(count, sides, readings, budget)
    raise TypeError(f"faces can be counted only on plain dice, not on {step.expression}")


def _count_plain_dice(
    count: int, sides: int, readings: list[Reading], budget: Budget
) -> tuple[dict[Reading, Ints], Floats]:
    """The readings are packed into one number as its digits, so adding dice up counts them all."""
    faces = np.arange(1, sides + 1)
    worths = np.array([_worth_of_faces(reading, faces) for reading in readings])
    bases = count * worths.max(axis=1) + 1
    places = np.cumprod(bases) // bases
    one_die = Distribution.gathered(places @ worths, np.full(sides, 1 / sides))
    packed = repeat(one_die, count, budget)
    arrays = {
        reading: packed.values // place % base
        for reading, place, base in zip(readings, places, bases, strict=True)
    }
    return arrays, packed.probs


def _worth_of_faces(reading: Reading, faces: Ints) -> Ints:
    match reading:
        case TotalOf():
            return faces
        case CountOf():
            return np.isin(faces, reading.faces).astype(np.int64)
        case _:
            assert_never(reading)
