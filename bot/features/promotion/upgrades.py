"""From the JSON that earlier versions stored to that of the next.

Nothing here may use the grammar or the core's types: those will change, and what was stored will not.
"""

from __future__ import annotations

import re
from typing import Any

from bot.storage.formats import UnreadableDocument

# Version 1 always wrote a question in this order, each phrase after a space.
_QUESTION = re.compile(
    r"(?: (?P<rank>\d+[kd])(?: to (?P<goal>\d+[kd]))?)?"
    r"(?: (?P<rule>[\d.]+of\d+))?"
    r"(?: (?P<record>(?:\d+-\d+|\d+W\d+L\d+D)(?: bye)*))?"
    r"(?: (?P<strength>[\d.]+%(?: [\d.]+%)*|(?:elo|gor) [\d.]+ vs [\d.]+|form \d+/\d+))?"
    r"(?: top (?P<top>\d+|[\d.]+%))?"
    r"(?: rounds (?P<rounds>\d+))?"
    r"(?: draw (?P<draw>[\d.]+%))?"
    r"(?: tries (?P<tries>\d+))?"
    r"(?: target (?P<target>[\d.]+%))?"
    r"(?: (?P<by_round>by round))?"
    r"(?: players (?P<players>\d+))?"
    r"(?: spread (?P<spread>\d+))?"
    r"(?: (?P<swiss>swiss|adjacent))?"
)


def ladder_from_rows(rows: list[list[int]]) -> list[dict[str, Any]]:
    return [
        {"lowest": lowest, "highest": highest, "rule": {"halves": halves, "games": games}}
        for lowest, highest, halves, games in rows
    ]


def state_from_text(state: dict[str, Any]) -> dict[str, Any]:
    ladder = state["ladder"]
    return {
        "query": _query(state["question"]),
        "name": state["name"],
        "own_ladder": [_rung(rung) for rung in ladder.split("; ")] if ladder else None,
        "results": list(state["results"]),
    }


def _query(question: str) -> dict[str, Any]:
    found = _QUESTION.fullmatch("".join(f" {word}" for word in question.split()))
    if not found:
        raise UnreadableDocument("not a question of version 1")
    return {name: _value(name, text) for name, text in found.groupdict().items() if text}


def _value(name: str, text: str) -> object:
    match name:
        case "rank" | "goal":
            return _rank(text)
        case "rule":
            return _rule(text)
        case "record":
            return _record(text)
        case "strength":
            return _strength(text)
        case "by_round":
            return True
        case "swiss":
            return text == "swiss"
        case _:
            return _share(text) if text.endswith("%") else int(text)


def _rank(text: str) -> int:
    number = int(text[:-1])
    return number if text.endswith("d") else 1 - number


def _rule(text: str) -> dict[str, int]:
    points, games = text.split("of")
    return {"halves": round(2 * float(points)), "games": int(games)}


def _record(text: str) -> dict[str, int]:
    counts = map(int, re.findall(r"\d+", text))
    return dict(zip(("wins", "losses", "draws"), counts, strict=False), byes=text.count("bye"))


def _strength(text: str) -> dict[str, Any]:
    match text.replace("/", " ").split():
        case ["form", wins, games]:
            return {"wins": int(wins), "games": int(games)}
        case [system, own, "vs", other]:
            return {"system": system, "own": float(own), "other": float(other)}
        case [percent]:
            return {"p": _share(percent)}
        case percents:
            return {"ps": [_share(percent) for percent in percents]}


def _share(percent: str) -> float:
    return round(float(percent.removesuffix("%")) / 100, 12)


def _rung(text: str) -> dict[str, Any]:
    """Its ranks are written as 5k, 1-2k, 2-4d or 2k-1d."""
    ranks, rule = text.split()
    last_unit = ranks[-1]
    ends = [_rank(end + last_unit if end.isdigit() else end) for end in ranks.split("-")]
    return {"lowest": min(ends), "highest": max(ends), "rule": _rule(rule)}
