"""The answers to dice questions, small enough to send back from a worker."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from core.chance import Chance
from core.dice.formula import Among, Relation
from core.dice.odds import Calculator, Effort, Odds, Summary, Totals
from core.dice.outcomes import DamageOdds, damage_of, odds_of
from core.dice.procedure import Procedure, Sweep
from core.dice.questions import SUCCESS, Question, YesOrNo
from core.dice.spans import Spans
from core.distribution import Distribution
from core.histogram import Histogram, histogram, listing

MAX_LISTED = 100_000
_SKETCH_BARS = 20
_CHART_BARS = 100
_TABLE_BINS = 500


@dataclass(frozen=True, slots=True)
class Rarity:
    """Where one total stands among all that could have been rolled."""

    at_least: Chance
    at_most: Chance


@dataclass(frozen=True, slots=True, eq=False)
class RollOdds:
    summary: Summary
    outcomes: dict[str, Chance]
    rarities: dict[int, Rarity]  # of each total that was rolled
    sketch: Histogram


@dataclass(frozen=True, slots=True)
class SweepPoint:
    value: int
    success: Chance
    mean_damage: float | None


@dataclass(frozen=True, slots=True)
class Report:
    summaries: tuple[Summary, ...]  # of the value, and of any dice that it is compared with
    outcomes: dict[str, Chance]  # in one try
    # Of the same totals, or with tries of the number of successes.
    charts: tuple[Histogram, ...]
    tables: tuple[Histogram, ...]  # every total, or bins past `MAX_LISTED`
    modes: Sequence[int]  # empty if too many tie, or if a simulation cannot tell
    mode_chance: float
    chance: Chance | None  # the answer to a question of yes or no, over all its tries
    target: Spans | None  # the totals on the chart that the question is after
    damage: Summary | None  # on an ordinary hit
    mean_damage: float | None  # a roll, unless that depends on what the sweep varies
    sweep: tuple[SweepPoint, ...]
    can_be_rolled: bool  # all its tries at once

    @property
    def table(self) -> Histogram:
        return self.tables[0]


def rate_rolls(rolled: Sequence[tuple[Question, Sequence[int]]], effort: Effort) -> list[RollOdds]:
    """The odds that go with each question's rolled totals."""
    expressions = [expression for question, _ in rolled for expression in question.expressions]
    calculator = Calculator(effort, expressions)
    return [_rate(question, totals, calculator) for question, totals in rolled]


def _rate(question: Question, totals: Sequence[int], calculator: Calculator) -> RollOdds:
    calculator.counting_budget.pay(1e-4 + len(totals) * 5e-5)
    odds = odds_of(question.procedure, calculator)
    value = odds.value
    rarities = {
        total: Rarity(value.chance(">=", total), value.chance("<=", total)) for total in totals
    }
    sketch = histogram(value.totals, *_shown_range([value.totals], totals), _SKETCH_BARS)
    return RollOdds(Summary.of(value), odds.outcomes, rarities, sketch)


def report(question: Question, marks: Sequence[int], effort: Effort) -> Report:
    """All there is to say about a question. The charts stretch to show the totals in `marks`."""
    procedure = question.procedure
    calculator = Calculator(effort, [*question.expressions, *procedure.damages])
    calculator.counting_budget.pay(5e-4)
    odds = odds_of(procedure, calculator)

    sides, chance, target = [odds.value], None, None
    if odds.against and odds.against.low != odds.against.high:
        sides.append(odds.against)
    summaries = tuple(map(Summary.of, sides))
    if isinstance(question.form, YesOrNo):
        chance = odds.outcomes[SUCCESS]
        target = _totals_that_succeed(procedure, odds.against) if len(sides) == 1 else None
    if question.tries and chance:
        target = question.tries.successes
        chance, successes = calculator.repeated(chance, target, question.tries.total)
        sides = [successes]

    damage = damage_of(procedure, calculator)
    modes = _modes(sides[0])
    sweep = _sweep(procedure.sweep, damage, calculator) if procedure.sweep else ()
    return Report(
        summaries=summaries,
        outcomes=odds.outcomes,
        charts=_charts([side.totals for side in sides], marks, target),
        tables=tuple(map(_table, sides)),
        modes=modes,
        mode_chance=sides[0].totals.split(modes[0])[1] if modes else 0.0,
        chance=chance,
        target=target,
        damage=damage.ordinary if damage else None,
        mean_damage=damage.mean_of(procedure, odds.outcomes) if damage and not sweep else None,
        sweep=sweep,
        can_be_rolled=bool(question.with_tries_as_repeats(calculator.counting_budget)),
    )


def _totals_that_succeed(procedure: Procedure, fixed: Odds | None) -> Spans | None:
    match procedure.outcomes[0].when:
        case Among(_, totals):
            return totals
        case Relation(relation) if fixed:
            return Spans.meeting(relation, int(fixed.low))
    return None


def _sweep(
    sweep: Sweep, damage: DamageOdds | None, calculator: Calculator
) -> tuple[SweepPoint, ...]:
    points = []
    for value, procedure in sweep.procedures:
        chances = odds_of(procedure, calculator).outcomes
        failure = chances[procedure.outcomes[-1].key]
        mean_damage = damage.mean_of(procedure, chances) if damage else None
        points.append(SweepPoint(value, failure.opposite, mean_damage))
    return tuple(points)


def _modes(odds: Odds) -> Sequence[int]:
    modes = odds.totals.modes
    too_noisy = odds.trials and odds.totals.size > 100
    return [] if too_noisy or len(modes) > MAX_LISTED else modes


def _charts(
    drawn: Sequence[Totals], marks: Sequence[int], target: Spans | None
) -> tuple[Histogram, ...]:
    """On one grid, with a bar starting where the target divides the totals."""
    low, high = _shown_range(drawn, marks)
    step = math.gcd(*(totals.step for totals in drawn), drawn[0].low - drawn[-1].low)
    cut = next(iter(target.edges), None) if target else None
    return tuple(histogram(totals, low, high, _CHART_BARS, step, cut) for totals in drawn)


def _table(odds: Odds) -> Histogram:
    totals = odds.totals
    if isinstance(totals, Distribution):
        # Totals that underflowed, or that a simulation never met, are still possible.
        some_missing = totals.size > 1000 and (odds.trials or totals.rarest < 1e-300)
        span = odds.high - odds.low
        possible = span / totals.step + 1 if some_missing and math.isfinite(span) else totals.size
        if possible <= MAX_LISTED:
            return listing(totals)
    return histogram(totals, totals.low, totals.high, _TABLE_BINS)


def _shown_range(drawn: Sequence[Totals], marks: Sequence[int]) -> tuple[int, int]:
    """All of a short range. Of a long one, the part that a picture can show."""
    ends = list(marks)
    for totals in drawn:
        if totals.size <= 50 and totals.rarest > 1e-9:
            ends += [totals.low, totals.high]
            continue
        low, high = totals.quantile(0.0005), totals.quantile(0.9995)
        slack = (high - low) // 20
        ends.append(totals.low if low - totals.low <= slack else low)
        ends.append(totals.high if totals.high - high <= slack else high)
    return min(ends), max(ends)
