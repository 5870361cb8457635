"""Deductions and adjustments, as people type them."""

from __future__ import annotations

import re

from core.league.data import Deduction
from core.league.edits import TypedAdjustment
from core.league.mistakes import LeagueMistake
from core.mistakes import Mistake
from grammar.league.dates import read_date, split_off_date
from grammar.text import fold
from grammar.vocabulary import pattern_for

_DEDUCTION = re.compile(
    r"(?P<team>.+?)\s*-?(?<![0-9.+])(?P<points>[0-9]{1,3})"
    rf"(?:\s*{pattern_for('league.points.unit')})?"
)
_ADJUSTMENT = re.compile(
    r"(?P<team>.+?)\s*(?<![0-9])(?P<points>[-+]?(?:[0-9]?[.,][0-9]{1,3}|[0-9]))"
    rf"(?:\s*(?:{pattern_for('league.points.for')}\s*|,|\s)(?P<matches>[1-9][0-9]{{0,2}})"
    rf"\s*{pattern_for('league.points.matches')}?)?"
)


def parse_deduction(line: str) -> Deduction:
    """Such as "Everton 8" and "Everton -2 points on 2024-04-08"."""
    text, date_text = split_off_date(line)
    found = _DEDUCTION.fullmatch(fold(text))
    date = read_date(date_text)
    if not found or (date_text and not date):
        raise Mistake(LeagueMistake.BAD_DEDUCTION)
    return Deduction(text[: found.end("team")], int(found["points"]), date)


def parse_adjustment(line: str) -> TypedAdjustment:
    """Such as "Chelsea +0.3 for 6"."""
    found = _ADJUSTMENT.fullmatch(fold(line))
    if not found:
        raise Mistake(LeagueMistake.BAD_ADJUSTMENT)
    return TypedAdjustment(
        team=line[: found.end("team")],
        points=float(found["points"].replace(",", ".")),
        matches=int(found["matches"]) if found["matches"] else None,
    )
