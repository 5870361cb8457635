"""The phrases that several replies about dice share."""

from __future__ import annotations

from collections.abc import Mapping

from bot.chat.reply import Line, Stretch, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent, span
from core.chance import Chance
from core.dice.odds import Summary
from core.dice.questions import Question


def understood(question: Question) -> Line:
    """The question in standard notation, with its label."""
    repeats = f"{question.repeats}#" if question.repeats > 1 and not question.tries else ""
    notation = stretch(repeats + question.mechanics)
    if question.label:
        return line_of(notation, " (", stretch(question.label), ")")
    return line_of(notation)


def average(summary: Summary, decimals: int) -> str:
    if not summary.trials:
        return number(summary.mean, decimals)
    decimals = decimals if summary.mean_margin < 1 else 0
    margin = number(max(summary.mean_margin, 10**-decimals), decimals)
    return f"{number(summary.mean, decimals)} ±{margin}"


def average_and_range(t: Translator, subject: str | Stretch, summary: Summary) -> Line:
    return t.line(
        "{dice}: average {mean} · range {range}",
        dice=subject,
        mean=average(summary, 2),
        range=span(t, summary.low, summary.high),
    )


def contest(t: Translator, outcomes: Mapping[str, Chance], decimals: int) -> str:
    chances = {key: percent(chance, decimals) for key, chance in outcomes.items()}
    return t("first higher {greater} · tie {equal} · second higher {less}", **chances)


def possible_outcomes(
    t: Translator, question: Question, chances: Mapping[str, Chance]
) -> list[tuple[str, Chance]]:
    """Each by its name."""
    return [
        (t(outcome.name), chances[outcome.key])
        for outcome in question.procedure.outcomes
        if chances[outcome.key].possible
    ]
