"""Tell which kind of file this is, and hand it to the reader of its rows."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator

from bot.chat.decoding import decoded
from bot.features.league.files import football_txt, json_rows, plain_text, sheets
from bot.features.league.files.layout import sheet_rows
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.reading import FileRows, Reading, oddities_of
from bot.features.league.files.rows import MOST_ROWS, FileRow
from bot.features.league.files.workbooks.reader import Worksheet, is_workbook, worksheets
from core.league.stages import Phase
from core.mistakes import Mistake
from grammar.league.pasted import commas_part_games, is_chat
from grammar.league.stages import read_stage


def read_rows(content: bytes, today: dt.date | None = None) -> FileRows:
    """Without `today`, a pasted game is dated only by a whole date."""
    reading = Reading()
    if is_workbook(content):
        rows = _rows_of_workbook(content, reading)
    else:
        text, encoding = decoded(content)
        rows = _rows_of_text(text, reading, today)
        if encoding and (names := _names_beyond_ascii(rows)):
            reading.guessed_names[encoding] = names
    if len(rows) > MOST_ROWS:
        raise Mistake(LeagueFileMistake.TOO_MANY_ROWS)
    for row in rows:
        if row.is_match and (oddities := oddities_of(row)) and not row.is_bye and _may_count(row):
            reading.oddities.update(oddities)
    return FileRows(rows, reading)


def _names_beyond_ascii(rows: list[FileRow]) -> list[str]:
    names = (row.cells.get(role, "") for row in rows for role in ("home", "away", "team"))
    return [name for name in dict.fromkeys(names) if not name.isascii()]


def _may_count(row: FileRow) -> bool:
    """A shoot-out in a cup tie is no oddity, and no draw in the table."""
    stage = read_stage(f"{row.text('stage')}, {row.text('round')}", "", "", row.text("type"))
    return not (stage.is_cup or stage.is_friendly or stage.phase is Phase.KNOCKOUT)


def _rows_of_text(text: str, reading: Reading, today: dt.date | None) -> list[FileRow]:
    if json_rows.is_json(text):
        return json_rows.rows_of(text, reading)
    if is_chat(text):
        return list(plain_text.rows_of(text, reading, today))
    if json_rows.has_objects_in_cells(text) and (sheet := sheets.evenly_separated(text)):
        return json_rows.rows_of_objects_in_cells(sheet, reading)
    if sheet := sheets.separated(text):
        return sheet_rows.rows_of(sheet, reading)
    if football_txt.is_football_txt(text):
        return list(football_txt.rows_of(text, reading))
    if not commas_part_games(text) and (rows := _rows_without_known_header(text, reading)):
        return rows
    try:
        return list(plain_text.rows_of(text, reading, today))
    except Mistake:
        if rows := _rows_without_known_header(sheets.with_tabs(text), reading):
            return rows
        raise


def _rows_without_known_header(text: str, reading: Reading) -> list[FileRow]:
    sheet = sheets.evenly_separated(text)
    return sheet_rows.rows_of(sheet, reading) if sheet else []


def _rows_of_workbook(content: bytes, reading: Reading) -> list[FileRow]:
    """A workbook has other sheets too, such as scorers and contacts, so one may be passed over."""
    rows: list[FileRow] = []
    doubtful: list[Worksheet] = []
    for sheet in worksheets(content):
        if sheet_rows.is_about_a_league(sheet.rows):
            found = _rows_of_worksheet(sheet, reading)
            rows += found
            if not found and sheet_rows.has_scores(sheet.rows):
                reading.unread_sheets.append(sheet.name)
        elif any(map(any, sheet.rows.values())):
            # Only the first may still be read, so the others' cells are not kept.
            doubtful = doubtful or [sheet]
            reading.unread_sheets.append(sheet.name)
        if len(rows) > MOST_ROWS:
            break
    if doubtful and not rows:
        reading.unread_sheets.remove(doubtful[0].name)
        return _rows_of_worksheet(doubtful[0], reading)
    return rows


def _rows_of_worksheet(sheet: Worksheet, reading: Reading) -> list[FileRow]:
    sheet.require_values(_texts_used)
    rows = sheet_rows.rows_of(sheet.rows, reading)
    for row in rows:
        row.cells["sheet"] = sheet.name
    return rows


def _texts_used(sheet: sheets.Sheet) -> Iterator[str]:
    for row in sheet_rows.rows_of(sheet, Reading()):
        # The goal difference is worked out where both its parts are given.
        unused = "difference" if row.text("for") and row.text("against") else None
        yield from (text for role, text in row.cells.items() if role != unused)
