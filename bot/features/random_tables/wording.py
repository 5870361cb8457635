"""What is said of tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum

from bot.chat.reply import (
    File,
    Json,
    Line,
    NextQuestion,
    Reply,
    Span,
    Style,
    joined,
    line_of,
    stretch,
)
from bot.chat.translator import Translator
from bot.chat.wording.general import shortened
from bot.chat.wording.numbers import percent, whole
from bot.features.dice.wording import mistakes
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.random_tables import (
    RandomTable,
    TableMistake,
    TableResult,
    TableRoller,
    TableRow,
)

_SHORT_TABLE = 300  # characters

CAUSES: dict[Enum, str] = {
    TableMistake.NO_ROWS: N_(
        "A table needs a name and at least two rows, with `;` between them, or a file with a row on each line."
    ),
    TableMistake.TOO_MANY_ROWS: N_("That is too many: the limit is {limit}."),
    TableMistake.ROW_TOO_LONG: N_(
        "The row “{found}” is too long: the limit is {limit} characters."
    ),
    TableMistake.TABLE_TOO_LONG: N_("The table is too long: the limit is {limit} characters."),
    TableMistake.NOT_TEXT: N_("That file is not text. Save it as CSV or as plain text."),
    TableMistake.NO_NUMBER: N_("The row “{found}” has no number. Give every row one, or none."),
    TableMistake.NO_TEXT: N_("The row “{found}” has only a number."),
    TableMistake.BACKWARDS: N_("{low}-{high} runs backwards."),
    TableMistake.GAP: N_("There is a gap: no row has {numbers}."),
    TableMistake.OVERLAP: N_("There is an overlap: “{first}” and “{second}” both have {numbers}."),
    TableMistake.OUT_OF_REACH: N_("The table's dice can never give the row “{found}”."),
    TableMistake.OPEN_WITHOUT_DICE: N_(
        "With a row such as `11+`, put the table's dice before its first row."
    ),
    TableMistake.NO_END: N_("`{found}` has no end, so the table needs a row such as `11+`."),
    TableMistake.TOO_WIDE: N_("`{found}` has too many totals for a table."),
    TableMistake.NOT_ONE_TOTAL: N_("“{found}” is not one total of dice, or the name of a table."),
    TableMistake.TOO_FEW_CHOICES: N_(
        "Give two or more things to pick from, and no fewer than are to be picked."
    ),
    TableMistake.TOO_MANY_TIMES: N_("A table can be rolled from 1 to {limit} times at once."),
    TableMistake.NOT_A_LIST: N_(
        "List the things with commas between them, or give a range such as `1-10`."
    ),
    TableMistake.COUNT_OR_THING: N_("Is “{found}” how many to pick, or part of the first thing?"),
    TableMistake.ONE_OR_TWO_THINGS: N_("Is “{found}” two things, or one?"),
}


def cause(t: Translator, mistake: Mistake) -> Line:
    values = mistake.values
    if mistake.kind not in CAUSES:
        return t.line(
            "In “{found}”: {cause}",
            found=shortened(values["inside"]),
            cause=mistakes.cause(t, mistake),
        )
    shown = {name: shortened(value) for name, value in values.items()}
    if "low" in values:
        shown["numbers"] = _numbers(values["low"], values["high"])
    return t.line(CAUSES[mistake.kind], **shown)


def _numbers(low: object, high: object) -> str:
    if high is None:
        return f"{low}+"
    if low is None:
        return f"{high}-"
    return str(low) if low == high else f"{low}-{high}"


def _written(row: TableRow) -> str:
    return f"{_numbers(row.low, row.high)} {row.text}"


def keep_for_the_asker(t: Translator, reply: Reply, old: RandomTable) -> None:
    """What was replaced or deleted, in a form that can be saved again."""
    rows = list(map(_written, old.rows))
    typed = f"{old.dice} {'; '.join(rows)}"
    if len(typed) <= _SHORT_TABLE and typed.count(";") < len(rows):
        reply.blocks.append(t.line("{name} used to be {text}", name=old.name, text=stretch(typed)))
        reply.next_questions = [NextQuestion(t("Undo"), f"/table save {old.name} {typed}")]
        return
    reply.files.append(File("table.txt", "\n".join([old.dice, *rows, ""]).encode()))
    reply.blocks.append(t.line("The rows that it had are in the file."))


def shown(t: Translator, table: RandomTable) -> Reply:
    outcomes: dict[str, float] = defaultdict(float)
    lines = [t.line("**{name}**, on {dice}:", name=table.name, dice=table.dice)]
    for row in table.rows:
        outcomes[row.text] += row.chance
        numbers = Span(_numbers(row.low, row.high), Style.CODE)
        lines.append(joined([line_of(numbers, " ", stretch(row.text)), percent(row.chance)]))
    data = {"name": table.name, "dice": table.dice, "outcomes": dict(outcomes), "method": "exact"}
    return Reply(list(lines), data=data)


def rolled(
    t: Translator,
    name: str,
    table: RandomTable,
    results: Sequence[TableResult],
    roller: TableRoller,
) -> Reply:
    heading = t.line(
        "{name} rolls {dice}",
        name=name,
        dice=t.line("{label}, {dice}", label=table.name, dice=table.dice),
    )
    lines = [
        joined(
            [
                line_of(whole(result.total), " → ", stretch(result.text, Style.BOLD)),
                percent(result.row.chance, 0),
            ]
        )
        for result in results
    ]
    if len(lines) == 1:
        lines = [t.line("{heading}: {result}", heading=heading, result=lines[0])]
    else:
        lines.insert(0, t.line("{heading}: {result}", heading=heading, result=""))
    if roller.details:
        details = " · ".join(f"{dice} = {whole(total)}" for dice, total in roller.details)
        lines.append(line_of(stretch(details), optional=True))
    lines += missing(t, sorted(roller.missing))
    if roller.is_cut_short:
        lines.append(t.line("That went on too long, so I did not roll what is in [ ]."))
    rolls: list[Json] = [
        {
            "total": result.total,
            "text": result.text,
            "row": result.row.text,
            "probability": result.row.chance,
        }
        for result in results
    ]
    return Reply(list(lines), data={"name": table.name, "rolls": rolls})


def missing(t: Translator, names: Sequence[str]) -> list[Line]:
    listed = stretch(t.comma.join(names))
    return [t.line("These are not tables here yet: {names}", names=listed)] if names else []
