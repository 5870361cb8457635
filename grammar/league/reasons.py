"""Why points are deducted, as in "Ashby 3 for an ineligible player"."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from core.league.data import Deduction
from core.league.known_teams import KnownTeams
from core.mistakes import Mistake
from grammar.league.lexer import KEYWORDS_ALONE
from grammar.league.marking import NameMarker
from grammar.league.team_lines import parse_deduction
from grammar.league.words import ALPHABETIC, written_pattern
from grammar.text import fold
from grammar.vocabulary import pattern_for

_BECAUSE = re.compile(rf"{pattern_for('league.points.because')}(?:(?<![a-z])|(?![a-z]))")
_NO_REASON = re.compile(written_pattern("league.points.no_reason"))
_TAKE = re.compile(pattern_for("league.points.take"))
_PIECE = re.compile(rf"[0-9]+|{ALPHABETIC}+|\S")
_FIGURE_NEXT = re.compile(r"[\s:-]*(?:\D?[0-9])")
_MARKS = " ,，:：-–()（）"
_LONGEST_DEDUCTION = 100  # in characters, without its reason


class TypedDeduction(NamedTuple):
    deduction: Deduction
    text: str  # without the reason
    reason: str = ""


def parse_with_reason(line: str, teams: KnownTeams, today: dt.date) -> TypedDeduction:
    """The least is taken for a reason that leaves a deduction from one of the league's teams."""
    readings = []
    for text, reason in _ways_to_part(line, teams):
        with suppress(Mistake):
            readings.append(TypedDeduction(parse_deduction(text, teams, today), text, reason))
            if teams.called(readings[-1].deduction.team):
                return readings[-1]
    return readings[0] if readings else TypedDeduction(parse_deduction(line, teams, today), line)


def _ways_to_part(line: str, teams: KnownTeams) -> Iterator[tuple[str, str]]:
    yield line, ""
    folded = fold(line)
    names = list(NameMarker(teams, KEYWORDS_ALONE).spans(line))

    def is_a_reason(start: int, end: int) -> bool:
        """A figure or a team may be a second deduction, unless it follows such as "for"."""
        reason = folded[start:end].strip(_MARKS)
        named = [name_ends for begins, name_ends in names if start < name_ends and begins < end]
        if any(begins < start < name_ends for begins, name_ends in names):
            return False
        if _NO_REASON.search(reason) or any(_FIGURE_NEXT.match(folded, at, end) for at in named):
            return False
        is_plain = not named and not any(map(str.isdigit, reason)) and not _TAKE.search(reason)
        return bool(reason) and (is_plain or bool(_BECAUSE.match(reason)))

    starts = [found.start() for found in _PIECE.finditer(folded, 0, _LONGEST_DEDUCTION)]
    for start in reversed(starts[1:]):
        if is_a_reason(start, len(line)):
            yield line[:start].strip(_MARKS), line[start:].strip(_MARKS)
    # In Chinese it may come first, as in 老男孩因冒名顶替扣3分.
    if names and (take := _TAKE.search(folded, names[0][1])):
        start, end = names[0][1], take.start()
        if _BECAUSE.match(folded[start:end].strip(_MARKS)) and is_a_reason(start, end):
            yield f"{line[:start]} {line[end:]}", line[start:end].strip(_MARKS)
