"""CSV files that a spreadsheet opens as they are meant."""

from __future__ import annotations

import codecs
import csv
import io
import zipfile
from collections.abc import Iterable, Sequence
from typing import IO

from bot.chat.reply import FILE_BYTES, File
from grammar.text import fold


class CsvWriter:
    """A file that outgrows `FILE_BYTES` is zipped as it is written."""

    def __init__(self, name: str, header: Sequence[str]) -> None:
        self._name = name
        self._content = io.BytesIO()
        self._archive: zipfile.ZipFile | None = None
        self._stream: IO[bytes] = self._content
        self._stream.write(codecs.BOM_UTF8)  # without the mark Excel garbles Chinese
        self.add([header])

    @property
    def is_full(self) -> bool:
        """Even zipped, it should take no more."""
        return self._content.tell() > FILE_BYTES

    def add(self, rows: Iterable[Sequence[object]]) -> None:
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
        )
        self._stream.write(text.getvalue().encode())
        if self.is_full and not self._archive:
            so_far = self._content.getvalue()
            self._content = io.BytesIO()
            self._archive = zipfile.ZipFile(self._content, "w", zipfile.ZIP_DEFLATED)
            self._stream = self._archive.open(self._name, "w")
            self._stream.write(so_far)

    def finish(self) -> File:
        if not self._archive:
            return File(self._name, self._content.getvalue())
        self._stream.close()
        self._archive.close()
        return File(f"{self._name}.zip", self._content.getvalue())


def csv_file(name: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> File:
    writer = CsvWriter(name, header)
    writer.add(rows)
    return writer.finish()


def _inert(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading text as a formula."""
    return f"'{cell}" if fold(cell[:50]).lstrip().startswith(("=", "+", "-", "@")) else cell
