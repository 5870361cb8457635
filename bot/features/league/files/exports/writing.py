"""A league as a workbook. Text is always written as text, so none becomes a formula or a date."""

from __future__ import annotations

import datetime as dt
import io
from dataclasses import replace
from typing import Any

from bot.chat.translator import Translator
from bot.features.league.files.exports import games
from bot.features.league.files.exports.settings import settings_of
from core.league.data import League, by_date
from core.league.restoring import without_people
from core.league.view import view_of

STORED_SHEET = "Oddsbot league"  # by which an export is known, so it is never translated

_FIRST_SURE_DAY = dt.date(1900, 3, 1)  # spreadsheets have no earlier dates
_LAST_ROW = 10_000


def workbook_of(t: Translator, league: League) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _add_games(t, book, league)
        _add_stored(t, book, league)
    return file.getvalue()


def _add_games(t: Translator, book: Any, league: League) -> None:
    sheet = book.add_worksheet(t("Games"))
    as_text = book.add_format({"num_format": "@"})
    sheet.set_column("A:A", 12, book.add_format({"num_format": "yyyy-mm-dd", "align": "left"}))
    sheet.set_column("B:C", 28, as_text)
    sheet.set_column("D:E", 12)
    sheet.set_column("F:F", 14, as_text)
    sheet.write_row(0, 0, games.headings(t), book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    choices = {
        "validate": "list",
        "source": games.statuses(t),
        "show_error": False,
        "input_message": t("H-W is a walkover to the home team, and A-W to the away team."),
    }
    sheet.data_validation(1, 5, _LAST_ROW, 5, choices)
    matches = view_of(replace(league, asof=None)).fixtures.matches
    for number, match in enumerate(by_date(matches), 1):
        for column, value in enumerate(games.row_of(t, match)):
            if isinstance(value, int):
                sheet.write_number(number, column, value)
            elif isinstance(value, dt.date) and value >= _FIRST_SURE_DAY:
                sheet.write_datetime(number, column, value)
            elif value:
                # XlsxWriter takes <r>…</r> for markup of its own. The space is dropped on reading.
                sheet.write_string(
                    number, column, f"{value} " if str(value).endswith("</r>") else str(value)
                )


def _add_stored(t: Translator, book: Any, league: League) -> None:
    sheet = book.add_worksheet(STORED_SHEET)
    as_text = book.add_format({"num_format": "@"})
    sheet.set_column("A:A", 36, as_text)
    sheet.set_column("B:B", 80)  # in a text column, Excel shows a long cell as ####
    note = t("The league loads back from this sheet. Change games on the first one, not here.")
    sheet.write_string(0, 0, f"# {note}", book.add_format({"bold": True}))
    for number, setting in enumerate(settings_of(without_people(league)), 1):
        sheet.write_string(number, 0, setting.path)
        sheet.write_string(number, 1, setting.value)
