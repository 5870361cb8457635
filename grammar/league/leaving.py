"""What is said of a team that leaves the league."""

from __future__ import annotations

import re
from typing import NamedTuple

from core.league.known_teams import KnownTeams
from grammar.league.words import written_pattern
from grammar.text import fold
from grammar.vocabulary import pattern_for

_WORD_STARTS = "(?:(?<![a-z])|(?![a-z]))"
_HAS_LEFT = re.compile(rf"{_WORD_STARTS}{written_pattern('league_organising.has_left')}[.!。]?$")
_END_OF_CLAUSE = re.compile("[,;!。]| - | so ")
_ITS_OTHER_GAMES = re.compile(
    rf"{_WORD_STARTS}(?:{pattern_for('league.matches.void')}"
    rf"|(?P<walkovers>{pattern_for('league_organising.walkovers')}))$"
)


class TypedWithdrawal(NamedTuple):
    team: str
    gives_walkovers: bool | None  # None if it does not say what becomes of the games left


def team_that_left(text: str, teams: KnownTeams) -> str | None:
    """Of a whole message such as "The Crown have dropped out"."""
    found = _HAS_LEFT.search(fold(text))
    name = text[: found.start()].strip() if found else ""
    return name if name and teams.called(name) and not teams.is_name(text) else None


def first_clause(text: str) -> str:
    return text[: len(_END_OF_CLAUSE.split(fold(text), maxsplit=1)[0])]


def parse_withdrawal(text: str, teams: KnownTeams) -> TypedWithdrawal:
    """Such as "The Crown walkovers"."""
    found = _ITS_OTHER_GAMES.search(fold(text))
    if not found or teams.is_name(text):
        return TypedWithdrawal(text, None)
    return TypedWithdrawal(text[: found.start()].strip(" ,，:："), bool(found["walkovers"]))
