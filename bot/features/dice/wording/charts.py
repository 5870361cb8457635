"""The chart of a dice question."""

from __future__ import annotations

from collections.abc import Sequence

from bot.charts.specs import BarChart, Series
from bot.chat.wording.numbers import method, percent, whole
from bot.features.dice.wording.odds import wanted_bars
from bot.features.dice.wording.rolls import average, contest
from bot.locales import Translator
from core.dice.answers import Report
from core.dice.questions import Question


def chart(question: Question, report: Report, marks: Sequence[int], t: Translator) -> BarChart:
    summary, first = report.summaries[0], report.charts[0]
    if report.chance:
        headline = t("chance of success: {chance}", chance=percent(report.chance))
    elif report.contest:
        headline = contest(t, report.contest, 1)
    else:
        headline = t("average {mean}", mean=average(summary, 2))
    axis = t("Successes") if question.tries else t("Total")
    if first.is_binned:
        axis = t("{axis} (each bar is a range)", axis=axis)
    wanted = wanted_bars(first, question, report)
    return BarChart(
        title=question.mechanics,
        subtitle=headline,
        footnote=method(t, summary.trials, report.chance.margin if report.chance else None),
        axis=axis,
        series=[
            Series(str(side), bars)
            for side, bars in zip(question.sides, report.charts, strict=False)
        ],
        shaded=wanted if report.target is not None else None,
        marks=[
            (total, t("rolled {total}", total=whole(total)) if len(marks) == 1 else whole(total))
            for total in marks
        ],
    )
