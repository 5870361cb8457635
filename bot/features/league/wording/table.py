"""The table so far."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from bot.chat.reply import Block, Json, Line, Reply, Table
from bot.chat.translator import Translator
from bot.features.league.wording import overview
from bot.features.league.wording.names import name_in_column
from bot.features.league.wording.phrases import group_name
from core.league.state import LeagueState
from core.league.table import OUTCOMES, TableRow

_FORM_IN_DATA = dict(zip(OUTCOMES, "WDL", strict=True))
_UNKNOWN = "–"


def row_data(row: TableRow) -> Json:
    totals = row.totals
    data = {
        "name": row.team,
        "played": row.played,
        "points": row.points,
        "goal_difference": totals["gd"],
        "won": totals["wins"] if row.has_record else None,
        "drawn": totals["draws"] if row.has_record else None,
        "lost": totals["losses"] if row.has_record else None,
        "goals_for": totals["goals"] if row.has_goals else None,
        "goals_against": totals["conceded"] if row.has_goals else None,
        "form": "".join(_FORM_IN_DATA[outcome] for outcome in row.form),
    }
    return data | ({"group": row.group} if row.group is not None else {})


def under_headings(
    t: Translator, state: LeagueState, rows: Sequence[TableRow], cells: Sequence[list[str]], at: int
) -> Iterator[list[str]]:
    """With a row before each group, and between the sections of a split, in column `at`."""
    groups = [group_name(t, group.name) for group in state.groups]
    cuts = set(accumulate(map(len, state.sections[:-1])))
    for index, (row, own) in enumerate(zip(rows, cells, strict=True)):
        if state.groups and row.place == 1:
            heading = f"[{name_in_column(group_name(t, row.group), groups)}]"
            yield [heading if column == at else "" for column in range(len(own))]
        elif index in cuts:
            yield ["------" if column == at else "" for column in range(len(own))]
        yield own


def _letters(t: Translator) -> list[str]:
    return [t.in_context("column", "W"), t.in_context("column", "D"), t.in_context("column", "L")]


def form_text(t: Translator, row: TableRow) -> str:
    letter_of = dict(zip(OUTCOMES, _letters(t), strict=True))
    return "".join(map(letter_of.__getitem__, row.form))


def standings(t: Translator, state: LeagueState, rows: list[TableRow]) -> Reply:
    """In two parts, since a phone cannot show all of the columns side by side."""

    def record(row: TableRow) -> list[str]:
        outcomes = (str(row.totals[name]) if row.has_record else _UNKNOWN for name in OUTCOMES)
        return [str(row.played), *outcomes, str(row.points)]

    def goals_and_form(row: TableRow) -> list[str]:
        goals = f"{row.totals['goals']}-{row.totals['conceded']}" if row.has_goals else _UNKNOWN
        return [goals, f"{row.totals['gd']:+}", form_text(t, row)]

    def table(header: list[str], cells_of: Callable[[TableRow], list[str]]) -> Table:
        cells = [
            [str(row.place), name_in_column(row.team, state.teams), *cells_of(row)] for row in rows
        ]
        body = list(under_headings(t, state, rows, cells, at=1))
        return Table(["", t("Team"), *header], body, left=(1,))

    blocks: list[Block] = [
        table([t.in_context("column", "P"), *_letters(t), t("Pts")], record),
        *_split(t, state),
        *overview.entered(t, state),
        *overview.no_deductions(t, state),
    ]
    if any(row.played for row in rows):
        header = [t.in_context("column", "Goals"), t("GD"), t.in_context("column", "Form")]
        blocks.append(table(header, goals_and_form))
    if any(len(row.form) > 1 for row in rows):
        blocks.append(t.line("Form ends with the latest game.").as_optional())
    return Reply(blocks, data={"teams": list(map(row_data, rows))})


def _split(t: Translator, state: LeagueState) -> list[Line]:
    if not state.rules.split or not state.sections:
        return []
    if state.rules.split.halving:
        return [t.line("The league has split, and points were halved. No team can cross a line.")]
    return [t.line("The league has split. No team can cross a line.")]
