"""The terminals of `rules.lark`, and what their words stand for."""

from __future__ import annotations

import re
from functools import cache
from importlib import resources

from lark import Lark
from lark.lexer import PatternRE, TerminalDef

from core.league.competitions import COMPETITIONS
from core.league.rules import TIEBREAKS, ZONES
from grammar.league.lexer import GOALS
from grammar.league.words import written_pattern
from grammar.vocabulary import any_of, pattern_for, words_for

ZONE_OF = {
    word: zone for zone in ZONES for word in (zone, *words_for(f"league_rules.zones.{zone}"))
}
COMPETITION_OF = {
    word: code
    for code in COMPETITIONS
    for word in (code, *words_for(f"league.competitions.{code}"))
}
# The name comes last, or "goals" would stop short of "goals scored".
_TIEBREAKS = {
    name: re.compile(written_pattern(f"league_rules.tiebreaks.{name}") + f"|{name}")
    for name in TIEBREAKS
}
_BETWEEN_TIEBREAKS = re.compile(rf"(?:[ ,:>]|{pattern_for('league_rules.words.then')})*")
_NUMBERS = {word: number for word, number in GOALS.items() if number} | dict.fromkeys(
    words_for("league_rules.words.two"), 2
)


@cache
def rules_parser() -> Lark:
    grammar = resources.files(__package__).joinpath("rules.lark").read_text("utf-8")
    return Lark(grammar, edit_terminals=_put_words_in)


def _put_words_in(terminal: TerminalDef) -> None:
    of_the_code = {
        "zones": any_of(ZONE_OF),
        "competitions": any_of(COMPETITION_OF),
        "numbers": any_of(_NUMBERS),
        # From the last, since each head-to-head name extends the one before it.
        "tiebreaks": "|".join(pattern.pattern for pattern in reversed(_TIEBREAKS.values())),
    }

    def pattern(found: re.Match[str]) -> str:
        return of_the_code.get(found[1]) or pattern_for(f"league_rules.words.{found[1]}")

    if isinstance(terminal.pattern, PatternRE):
        terminal.pattern = PatternRE(re.sub(r"<(\w+)>", pattern, terminal.pattern.value))


def number_of(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def tiebreaks_in(text: str) -> tuple[str, ...]:
    """In their order. There are none unless every word is understood."""
    order = []
    while text := _BETWEEN_TIEBREAKS.sub("", text, count=1):
        lengths = {
            name: found.end()
            for name, pattern in _TIEBREAKS.items()
            if (found := pattern.match(text))
        }
        if not lengths:
            return ()
        order.append(max(lengths, key=lengths.__getitem__))
        text = text[lengths[order[-1]] :]
    return tuple(dict.fromkeys(order))
