"""Past rolls, in a message and in a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.chat.reply import Block, File, Part, PastRoll, Reply, Span, Style, line, stretch
from bot.chat.wording.numbers import whole
from bot.chat.wording.spreadsheet import csv_file
from bot.features.dice.wording.games import outcome_name
from bot.locales import Translator


def listing(t: Translator, entries: Sequence[PastRoll]) -> Reply:
    blocks: list[Block] = []
    for each in entries:
        label: list[Part | str] = [" (", stretch(each.label), ")"] if each.label else []
        outcome = f" · {outcome_name(t, each.outcome)}" if each.outcome else ""
        total = Span(whole(each.total), Style.BOLD)
        blocks.append(
            line(stretch(each.name), ": ", stretch(each.expression), *label, " → ", total, outcome)
        )
    rolls = [
        {"name": each.name, "expression": each.expression, "label": each.label, "total": each.total}
        for each in entries
    ]
    heading = (
        t.line("The latest rolls, newest last:")
        if entries
        else t.line("Nobody has rolled here yet. Try `/roll`")
    )
    return Reply([heading, *blocks], data={"rolls": rolls})


def spreadsheet(entries: Iterable[PastRoll]) -> File:
    rows = (
        [
            datetime.fromtimestamp(each.time, UTC).strftime("%Y-%m-%d %H:%M:%S"),
            each.name,
            each.expression,
            each.label or "",
            each.total,
            each.outcome or "",
            "" if each.percentile is None else round(100 * each.percentile, 2),
        ]
        for each in entries
    )
    return csv_file(
        "session.csv",
        ["time_utc", "player", "roll", "label", "total", "outcome", "percentile"],
        rows,
    )
