"""The whole table of a question: in the message when it is short, and else as a file."""

from __future__ import annotations

from bot.chat.reply import Reply, Table, line, stretch
from bot.chat.wording.numbers import method, method_data, percent, span
from bot.chat.wording.spreadsheet import csv_file
from bot.features.dice.wording.rolls import understood
from bot.locales import Translator
from core.chance import Chance
from core.dice.answers import Report
from core.dice.questions import Question

_ROWS_IN_MESSAGE = 31


def word(t: Translator, question: Question, report: Report) -> Reply:
    trials = report.summaries[0].trials
    heading = t.line("{heading} ({method})", heading=understood(question), method=method(t, trials))
    reply = Reply([heading], data=method_data(trials))
    names = [t("Successes")] if question.tries else [str(side) for side in question.sides]
    for number, (name, table) in enumerate(zip(names, report.tables, strict=False), 1):
        exactly = table.probs.tolist()
        at_least, at_most = table.probs[::-1].cumsum()[::-1].tolist(), table.probs.cumsum().tolist()
        rows = list(
            zip(table.lows.tolist(), table.highs.tolist(), exactly, at_least, at_most, strict=True)
        )
        if len(report.tables) > 1:
            reply.blocks.append(line(stretch(name)))
        if sum(map(len, report.tables)) <= _ROWS_IN_MESSAGE:
            header = [
                name if question.tries else t("Total"),
                t("Exactly"),
                t("At least"),
                t("At most"),
            ]
            cells = [
                [span(t, low, high), *(_shown(p, trials) for p in chances)]
                for low, high, *chances in rows
            ]
            for row, column in ((0, 2), (-1, 3)):
                cells[row][column] = "100%" if not trials else cells[row][column]
            reply.blocks.append(Table(header, cells))
            continue
        header = (
            ["low", "high"] if table.is_binned else ["successes" if question.tries else "total"]
        )
        lines = (row if table.is_binned else row[1:] for row in rows)
        file_name = "odds.csv" if number == 1 else f"odds-{number}.csv"
        reply.files.append(csv_file(file_name, [*header, "exactly", "at_least", "at_most"], lines))
        reply.blocks.append(
            t.line(
                "The table has {rows} rows, so it is in {file}.",
                rows=f"{len(rows):,}",
                file=file_name,
            )
        )
    return reply


def _shown(p: float, trials: int | None) -> str:
    """Only the table's two ends are certain, whatever the floats add up to."""
    p = min(p, 1.0)
    return percent(Chance(p, 1 - p, trials=trials, resolution=1 / trials if trials else 1e-15))
