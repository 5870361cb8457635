"""The answers to dice questions, small enough to send back from a worker."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from core.chance import Z_95, Chance
from core.dice.faces import RELATIONS
from core.dice.odds import Calculator, Effort, Odds, Totals
from core.dice.questions import CONTEST, Question
from core.dice.roller import Roll, roll
from core.distribution import Distribution
from core.histogram import Histogram, histogram, listing

MAX_LISTED = 100_000
_SKETCH_BARS = 20
_CHART_BARS = 100
_TABLE_BINS = 500


@dataclass(frozen=True, slots=True)
class Throw:
    left: Roll
    right: Roll | None

    def holds(self, relation: str) -> bool:
        return self.right is not None and RELATIONS[relation](self.left.total, self.right.total)


@dataclass(frozen=True, slots=True)
class Summary:
    low: int | None  # None where there is no end
    high: int | None
    mean: float
    sd: float
    trials: int | None

    @classmethod
    def of(cls, odds: Odds) -> Summary:
        low, high = (int(end) if math.isfinite(end) else None for end in (odds.low, odds.high))
        return cls(low, high, odds.totals.mean, odds.totals.sd, odds.trials)

    @property
    def mean_margin(self) -> float:
        return Z_95 * self.sd / math.sqrt(self.trials) if self.trials else 0.0


@dataclass(frozen=True, slots=True)
class Standing:
    """Where one total stands among all that could have been rolled."""

    at_least: Chance
    at_most: Chance


@dataclass(frozen=True, slots=True)
class Contest:
    greater: Chance
    equal: Chance
    less: Chance


@dataclass(frozen=True, slots=True, eq=False)
class RollOdds:
    summary: Summary
    standings: tuple[Standing, ...]
    sketch: Histogram
    chance: Chance | None
    contest: Contest | None


@dataclass(frozen=True, slots=True)
class Report:
    summaries: tuple[Summary, ...]  # one for each side that holds dice
    charts: tuple[Histogram, ...]
    modes: Sequence[int]  # empty if too many tie, or if a simulation cannot tell
    mode_chance: float
    tables: tuple[Histogram, ...]  # every total, or bins past `MAX_LISTED`
    chance: Chance | None = None
    target: int | None = None  # the right side, if it is a fixed number
    once: Chance | None = None  # the chance in one of several tries
    contest: Contest | None = None

    @property
    def table(self) -> Histogram:
        return self.tables[0]


def throw(question: Question, rng: random.Random) -> list[Throw]:
    left, right = question.left, question.right
    return [
        Throw(roll(left, rng), None if right is None else roll(right, rng))
        for _ in range(question.repeats)
    ]


def rate_rolls(rolled: Sequence[tuple[Question, Sequence[int]]], effort: Effort) -> list[RollOdds]:
    """The odds that go with each question's rolled totals."""
    calculator = Calculator(effort, [question for question, _ in rolled])
    answers = []
    for question, totals in rolled:
        calculator.budget.pay(1e-4 + len(totals) * 5e-5)
        sides, chance, contest = _judge(question, calculator)
        odds = sides[0]
        standings = tuple(Standing(odds.chance(">=", n), odds.chance("<=", n)) for n in totals)
        sketch = histogram(odds.totals, *_shown_range([odds.totals], totals), _SKETCH_BARS)
        answers.append(RollOdds(Summary.of(odds), standings, sketch, chance, contest))
    return answers


def report(question: Question, marks: Sequence[int], effort: Effort) -> Report:
    """All there is to say about a question. The charts stretch to show the totals in `marks`."""
    calculator = Calculator(effort, [question])
    sides, chance, contest = _judge(question, calculator)
    target = None
    if len(sides) == 2 and sides[1].low == sides[1].high:
        target = int(sides.pop().low)
    once, summaries = None, tuple(map(Summary.of, sides))
    if question.tries and chance:
        once, target = chance, question.tries.needed
        chance, successes = calculator.repeated(once, question.tries)
        sides = [Odds(successes, 0, question.tries.total, once.trials)]
    drawn = [side.totals for side in sides]
    shown = _shown_range(drawn, marks)
    step = math.gcd(*(each.step for each in drawn), drawn[0].low - drawn[-1].low)
    cut = None if target is None else target + (question.relation in (">", "<=") and not once)
    charts = tuple(histogram(each, *shown, _CHART_BARS, step, cut) for each in drawn)
    totals = drawn[0]
    modes = totals.modes
    if len(modes) > MAX_LISTED or (sides[0].trials and totals.size > 100):
        modes = []
    tables = tuple(map(_table, sides))
    mode_chance = totals.split(modes[0])[1] if modes else 0.0
    return Report(summaries, charts, modes, mode_chance, tables, chance, target, once, contest)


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


def _judge(
    question: Question, calculator: Calculator
) -> tuple[list[Odds], Chance | None, Contest | None]:
    if question.right is None or question.relation is None:
        return [calculator.odds(question.left)], None, None
    comparison = calculator.compare(question.left, question.right)
    sides = [comparison.left, comparison.right]
    if question.relation == CONTEST:
        return sides, None, Contest(*map(comparison.chance, (">", "=", "<")))
    return sides, comparison.chance(question.relation), None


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
