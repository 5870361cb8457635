"""The lines about a rolled total, comparison or contest."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.reply import Line, Span, Style, joined, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, percent, span, whole
from bot.features.dice.wording.breakdown import with_total
from bot.features.dice.wording.phrases import average, contest
from core.dice.answers import RollOdds
from core.dice.questions import SUCCESS, Comparison, Question
from core.dice.results import ProcedureResult, QuestionResult
from core.histogram import Histogram

_HEIGHTS = "▁▂▃▄▅▆▇█"


def roll_lines(
    t: Translator, heading: Line, rolled: QuestionResult, odds: RollOdds | None
) -> list[Line]:
    question = rolled.question
    if len(rolled.results) == 1:
        result = _result(t, question, rolled.results[0])
        lines = [t.line("{heading}: {result}", heading=heading, result=result)]
    else:
        lines = [t.line("{heading}: {result}", heading=heading, result="")]
        lines += _repeats(t, rolled, odds)
    if odds:
        lines += _odds_lines(t, odds, rolled.totals, question.tries is not None)
    return lines


def _repeats(t: Translator, rolled: QuestionResult, odds: RollOdds | None) -> list[Line]:
    lines = []
    for result in rolled.results:
        line = _result(t, rolled.question, result)
        if odds and not result.outcome:
            chance = percent(odds.rarities[result.total].at_least, 0)
            line = line_of(*line.parts, stretch(t(" · this or more: {chance}", chance=chance)))
        lines.append(line)
    if isinstance(rolled.question.form, Comparison):
        lines.append(
            t.line(
                "**{successes} of {rolls}** succeeded.",
                successes=rolled.times(SUCCESS),
                rolls=len(rolled.results),
            )
        )
    return lines


def _result(t: Translator, question: Question, result: ProcedureResult) -> Line:
    line = with_total(t, result.steps[0])
    if not result.outcome:
        return line
    if result.steps[1].has_dice:
        line = t.line("{left} against {right}", left=line, right=with_total(t, result.steps[1]))
    if isinstance(question.form, Comparison):
        return joined([line, t("✅ success") if result.outcome.key == SUCCESS else t("❌ failure")])
    return joined([line, t(result.outcome.name)])


@lru_cache(maxsize=1_000)  # everyday odds come back as the very same object
def _odds_lines(t: Translator, odds: RollOdds, totals: tuple[int, ...], is_try: bool) -> list[Line]:
    lines = [line_of(odds_text(t, odds, totals, is_try), optional=True)]
    if len(odds.sketch) > 1:
        lines.append(line_of(Span(_sketch(odds.sketch, totals), Style.CODE), optional=True))
    return lines


def odds_text(t: Translator, odds: RollOdds, totals: Sequence[int], is_try: bool) -> str:
    summary, pieces = odds.summary, []
    if success := odds.outcomes.get(SUCCESS):
        chance = percent(success, 0)
        if is_try:
            pieces.append(t("each try: {chance}", chance=chance))
        else:
            pieces.append(t("chance of success: {chance}", chance=chance))
    elif odds.outcomes:
        pieces.append(contest(t, odds.outcomes, 0))
    if len(totals) == 1:
        chance = percent(odds.rarities[totals[0]].at_least, 0)
        pieces.append(t("{total} or more: {chance}", total=whole(totals[0]), chance=chance))
    pieces.append(t("average {mean}", mean=average(summary, 1)))
    pieces.append(t("range {range}", range=span(t, summary.low, summary.high)))
    text = " · ".join([*pieces, method(t, summary.trials)])
    return text[0].upper() + text[1:]


def _sketch(bars: Histogram, totals: Sequence[int]) -> str:
    marked = {bars.bar_of(total) for total in totals}
    tallest = bars.probs.max() or 1
    heights = [_HEIGHTS[round(p / tallest * (len(_HEIGHTS) - 1))] for p in bars.probs.tolist()]
    text = "".join(f"[{bar}]" if index in marked else bar for index, bar in enumerate(heights))
    return text.replace("][", "")
