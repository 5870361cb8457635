"""Every shape of openfootball's JSON, as rows."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.rows import FileRow
from core.mistakes import Mistake
from grammar.league.columns import header_of
from grammar.text import printable

_LISTS = ("rounds", "matches", "games")
_DEEPEST = 6
_LONGEST_TEXT = 200
_MOST_DIGITS = 20


def rows_of(text: str) -> Iterator[FileRow]:
    try:
        document = json.loads(text, parse_int=lambda digits: digits[:_MOST_DIGITS], strict=False)
    except json.JSONDecodeError as error:
        raise Mistake(LeagueFileMistake.BAD_JSON, row=error.lineno, column=error.colno) from None
    except RecursionError:
        document = {}
    division = _text(document.get("name")) if isinstance(document, dict) else ""
    for number, cells in enumerate(_matches(document, round_name="", depth=0), 1):
        yield FileRow(number, {"division": division} | cells)


def _text(value: Any) -> str:
    if isinstance(value, dict):
        value = value.get("name")
    if not isinstance(value, str | float):
        return ""
    return " ".join(printable(str(value)[:_LONGEST_TEXT]).split())


def _matches(node: Any, round_name: str, depth: int) -> Iterator[dict[str, str]]:
    """Each one's cells."""
    if depth > _DEEPEST:
        return
    if isinstance(node, list):
        for child in node:
            yield from _matches(child, round_name, depth + 1)
    elif isinstance(node, dict):
        if lists := [node[key] for key in _LISTS if key in node]:
            yield from _matches(lists, _text(node.get("name")) if depth else "", depth + 1)
        elif depth:
            yield {"round": round_name} | _cells(node)


def _cells(match: dict[str, Any]) -> dict[str, str]:
    values = list(match.values())
    header = header_of(list(match)) or {}
    cells = {"home": ""} | {role: _text(values[index]) for role, index in header.items()}
    score = match.get("score")
    if isinstance(score, dict):
        score = score.get("ft")
    if isinstance(score, list):
        cells |= dict(zip(("home_goals", "away_goals"), map(_text, score), strict=False))
    return cells
