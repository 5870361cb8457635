"""JSON as rows: openfootball's, football-data.org's, Understat's, and any plain list of records."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from bot.features.league.files.json_records import (
    Cells,
    Node,
    is_undrawn,
    result_of,
    setting_of,
    text_of,
)
from bot.features.league.files.layout import sheet_rows
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.reading import Oddity, Reading
from bot.features.league.files.rows import MOST_ROWS, FileRow
from bot.features.league.files.sheets import Sheet
from core.mistakes import Mistake
from grammar.league.columns import Header, is_of_games, known_columns

_LISTS = (
    *("rounds", "matches", "games", "fixtures", "results", "dates", "datesData"),
    *("standings", "table", "response", "data"),
)
_DEEPEST = 6
_DEEPEST_IN_A_RECORD = 2
_MOST_KEYS = 200
_MOST_DIGITS = 20
_SCORE_ROLES = {"score", "home_goals", "away_goals"}


def is_json(text: str) -> bool:
    """Football.TXT may begin with a bracket too: [Sat Aug/12]."""
    start = "".join(text[:1000].split())
    return start.startswith(("{", "[{", "[[", "[]", '["'))


def rows_of(text: str, reading: Reading) -> list[FileRow]:
    try:
        document = json.loads(text, parse_int=lambda digits: digits[:_MOST_DIGITS], strict=False)
    except json.JSONDecodeError as error:
        raise Mistake(LeagueFileMistake.BAD_JSON, row=error.lineno, column=error.colno) from None
    except RecursionError:
        document = {}
    return _rows(list(islice(_records(document, {}, depth=0), MOST_ROWS + 1)), reading)


def has_objects_in_cells(text: str) -> bool:
    """As when pandas saves Understat's games as CSV without flattening them."""
    return ",\"{'id': " in text[:1000]


def rows_of_objects_in_cells(sheet: Sheet, reading: Reading) -> list[FileRow]:
    keys, *rows = filter(any, sheet.values())
    records = [dict(zip(keys, map(_object_in, cells), strict=False)) for cells in rows]
    return _rows([(record, {}) for record in records], reading)


def _object_in(cell: str) -> Any:
    try:
        return ast.literal_eval(cell) if cell.startswith("{") else cell
    except (ValueError, SyntaxError, TypeError):
        return cell


def _rows(records: list[tuple[Node, Cells]], reading: Reading) -> list[FileRow]:
    rows = [_row(number, record, above) for number, (record, above) in enumerate(records, 1)]
    if any(is_of_games(row.header) and row.header.keys() & _SCORE_ROLES for row in rows):
        drawn = [row for row in rows if not is_undrawn(records[row.number - 1][0])]
        reading.oddities[Oddity.TEAMS_UNKNOWN] += len(rows) - len(drawn)
        return [FileRow(row.number, {"home": ""} | row.cells) for row in drawn]
    return _as_a_sheet(records, reading)


def _records(node: Any, above: Cells, depth: int) -> Iterator[tuple[Node, Cells]]:
    """Each one, with what the objects around it say."""
    if depth > _DEEPEST:
        return
    if isinstance(node, list):
        for child in node:
            yield from _records(child, above, depth + 1)
    elif isinstance(node, dict) and node.get("type") not in ("HOME", "AWAY"):  # parts of a table
        lists = [node[key] for key in _LISTS if _holds_records(node.get(key))]
        if not depth:
            lists = lists or list(filter(_holds_records, node.values()))
        if lists or any(node.get(key) == [] for key in _LISTS[:3]):
            name = text_of(node.get("name"))
            named = {"round" if depth else "division": name} if name else {}
            yield from _records(lists, above | named | setting_of(node), depth + 1)
        elif depth:
            yield node, above


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value[:1])


def _flat(record: Node, prefix: str = "", depth: int = 0) -> Cells:
    """Each value by its path, such as "goals h". An object with a name also stands for that name."""
    cells = {}
    for key, value in islice(record.items(), _MOST_KEYS):
        path = f"{prefix} {text_of(key)}".strip()
        if isinstance(value, list) and len(value) == 2:
            cells[path] = "-".join(map(text_of, value))
        elif not isinstance(value, dict) or text_of(value):
            cells[path] = text_of(value)
        if isinstance(value, dict) and depth < _DEEPEST_IN_A_RECORD:
            cells |= _flat(value, path, depth + 1)
    return cells


@lru_cache(maxsize=64)
def _header(keys: tuple[str, ...]) -> Header:
    return known_columns(keys)


def _row(number: int, record: Node, above: Cells) -> FileRow:
    flat = _flat(record)
    header = _header(tuple(flat)[:_MOST_KEYS])
    values = list(flat.values())
    cells = {role: values[index] for role, index in header.items()}
    result = result_of(record)
    if record.get("isResult") is False:  # Understat's word for a fixture
        result = dict.fromkeys(("home_goals", "away_goals", "home_xg", "away_xg"), "")
    filled = {role: text for role, text in cells.items() if text}
    return FileRow(
        number, above | filled | setting_of(record) | result, header | dict.fromkeys(result, 0)
    )


def _as_a_sheet(records: list[tuple[Node, Cells]], reading: Reading) -> list[FileRow]:
    """For a table, or where the keys do not say which are the teams and the score."""
    flat = [_flat(record) for record, _ in records]
    keys = list(dict.fromkeys(key for cells in flat for key in cells))[:_MOST_KEYS]
    # The keys are row 1, since a header is never row 0.
    sheet = {number: [cells.get(key, "") for key in keys] for number, cells in enumerate(flat, 2)}
    rows = sheet_rows.rows_of({1: keys} | sheet, reading) if keys else []
    for row in rows:
        row.number -= 1
        record, above = records[row.number - 1]
        row.cells = above | row.cells | setting_of(record)
    return rows
