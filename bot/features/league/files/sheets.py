"""A spreadsheet, a CSV file or pasted text as numbered rows of cells."""

from __future__ import annotations

import csv
import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice

from bot.features.league.files.columns import header_of
from bot.features.league.files.errors import Unreadable
from core.messages import N_
from grammar.text import printable

Rows = list[tuple[int, list[str]]]

_MOST_ROWS, _MOST_COLUMNS = 70_000, 200
_MOST_UNPACKED = 60 * 2**20
_SEPARATORS = ",;\t|，；"
_HEADER_WITHIN = 40  # rows


def _cell(value: object) -> str:
    if isinstance(value, dt.date):
        return value.isoformat()[:10]
    text = " ".join(
        printable("" if value is None else str(value))[:200].replace("\u200b", "").split()
    )
    return re.sub(r'^="(.*)"$|^"(.*)"$|^\'(?=[0-9])', r"\1\2", text) if text[:1] in "=\"'" else text


def workbook(content: bytes) -> Iterator[Rows]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _MOST_UNPACKED:
                raise Unreadable(N_("it unpacks to more than the limit of 60 MB."))
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(
                io.BytesIO(content), read_only=True, data_only=True
            ).worksheets[:20]:
                sheet.reset_dimensions()  # type: ignore[union-attr,unused-ignore]  # some programs state them wrongly
                rows = islice(sheet.iter_rows(values_only=True), _MOST_ROWS)
                yield [
                    (number, list(map(_cell, row[:_MOST_COLUMNS])))
                    for number, row in enumerate(rows, 1)
                ]
    except Unreadable:
        raise
    except Exception as error:  # a damaged workbook fails in many ways
        raise Unreadable(
            N_("it is not a workbook that I can open. Save it as xlsx or CSV.")
        ) from error


def _split(text: str, separator: str, most: int) -> Rows:
    reader, rows, first = (
        csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True),
        [],
        1,
    )
    try:
        for cells in islice(reader, most):
            if (
                len(cells) == 1 and separator in cells[0] and "\n" not in cells[0]
            ):  # a whole row in quotes
                cells = next(csv.reader(cells, delimiter=separator))
            if sum(cell.count("\n") for cell in cells) > 3:
                raise csv.Error
            rows.append((first, list(map(_cell, cells[:_MOST_COLUMNS]))))
            first = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            N_("row {row} has a quotation mark that is never closed."), row=first
        ) from None
    return rows


def separated(text: str) -> Rows | None:
    """Split by whichever separator brings out a header that I know, if any does."""
    text = text.replace("\0", " ")
    aligned = re.sub(r"[ \t]{2,}|\t", "\t", text)
    head = [(text, each) for each in _SEPARATORS] + [(aligned, "\t"), (text, " ")]
    for version, separator in head:
        lines = version.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
        cells = (line.replace('"', "").split(separator)[:_MOST_COLUMNS] for line in lines)
        if any(header_of(list(map(_cell, each))) for each in cells):
            return _split(version, separator, _MOST_ROWS)
    return None
