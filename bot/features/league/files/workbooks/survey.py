"""Look a workbook over before calamine opens it.

Calamine holds each sheet as a full rectangle, so one far cell in a small file can cost gigabytes.
It also reads both an error and a formula that was never worked out as an empty cell.
"""

from __future__ import annotations

import io
import re
import struct
import zipfile
from collections import defaultdict
from functools import cache
from typing import NamedTuple
from xml.parsers import expat

from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.rows import column_letters
from core.mistakes import Mistake

MOST_ROWS = 70_000
MOST_COLUMNS = 200
NO_VALUE = "=NO.STORED.VALUE"  # stands in the cell of such a formula
ZIP_START = b"PK\x03\x04"
XLS_START = b"\xd0\xcf\x11\xe0"

_MOST_UNPACKED = 60 * 2**20
_MOST_CELLS = 4_000_000  # in the rectangles held at one time, at up to 64 bytes each
_ODS_CONTENT = "content.xml"

_XLSX_CELL = re.compile(
    rb"<(?P<prefix>(?:\w++:)?)c(?P<attributes>(?:\s[^<>]*+)?)(?<!/)>"
    rb"(?P<body>(?:[^<]++|<(?!/?(?:\w++:)?c[\s/>]))*+)</(?P=prefix)c>"
)
_XLSX_ADDRESS = re.compile(rb"""\sr=["']([A-Z]{1,3})([0-9]{1,10})["']""")
_XLSX_TYPE = re.compile(rb"""\st=["'](\w+)""")
_XLSX_FORMULA = re.compile(rb"<(?:\w+:)?f[\s/>]")
_XLSX_VALUE = re.compile(rb"<(?:\w+:)?[vt](?:\s[^<>]*)?>([^<]+)")
# A sheet's DIMENSIONS record: its first row, its rows, its first column and its columns.
_XLS_SIZE = re.compile(rb"\x00\x02\x0e\x00(..\0\0..[\0\1]\0.\0.[\0\1])\0\0", re.DOTALL)


class Cell(NamedTuple):
    row: int  # from 1, like the column
    column: int

    @property
    def address(self) -> str:
        return f"{column_letters(self.column - 1)}{self.row}"


class Surveyed(NamedTuple):
    content: bytes  # safe to open
    without_value: dict[str, list[Cell]]  # by sheet, where `NO_VALUE` was not written in


def surveyed(content: bytes) -> Surveyed:
    if content.startswith(XLS_START):
        sizes = (struct.unpack("<IIHH", size) for size in _XLS_SIZE.findall(content))
        _require_room([Cell(rows, columns) for _, rows, _, columns in sizes])
        return Surveyed(content, {})
    if unpacks_too_big(content):
        raise Mistake(LeagueFileMistake.UNPACKS_TOO_BIG)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if _ODS_CONTENT in archive.namelist():
            return Surveyed(content, _OdsSurvey().run(archive.read(_ODS_CONTENT)))
        if "xl/workbook.bin" in archive.namelist():  # xlsb, which cannot be looked over
            raise Mistake(LeagueFileMistake.BAD_WORKBOOK)
        return Surveyed(_mended_xlsx(archive), {})


def unpacks_too_big(content: bytes) -> bool:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED


def has_sheet(content: bytes, name: str) -> bool:
    """Told without reading the cells. The name has to be plain ASCII."""
    if content.startswith(XLS_START):  # a name follows its length and whether it is wide
        spellings = b"\0" + name.encode(), b"\1" + name.encode("utf-16-le")
        return any(bytes([len(name)]) + spelling in content for spelling in spellings)
    try:
        if unpacks_too_big(content):
            return False
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            listing = _ODS_CONTENT if _ODS_CONTENT in archive.namelist() else "xl/workbook.xml"
            return f'name="{name}"'.encode() in archive.read(listing)
    except Exception:  # damage fails in many ways, and is reported when the cells are read
        return False


def _require_room(corners: list[Cell]) -> None:
    if sum(corner.row * corner.column for corner in corners) > _MOST_CELLS:
        farthest = max(corners, key=lambda corner: corner.row * corner.column)
        raise Mistake(LeagueFileMistake.SHEET_TOO_WIDE, cell=farthest.address)


def _mended_xlsx(archive: zipfile.ZipFile) -> bytes:
    mended = io.BytesIO()
    with zipfile.ZipFile(mended, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            copy.writestr(name, _mended_sheet(part) if b"sheetData" in part else part)
    return mended.getvalue()


def _mended_sheet(xml: bytes) -> bytes:
    """Without the cells that are too far out to be read, and with the unreadable ones as text."""
    rows = columns = 0

    def mended(cell: re.Match[bytes]) -> bytes:
        nonlocal rows, columns
        if address := _XLSX_ADDRESS.search(cell["attributes"]):
            row, column = int(address[2]), _column_number(address[1])
            if row > MOST_ROWS or column > MOST_COLUMNS:
                return b""
            rows, columns = max(rows, row), max(columns, column)
        text = _text_for(cell["attributes"], cell["body"])
        if text is None:
            return cell[0]
        return b'<c%s t="str"><v>%s</v></c>' % (address[0] if address else b"", text)

    xml = _XLSX_CELL.sub(mended, xml)
    _require_room([Cell(rows, columns)])
    return xml


def _text_for(attributes: bytes, body: bytes) -> bytes | None:
    """None for a cell that calamine reads well."""
    found = _XLSX_TYPE.search(attributes)
    kind = found[1] if found else b"n"
    if kind == b"e" and (error := _XLSX_VALUE.search(body)):
        return error[1]
    if _XLSX_FORMULA.search(body) and not _XLSX_VALUE.search(body) and kind != b"str":
        return NO_VALUE.encode()  # of type str, it came to the empty text
    return None


@cache
def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


class _OdsSurvey:
    """Cells have no addresses here: rows and cells say how often they repeat."""

    def __init__(self) -> None:
        self._corners: list[Cell] = []
        self._without_value: defaultdict[str, list[Cell]] = defaultdict(list)
        self._sheet = ""
        self._row = self._column = 0

    def run(self, xml: bytes) -> dict[str, list[Cell]]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.Parse(xml, True)
        _require_room(self._corners)
        return self._without_value

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet = attributes.get("table:name", "")
            self._row = 0
            self._corners.append(Cell(0, 0))
        elif tag == "table:table-row":
            self._row += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            has_value = any(name.startswith("office:") for name in attributes)
            if has_value or "table:formula" in attributes:
                self._corners[-1] = Cell(self._row, max(self._column, self._corners[-1].column))
                if not has_value:
                    self._without_value[self._sheet].append(Cell(self._row, self._column))
        elif tag == "text:p":
            # LibreOffice saves a formula that came to the empty text with only an empty paragraph.
            listed = self._without_value[self._sheet]
            if listed and listed[-1] == (self._row, self._column):
                listed.pop()
