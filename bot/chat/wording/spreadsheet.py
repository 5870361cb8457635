"""CSV files that a spreadsheet opens as they are meant."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence

from bot.chat.reply import File
from grammar.text import fold


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> File:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return File(name, text.getvalue().encode("utf-8-sig"))  # without the mark Excel garbles Chinese


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading text as a formula."""
    return f"'{cell}" if fold(cell[:50]).lstrip().startswith(("=", "+", "-", "@")) else cell
