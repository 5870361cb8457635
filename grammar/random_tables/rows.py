"""Cut a typed table, or a file, into rows and their numbers."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.mistakes import Mistake
from core.tabletop.random_tables import MAX_ROWS, MAX_TABLE_LENGTH, TableMistake, TableRow
from grammar.text import fold, printable

_INSERT = r"\[\[(?:[^\[\]]|\[[^\[\]]*\])*+\]\]"
_DICE = re.compile(r"(?P<dice>[0-9]*d(?:[0-9]+|%|f)(?:[!a-z0-9]|[-+*][0-9])*)(?:\s*[:,;|]|\s|$)")
_NUMBERS = re.compile(
    r"""(?P<low>-?[0-9]{1,9})
    (?: \s*(?:[-~到至]|to\s|\.\.)\s*(?P<high>-?[0-9]{1,9}) | (?P<open>\+|-(?![\w-])(?<!\s-)) )?
    "?(?P<mark>\ *[,;|\t]|\s*[:)=]|\.(?![0-9])|\s+-\s|\s|$|(?=[^\x00-\x7f]))""",
    re.VERBOSE,
)
_LAST_CELL = re.compile(r"^(?P<others>.+)(?P<separator>[,;|\t]) *(?P<last>[^,;|\t]+)$")
_BULLET = re.compile(r"[-*•·]\s+")
_SAYS_NOTHING = re.compile(r"""[-\s,;|:="`]*|sep=.""")


@dataclass(frozen=True, slots=True)
class WrittenTable:
    rows: list[TableRow]
    dice: str = ""  # as typed, if it names any
    skipped: tuple[str, ...] = ()  # a file's lines above its first row
    is_numbered: bool = True  # or else its rows were given 1, 2, 3


def cut_at(separators: str, text: str) -> list[str]:
    """But not inside [[ ]]."""
    pieces = re.finditer(rf"(?:{_INSERT}|[^{separators}])+", fold(text))
    return [piece for found in pieces if (piece := text[found.start() : found.end()].strip())]


def typed_table(text: str) -> WrittenTable:
    """Its rows are parted by lines, or else by semicolons, or else by commas."""
    dice = _DICE.match(fold(text))
    rest = text[dice.end() :].strip() if dice else text
    if dice and not _NUMBERS.match(fold(rest)) and not dice[0].rstrip().endswith(":"):
        dice, rest = None, text  # as in "1d4 goblins; a troll"
    lines = _lines(rest)
    if len(lines) < 2:
        lines = cut_at(";", rest)
    if len(lines) < 2:
        lines = _with_own_commas(cut_at(",", rest))
    return _table(lines, dice["dice"] if dice else "", has_headings="\n" in rest)


def table_in_file(text: str, dice: str) -> WrittenTable:
    """`dice` is what was typed beside it, if anything."""
    if len(text) > 2 * MAX_TABLE_LENGTH:
        raise Mistake(TableMistake.TABLE_TOO_LONG, limit=MAX_TABLE_LENGTH)
    if "\x00" in text or text.startswith("PK\x03\x04"):
        raise Mistake(TableMistake.NOT_TEXT)
    lines = _lines(printable(text))
    if len(lines) == 1:
        return typed_table(f"{dice} {lines[0]}".strip())
    return _table(_with_numbers_first(lines), dice, has_headings=True)


def _with_numbers_first(lines: list[str]) -> list[str]:
    """If a file has its ranges in the last column."""
    moved = [_LAST_CELL.sub(r"\g<last>\g<separator>\g<others>", line) for line in lines]
    has_ranges = any((numbers := _numbers_of(line)) and numbers["high"] for line in moved)
    return moved if has_ranges and not _is_numbered(lines, has_dice=False) else lines


def _lines(text: str) -> list[str]:
    lines = (line.strip().strip("|").strip().lstrip(",;\t") for line in text.splitlines())
    return [line for line in lines if not _SAYS_NOTHING.fullmatch(line)]


def _with_own_commas(pieces: list[str]) -> list[str]:
    """Among numbered rows, a piece with no number is the rest of the row before it."""
    if not _is_numbered(pieces, has_dice=False):
        return pieces
    rows = pieces[:1]
    for piece in pieces[1:]:
        rows[-1:] = [rows[-1], piece] if _numbers_of(piece) else [f"{rows[-1]}, {piece}"]
    return rows


def _numbers_of(line: str) -> re.Match[str] | None:
    return _NUMBERS.match(fold(line), int(line.startswith('"')))


def _is_numbered(lines: Sequence[str], has_dice: bool) -> bool:
    """Not where the numbers belong to the rows, as in "10 gold; 50 gold"."""
    found = [numbers for numbers in map(_numbers_of, lines) if numbers]
    if not found or has_dice or any(numbers["high"] for numbers in found):
        return bool(found)
    is_marked = all(numbers["mark"].strip(" ") for numbers in found)
    return (
        len(found) >= len(lines) / 2 and len(found) > 1 and (is_marked or int(found[0]["low"]) == 1)
    )


def _table(lines: list[str], dice: str, has_headings: bool) -> WrittenTable:
    if len(lines) > 2 * MAX_ROWS:
        raise Mistake(TableMistake.TOO_MANY_ROWS, limit=MAX_ROWS)
    if not _is_numbered(lines, bool(dice)):
        if dice and lines:
            raise Mistake(TableMistake.NO_NUMBER, found=lines[0])
        plain = [TableRow(at, at, _plain(line)) for at, line in enumerate(lines, 1)]
        return WrittenTable(plain, is_numbered=False)
    first = next(index for index, line in enumerate(lines) if _numbers_of(line))
    headings = lines[:first] if has_headings else []
    for heading in headings:
        if not dice and (found := _DICE.search(fold(heading).replace('"', " ").replace(")", " "))):
            dice = found["dice"]
    rows = list(map(_row, lines[len(headings) :]))
    return WrittenTable(_with_hundred(rows), dice, tuple(headings))


def _plain(line: str) -> str:
    line = line.rstrip(",;\t")
    if bullet := _BULLET.match(line):
        return line[bullet.end() :]
    return _cells(line, ",")[0] if re.fullmatch('"(?:[^"]|"")+"', line) else line


def _cells(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def _row(line: str) -> TableRow:
    numbers = _numbers_of(line)
    if not numbers:
        raise Mistake(TableMistake.NO_NUMBER, found=line)
    low, high = int(numbers["low"]), int(numbers["high"] or numbers["low"])
    text, separator = line[numbers.end() :].strip(), numbers["mark"].strip(" ")
    if separator and separator in ",;|\t":
        cells = _cells(text, separator)
        if len(cells) > 1 and not numbers["high"] and re.fullmatch("[0-9]{1,9}", cells[0]):
            high = int(cells.pop(0))  # its ends have a column each
        text = ", ".join(cells)
    if not text:
        raise Mistake(TableMistake.NO_TEXT, found=line)
    if numbers["open"]:
        return TableRow(low, None, text) if numbers["open"] == "+" else TableRow(None, low, text)
    return TableRow(low, high, text)


def _with_hundred(rows: list[TableRow]) -> list[TableRow]:
    """A last row that ends on 00 ends on 100."""
    *others, last = rows
    if others and last.high == 0 and others[0].low == 1:
        last = replace(last, low=last.low or 100, high=100)
    for row in (*others, last):
        if row.low is not None and row.high is not None and row.low > row.high:
            raise Mistake(TableMistake.BACKWARDS, low=row.low, high=row.high)
    return [*others, last]
