"""Every shape of openfootball's JSON, as records."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from bot.features.league.files.columns import header_of
from bot.features.league.files.errors import Unreadable
from bot.features.league.files.records import Record
from core.messages import N_
from grammar.text import printable


def records(text: str) -> Iterator[Record]:
    try:
        document = json.loads(text, parse_int=lambda digits: digits[:20], strict=False)
    except json.JSONDecodeError as error:
        raise Unreadable(
            N_("it is not valid JSON: see line {row}, column {column}."),
            row=error.lineno,
            column=error.colno,
        ) from None
    except RecursionError:
        document = {}
    name = _text(document.get("name")) if isinstance(document, dict) else ""
    for number, (game, round_name) in enumerate(_games(document, ""), 1):
        yield Record(number, {"division": name, "round": round_name} | _cells(game))


def _text(value: Any) -> str:
    value = value.get("name") if isinstance(value, dict) else value
    return " ".join(printable(str(value)[:200]).split()) if isinstance(value, str | float) else ""


def _games(node: Any, round_name: str, depth: int = 0) -> Iterator[tuple[dict[str, Any], str]]:
    if depth > 6:
        return
    if isinstance(node, list):
        for each in node:
            yield from _games(each, round_name, depth + 1)
    elif isinstance(node, dict) and (
        lists := [node[key] for key in ("rounds", "matches", "games") if key in node]
    ):
        yield from _games(lists, _text(node.get("name")) if depth else "", depth + 1)
    elif isinstance(node, dict) and depth:
        yield node, round_name


def _cells(game: dict[str, Any]) -> dict[str, str]:
    values = list(game.values())
    cells = {role: _text(values[index]) for role, index in (header_of(list(game)) or {}).items()}
    score = game.get("score")
    score = score.get("ft") if isinstance(score, dict) else score
    if isinstance(score, list) and score:
        cells |= dict(zip(("home_goals", "away_goals"), map(_text, score), strict=False))
    return cells | {"home": cells.get("home", "")}
