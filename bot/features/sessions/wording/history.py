"""Past rolls, in a message and in a spreadsheet."""

from __future__ import annotations

from collections.abc import Container, Sequence
from datetime import UTC, datetime

from bot.chat.reply import Inline, Line, Reply, Span, Style, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import whole
from bot.chat.wording.spreadsheet import CsvWriter
from bot.features.dice.wording.games import outcome_name
from core.tabletop.history import PastRoll

_COLUMNS = ("time_utc", "player", "roll", "label", "total", "outcome", "percentile")


def listing(t: Translator, rolls: Sequence[PastRoll], without_totals: Container[str]) -> Reply:
    """`without_totals` are the expressions that come only to an outcome."""
    if rolls:
        heading = t.line("The latest rolls, newest last:")
    else:
        heading = t.line("Nobody has rolled here yet. Try `/roll`")
    data = [
        {"name": roll.name, "expression": roll.expression, "label": roll.label, "total": roll.total}
        for roll in rolls
    ]
    lines = (_line(t, roll, roll.expression not in without_totals) for roll in rolls)
    return Reply([heading, *lines], data={"rolls": data})


def none_by(t: Translator, name: str) -> Line:
    return t.line("I found no recent rolls by “{name}” here.", name=stretch(name))


def _line(t: Translator, roll: PastRoll, has_total: bool) -> Line:
    parts: list[Inline | str] = [stretch(roll.name), ": ", stretch(roll.expression)]
    if roll.label:
        parts += [" (", stretch(roll.label), ")"]
    if roll.outcome and not has_total:
        return line_of(*parts, " → ", Span(outcome_name(t, roll.outcome), Style.BOLD))
    parts += [" → ", Span(whole(roll.total), Style.BOLD)]
    if roll.outcome:
        parts.append(f" · {outcome_name(t, roll.outcome)}")
    return line_of(*parts)


def spreadsheet(name: str) -> CsvWriter:
    return CsvWriter(name, _COLUMNS)


def spreadsheet_row(roll: PastRoll) -> list[object]:
    return [
        datetime.fromtimestamp(roll.time, UTC).strftime("%Y-%m-%d %H:%M:%S"),
        roll.name,
        roll.expression,
        roll.label or "",
        roll.total,
        roll.outcome or "",
        "" if roll.percentile is None else round(100 * roll.percentile, 2),
    ]
