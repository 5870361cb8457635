"""The reply to a question about dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Bars, Block, Columns, Json, Line, Reply, line, stretch
from bot.chat.wording.numbers import (
    in_other_words,
    method,
    method_data,
    number,
    percent,
    span,
    whole,
)
from bot.features.dice.wording.rolls import average, contest, contest_data, understood
from bot.locales import Translator, later
from core.chance import Chance
from core.dice.answers import Report, Summary
from core.dice.faces import RELATIONS
from core.dice.questions import Question
from core.histogram import Histogram

_TERMINAL_BARS = 25


def word(t: Translator, question: Question, report: Report, marks: Sequence[int]) -> Reply:
    heading, summary = understood(replace(question, repeats=1)), report.summaries[0]
    data: Json = {"expression": question.mechanics, "label": question.label}
    blocks: list[Block]
    if chance := report.chance:
        message = later("{heading}: **{chance}**{gloss}")
        blocks = [
            t.line(
                message, heading=heading, chance=percent(chance), gloss=in_other_words(t, chance)
            )
        ]
        blocks += _tries(t, question, report.once) if report.once else _sides(t, question, report)
        data["probability"] = chance.p
    elif report.contest:
        blocks = [
            t.line(
                "{heading}: **{chance}**{gloss}",
                heading=heading,
                chance=contest(t, report.contest, 2),
                gloss="",
            )
        ]
        blocks += _sides(t, question, report)
        data |= contest_data(report.contest)
    else:
        blocks = [
            t.line("{heading}: average **{mean}**", heading=heading, mean=average(summary, 2))
        ]
        blocks += [line(_spread(t, summary)), *_likeliest(t, report)]
    if not question.tries:
        data |= _distribution_data(report)
    if marks:
        blocks.append(t.line("Rolled: {totals}", totals=stretch(t.comma.join(map(whole, marks)))))
    if question.repeats > 1:
        blocks.append(t.line("These are the odds of each single roll."))
    blocks.append(_method(t, report))
    blocks += [
        _bars(t, chart, question, report, marks) for chart in report.charts if len(chart) > 1
    ]
    return Reply(blocks, data=data | method_data(summary.trials))


def _method(t: Translator, report: Report) -> Line:
    trials = report.summaries[0].trials
    if not trials:
        return t.line("Counted exactly.")
    half_width = report.chance.margin if report.chance else None
    return t.line("Too big to count: {method}.", method=method(t, trials, half_width))


def _spread(t: Translator, summary: Summary) -> str:
    return t(
        "Range {range} · standard deviation {sd}",
        range=span(t, summary.low, summary.high),
        sd=number(summary.sd),
    )


def _sides(t: Translator, question: Question, report: Report) -> list[Line]:
    return [
        t.line(
            "{dice}: average {mean} · range {range}",
            dice=stretch(str(side)),
            mean=average(summary, 2),
            range=span(t, summary.low, summary.high),
        )
        for side, summary in zip(question.sides, report.summaries, strict=False)
    ]


def _tries(t: Translator, question: Question, once: Chance) -> list[Line]:
    tries = question.tries
    if not tries:
        return []
    return [
        t.line(
            "At least {needed} in {tries}, at {chance} a try.",
            needed=t.count("{n} success", "{n} successes", tries.needed),
            tries=t.count("{n} try", "{n} tries", tries.total),
            chance=percent(once),
        )
    ]


def _likeliest(t: Translator, report: Report) -> list[Line]:
    modes, summary = report.modes, report.summaries[0]
    if not modes or summary.low == summary.high is not None or summary.trials:
        return []
    chance = percent(report.mode_chance)
    if len(modes) == 1:
        return [t.line("Most likely: {total} ({chance})", total=whole(modes[0]), chance=chance)]
    if len(modes) == len(report.table) and not report.table.is_binned:
        return [t.line("Every total is as likely as any other: {chance}", chance=chance)]
    totals = t.comma.join(map(whole, modes[:4])) + ("…" if len(modes) > 4 else "")
    if len(modes) > 2 and modes[-1] - modes[0] == len(modes) - 1:
        totals = span(t, modes[0], modes[-1])
    return [t.line("Most likely: {totals} ({chance} each)", totals=totals, chance=chance)]


def _distribution_data(report: Report) -> Json:
    summary, table = report.summaries[0], report.table
    data: Json = {"min": summary.low, "max": summary.high, "mean": summary.mean, "sd": summary.sd}
    # Arrays, which only the JSON output turns into lists: a table can have 100,000 rows.
    rows = Columns(
        (table.lows, table.highs, table.probs) if table.is_binned else (table.lows, table.probs)
    )
    return data | {"modes": list(report.modes), "bins" if table.is_binned else "pmf": rows}


def wanted_bars(chart: Histogram, question: Question, report: Report) -> list[bool]:
    """The bars that hold a total which meets the question's fixed target."""
    target, relation = report.target, ">=" if question.tries else question.relation
    if target is None or relation not in RELATIONS:
        return [False] * len(chart)
    ends = zip(chart.lows.tolist(), chart.highs.tolist(), strict=True)
    holds = RELATIONS[relation]
    return [holds(low, target) or holds(high, target) for low, high in ends]


def _bars(
    t: Translator, chart: Histogram, question: Question, report: Report, marks: Sequence[int]
) -> Bars:
    wanted = wanted_bars(chart, question, report)
    marked = {chart.bar_of(total) for total in marks}
    width, rows = -(-len(chart) // _TERMINAL_BARS), []
    for start in range(0, len(chart), width):
        bars = range(start, min(start + width, len(chart)))
        p = float(chart.probs[start : bars.stop].sum())
        stands_out = any(bar in marked if marks else wanted[bar] for bar in bars)
        rows.append(
            (span(t, int(chart.lows[start]), int(chart.highs[bars[-1]])), p, percent(p), stands_out)
        )
    return Bars(rows)
