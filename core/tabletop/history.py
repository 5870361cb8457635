"""What is remembered of a roll."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from core.dice.questions import Contest
from core.dice.rating import Rarity, RollOdds
from core.dice.results import QuestionResult


@dataclass(frozen=True, slots=True)
class LoggedRoll:
    expression: str  # the question's notation, without its repeats and its label
    label: str | None
    total: int
    outcome: str | None
    percentile: float | None  # None if the odds were skipped, or there was no luck in it
    character: str | None = field(default=None, kw_only=True)  # that its owner was playing


@dataclass(frozen=True, slots=True)
class PastRoll(LoggedRoll):
    time: int
    owner: str
    name: str  # that it is shown under: its character's, or else its player's
    player: str = field(default="", kw_only=True)


def without_luck(rolls: Iterable[LoggedRoll]) -> list[LoggedRoll]:
    """For rolls whose higher totals are no better, such as a coin's."""
    return [replace(roll, percentile=None) for roll in rolls]


def to_log(
    rolled: QuestionResult, odds: RollOdds | None, character: str | None = None
) -> list[LoggedRoll]:
    question = rolled.question
    # A contest's outcome means little without the other side's total, which is not kept.
    keeps_outcome = not isinstance(question.form, Contest)
    low_is_good = question.procedure.low_is_good or question.until is not None
    rarities = odds.rarities if odds else {}
    return [
        LoggedRoll(
            expression=question.mechanics,
            label=question.label,
            total=result.total,
            outcome=result.outcome.key if result.outcome and keeps_outcome else None,
            percentile=percentile(rarities[result.total], low_is_good) if rarities else None,
            character=character,
        )
        for result in rolled.results
    ]


def percentile(rarity: Rarity, low_is_good: bool = False) -> float | None:
    """The chance of a worse total, plus half the chance of the same. None if there is no other."""
    at_least, at_most = rarity.at_least.p, rarity.at_most.p
    if min(at_least, at_most) >= 1:
        return None
    mid_rank = (1 - at_least + at_most) / 2
    return 1 - mid_rank if low_is_good else mid_rank
