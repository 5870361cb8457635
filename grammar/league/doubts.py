"""Words beside a result that may change what it means."""

from __future__ import annotations

import re

from grammar.league.lexer import words_of
from grammar.league.words import written_pattern
from grammar.text import fold
from grammar.vocabulary import words_for

_DOUBTFUL = re.compile(written_pattern("league.patterns.doubtful"))
_OTHER_RESULT = re.compile(written_pattern("league.patterns.other_result"))
_REVERSING = re.compile(written_pattern("league.patterns.reversing"))
_HEDGING = re.compile(written_pattern("league.patterns.hedging"))
_REPLAY = re.compile(written_pattern("league.patterns.replay"))
_WHY_CLEARED = re.compile(f"{_REPLAY.pattern}|{written_pattern('league.patterns.why_cleared')}")
_OF_WALKOVERS = frozenset({"WALKOVER", "SIDE_WALKOVER", "CONCEDED"})
_OF_ANOTHER_RESULT = (
    _OF_WALKOVERS | {"SCORE", "OUTCOME", "HALF_TIME", "LATER"} | {"POSTPONED", "VOID", "DENIED"}
)


def raises_doubt(text: str) -> bool:
    return any(pattern.search(fold(text)) for pattern in (_DOUBTFUL, _OTHER_RESULT, _REPLAY))


def explains_a_clearing(text: str) -> bool:
    """As a replay does, and raises no other doubt."""
    rest, count = _WHY_CLEARED.subn("", fold(text))
    return bool(count) and not raises_doubt(rest)


def takes_back(text: str) -> bool:
    """What follows it, as "hasn't been" and "might be" do."""
    return any(pattern.search(fold(text)) for pattern in (_REVERSING, _HEDGING))


def rules_out_the_rest(text: str) -> bool:
    """As "half time" and "we lost" do: the line without them is no reading of it."""
    return bool(_OTHER_RESULT.search(fold(text)) or _kinds_in(text) & _OF_ANOTHER_RESULT)


def reverses(typed: str, team: str) -> bool:
    """Whether the team in place of these words would turn the meaning round, as for "Reds don't"."""
    return any(found[0] not in fold(team) for found in _REVERSING.finditer(fold(typed)))


def means_the_sender(name: str) -> bool:
    """As "we" does."""
    return fold(name) in words_for("league.we")


def speaks_of_walkover(text: str) -> bool:
    return bool(_kinds_in(text) & _OF_WALKOVERS)


def _kinds_in(text: str) -> set[str]:
    return {word.kind for word in words_of(re.sub(r"[()\[\]]", " ", fold(text)))}
