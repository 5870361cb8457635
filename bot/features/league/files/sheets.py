"""A CSV file or a pasted sheet, split into cells."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from bot.features.league.files.mistakes import LeagueFileMistake
from core.mistakes import Mistake
from grammar.league.columns import header_of
from grammar.text import printable

Sheet = dict[int, list[str]]  # each row's cells, by its number

_MOST_ROWS = 70_000
_MOST_COLUMNS = 200
_LONGEST_CELL = 200
_MOST_BREAKS_IN_A_ROW = 3  # more, and a quotation mark has swallowed the rows after it
_SEPARATORS = ",;\t|，；"
_HEADER_WITHIN = 40  # rows
_SEEN_OF_TEXT = 100_000  # characters
_QUOTED = re.compile(r'"[^"\n]*"')
# How spreadsheets keep a cell as text: ="2-1", "2-1" and '2-1.
_GUARDS = re.compile(r'^="(.*)"$|^"(.*)"$|^\'(?=[0-9])')


def clean_cell(cell: str) -> str:
    text = " ".join(printable(cell)[:_LONGEST_CELL].replace("\u200b", "").split())
    return _GUARDS.sub(r"\1\2", text) if text.startswith(("=", '"', "'")) else text


def separated(text: str, is_header: Callable[[list[str]], object] = header_of) -> Sheet | None:
    """Split by whichever separator brings out a header that I know, if any does."""
    text = text.replace("\0", " ")
    for separator in _SEPARATORS:
        if _has_header(text, separator, is_header):
            return _split(text, separator)
    aligned = with_tabs(text)
    if _has_header(aligned, "\t", is_header):
        return _split(aligned, "\t")
    return _split(text, " ") if _has_header(text, " ", is_header) else None


def with_tabs(text: str) -> str:
    """Columns that were lined up with spaces are parted by tabs instead."""
    return re.sub(r"[ \t]{2,}|\t", "\t", text)


def evenly_separated(text: str) -> Sheet | None:
    """Without a header to go by: split by the separator that gives the most rows of one width."""
    text = text.replace("\0", " ")
    lines = _QUOTED.sub("", text[:_SEEN_OF_TEXT]).split("\n")[:_HEADER_WITHIN]

    def evenness(separator: str) -> tuple[int, int]:
        counts = Counter(filter(None, (line.count(separator) for line in lines)))
        return max(((rows, width) for width, rows in counts.items()), default=(0, 0))

    separator = max(_SEPARATORS, key=evenness)
    # A row that is quoted whole hides its separators.
    if evenness(separator)[0] < 2:
        lines = text[:_SEEN_OF_TEXT].split("\n")[:_HEADER_WITHIN]
        separator = max(_SEPARATORS, key=evenness)
    return _split(text, separator) if evenness(separator)[0] >= 2 else None


def _has_header(text: str, separator: str, is_header: Callable[[list[str]], object]) -> bool:
    lines = text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
    if separator == " ":  # or else a cross-table's corner, "Home \ Away", would be a header
        lines = [line for line in lines if not any(other in line for other in _SEPARATORS)]
    rows = (line.replace('"', "").split(separator)[:_MOST_COLUMNS] for line in lines)
    return any(is_header(list(map(clean_cell, row))) for row in rows)


def _split(text: str, separator: str) -> Sheet:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    sheet = {}
    number = 1
    try:
        for cells in islice(reader, _MOST_ROWS):
            is_quoted_whole = len(cells) == 1 and separator in cells[0] and "\n" not in cells[0]
            if is_quoted_whole:
                cells = next(csv.reader(cells, delimiter=separator))
            if sum(cell.count("\n") for cell in cells) > _MOST_BREAKS_IN_A_ROW:
                raise csv.Error
            sheet[number] = list(map(clean_cell, cells[:_MOST_COLUMNS]))
            number = reader.line_num + 1
        if any(map(any, reader)):  # a spreadsheet may save empty rows far beyond its last
            raise Mistake(LeagueFileMistake.TOO_MANY_ROWS)
    except csv.Error:
        raise Mistake(LeagueFileMistake.OPEN_QUOTE, row=number) from None
    return sheet
