"""Lines about one team: its deduction, its adjustment and its other names."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Iterator

from lark import Token, Transformer

from core.league.choices import Alias
from core.league.data import Deduction
from core.league.edits import TypedAdjustment
from core.league.known_teams import KnownTeams
from core.league.mistakes import LeagueMistake
from core.league.names import MAX_NAME, unspaced
from core.mistakes import Mistake
from grammar.league.cover import parsed, parser_of
from grammar.league.days import DAY, Calendar
from grammar.league.lexer import KEYWORDS_ALONE
from grammar.league.marking import NameMarker
from grammar.text import fold
from grammar.vocabulary import pattern_for

_TERMINALS = {
    "DECIMAL": r"(?<![0-9])(?:[-+]?[0-9]?[.,][0-9]{1,3}|\+[0-9]{1,3})(?![0-9])",
    "NEGATIVE": r"-[0-9]{1,3}(?![0-9])",
    "WHOLE": r"[0-9]{1,3}(?![0-9])",
    **{
        key.upper(): rf"{pattern_for(f'league.points.{key}')}(?![a-z])"
        for key in ("unit", "take", "for", "from", "matches")
    },
    "COMMA": ",",
    "WORDS": r"[0-9]+|[a-z]+|\S",
}
_TERMINAL = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TERMINALS.items()))
_DATE = re.compile(rf"^(?P<first>{DAY})[\s:,]+|(?<![a-z0-9])\(?(?P<last>{DAY})\)?$")
_LONGEST_PHRASE = 5
_EQUALS = re.compile("=|->|→")
_MEANS = re.compile(rf" {pattern_for('league.means')} ")

Figures = tuple[float, int | None]  # points, and for how many matches


class _FigureReader(Transformer[Token, Figures]):
    def __init__(self, words: list[re.Match[str]]) -> None:
        super().__init__()
        self._words = words

    def _numbers(self, tokens: list[Token]) -> list[float]:
        numbers = (token for token in tokens if token.type in ("WHOLE", "NEGATIVE", "DECIMAL"))
        return [float(self._words[int(token)][0].replace(",", ".")) for token in numbers]

    def deduction(self, tokens: list[Token]) -> Figures:
        return abs(self._numbers(tokens)[0]), None

    points_from = deduction

    def adjustment(self, tokens: list[Token]) -> Figures:
        points, *matches = self._numbers(tokens)
        return points, int(matches[0]) if matches else None


def _figures(rule: str, words: list[re.Match[str]]) -> Figures | None:
    parser = parser_of("team_lines.lark", "deduction", "points_from", "adjustment")
    tree = parsed(parser, rule, tuple(word.lastgroup or "" for word in words))
    return _FigureReader(words).transform(tree) if tree else None


def _known_spans(line: str, teams: KnownTeams) -> list[tuple[int, int]]:
    return list(NameMarker(teams, KEYWORDS_ALONE).spans(line))


def _team_and_figures(rule: str, line: str, teams: KnownTeams) -> Iterator[tuple[str, Figures]]:
    """From the shortest name that leaves a team's own whole."""
    spans = _known_spans(line, teams)
    name_ends = spans[0][1] if spans and spans[0][0] == 0 else 0
    words = list(_TERMINAL.finditer(fold(line), name_ends))
    for start in range(max(len(words) - _LONGEST_PHRASE, 0), len(words)):
        name = line[: words[start].start()].strip(" :：,，")
        if name and (figures := _figures(rule, words[start:])):
            yield name, figures


def _figures_and_team(line: str) -> Iterator[tuple[str, Figures]]:
    words = list(_TERMINAL.finditer(fold(line)))[:_LONGEST_PHRASE]
    for end, word in enumerate(words, 1):
        if figures := _figures("points_from", words[:end]):
            yield line[word.end() :].strip(), figures


def _without_date(line: str, teams: KnownTeams, today: dt.date) -> tuple[str, dt.date | None]:
    found = _DATE.search(fold(line))
    spans = _known_spans(line, teams)
    if not found or any(start < found.end() and found.start() < end for start, end in spans):
        return line, None
    date = Calendar(today).date_of(found["first"] or found["last"])
    if not date:
        raise Mistake(LeagueMistake.BAD_DEDUCTION)
    return (line[: found.start()] + line[found.end() :]).strip(" ,"), date


def _refuse_a_name_alone(line: str, teams: KnownTeams) -> None:
    if line[-1:].isdigit() and _known_spans(line, teams) == [(0, len(line))]:
        raise Mistake(LeagueMistake.NUMBER_IS_OF_NAME, name=line)


def parse_deduction(line: str, teams: KnownTeams, today: dt.date) -> Deduction:
    """Such as "Everton 8", "Everton -2 points on 2024-04-08" and "3 points from Everton"."""
    text, date = _without_date(line, teams, today)
    _refuse_a_name_alone(text, teams)
    readings = *_figures_and_team(text), *_team_and_figures("deduction", text, teams)
    for team, (points, _) in readings:
        return Deduction(team, int(points), date)
    raise Mistake(LeagueMistake.BAD_DEDUCTION)


def parse_adjustment(line: str, teams: KnownTeams) -> TypedAdjustment:
    """Such as "Chelsea +0.3 for 6"."""
    _refuse_a_name_alone(line, teams)
    for team, (points, matches) in _team_and_figures("adjustment", line, teams):
        if matches != 0:
            return TypedAdjustment(team, points, matches)
    raise Mistake(LeagueMistake.BAD_ADJUSTMENT)


def parse_alias(line: str, teams: KnownTeams) -> Alias:
    """Such as "Our lot = Reds", or "Our lot =" to forget it. The "is" of a name parts nothing."""
    folded = fold(line)
    spans = _known_spans(line, teams)
    for found in (*_EQUALS.finditer(folded), *_MEANS.finditer(folded)):
        name = line[: found.start()].strip()
        is_in_a_name = any(start < found.start() < end for start, end in spans)
        if 0 < len(name) <= MAX_NAME and not is_in_a_name:
            return Alias(name, line[found.end() :].strip())
    names = line.split()  # a Chinese name has no spaces, so a space is enough to part two
    if len(names) == 2 and all(map(unspaced, names)) and sum(map(teams.is_name, names)) == 1:
        name, team = sorted(names, key=teams.is_name)
        return Alias(name[:MAX_NAME], team)
    raise Mistake(LeagueMistake.UNREADABLE_ALIAS)
