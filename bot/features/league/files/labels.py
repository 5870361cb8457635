"""Where each row belongs, by its cells and its sheet's name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.league.files.rows import FileRow, PricedMatch
from core.league.data import Standing
from core.league.stages import Stage
from grammar.league import titles
from grammar.league.stages import read_stage
from grammar.text import fold

_ROLES = ("division", "sheet", "season", "group", "stage", "round", "type", "country")


class Labels(NamedTuple):
    """Each is empty where the file does not say."""

    division: str
    is_sheets_name: bool  # the division
    country: str
    season: str
    is_season_stated: bool  # in a cell of its own, and not only as part of a title
    tournament: str
    group: str
    stage: Stage


class Game(NamedTuple):
    priced: PricedMatch
    labels: Labels

    @property
    def teams(self) -> tuple[str, ...]:
        return self.priced.match.sides


class TableLine(NamedTuple):
    standing: Standing
    labels: Labels

    @property
    def teams(self) -> tuple[str, ...]:
        return (self.standing.team,)


def labelled(rows: Sequence[FileRow]) -> Iterator[tuple[FileRow, Labels]]:
    with_divisions = {row.cells.get("sheet") for row in rows if row.text("division")}
    known: dict[tuple[object, ...], Labels] = {}  # most rows have the labels of many others
    for row in rows:
        key = *map(row.cells.get, _ROLES), bool(row.cells.get("date"))
        if key not in known:
            known[key] = _labels(row, row.cells.get("sheet") not in with_divisions)
        yield row, known[key]


def _cell(row: FileRow, role: str) -> str:
    return row.cells[role][: titles.LONGEST_TITLE] if row.text(role) else ""


def _labels(row: FileRow, sheet_may_name_it: bool) -> Labels:
    """It may read only the cells of `_ROLES`, and whether there is a date."""
    title, sheet, season, group = (
        _cell(row, role) for role in ("division", "sheet", "season", "group")
    )
    round_name = f"{_cell(row, 'stage')}, {_cell(row, 'round')}"
    stage = read_stage(
        fold(f"{round_name}, {group}"), fold(title), fold(sheet), fold(_cell(row, "type"))
    )
    if sheet_may_name_it:
        title, division = sheet, titles.division_of_sheet(sheet)
    else:
        division = titles.division_named(title)
    if group and titles.is_age_group(group):
        division, group = f"{division} {group}".strip(), ""
    everywhere = f"{round_name}, {season}, {title}, {sheet}"
    return Labels(
        division=division,
        is_sheets_name=sheet_may_name_it,
        country=_cell(row, "country"),
        season=titles.read_season(season) or _season_in(row, title, division, sheet),
        is_season_stated=bool(titles.read_season(season)),
        tournament=titles.tournament_in(f"{everywhere}, {group}"),
        group=(group.replace("_", " ") or titles.group_in(everywhere)) if stage.is_regular else "",
        stage=stage,
    )


def _season_in(row: FileRow, title: str, division: str, sheet: str) -> str:
    """Dates say more than a single year does."""
    if season := titles.season_in_title(title) or titles.season_in_title(sheet):
        return season
    if row.cells.get("date"):
        return ""
    return titles.year_in(sheet if sheet.isdecimal() else division)
