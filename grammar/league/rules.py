"""A league's rules, as people type them."""

from __future__ import annotations

import re
from dataclasses import replace

from core.league.competitions import COMPETITIONS
from core.league.data import Places, RuleChoices
from core.league.mistakes import LeagueMistake
from core.league.rules import TIEBREAKS, ZONES
from core.mistakes import Mistake
from grammar.league.words import split_lines, written_pattern
from grammar.text import fold
from grammar.vocabulary import any_of, pattern_for

_PLAIN_PRESET = "custom"


def _word(name: str) -> str:
    return pattern_for(f"league.rules.{name}")


def _number_after(name: str) -> re.Pattern[str]:
    return re.compile(rf"{_word(name)}\s*([0-9]{{1,2}})")


_PRESET = re.compile(
    rf"(?:{_word('preset')} )?"
    rf"(?:(?P<code>{any_of(COMPETITIONS)})|(?P<plain>{_word('custom')})|{_word('reset')})"
)
_WIN = _number_after("win")
_DRAW = _number_after("draw")
_MEETINGS = _number_after("meetings")
_PLACE = "[1-9][0-9]?"
_PLACES = (
    rf"(?:{_word('none')}"
    rf"|(?P<one_end>{_PLACE})(?:\s*{_word('to')}\s*(?P<other_end>{_PLACE}))?"
    rf"|{_word('bottom')}\s*(?P<bottom>{_PLACE}))"
)
_ZONES = {
    zone: re.compile(rf"(?:{zone}|{pattern_for(f'league.zones.{zone}')})\s*{_PLACES}")
    for zone in ZONES
}
_TIEBREAK_ORDER = re.compile(rf"{_word('tiebreak')}\s*(.+)")
# The name comes last, or "goals" would stop short of "goals scored".
_TIEBREAKS = {
    name: re.compile(written_pattern(f"league.patterns.tiebreaks.{name}") + f"|{name}")
    for name in TIEBREAKS
}


def parse_rules(text: str, choices: RuleChoices) -> RuleChoices:
    """The choices after such rules as "meetings 1; relegation 8-9"."""
    for line in split_lines(text):
        if not (changed := _after_rule(fold(line), choices)):
            raise Mistake(LeagueMistake.UNKNOWN_RULE, found=line)
        choices = changed
    return choices


def _after_rule(rule: str, choices: RuleChoices) -> RuleChoices | None:
    if found := _PRESET.fullmatch(rule):
        return RuleChoices(preset=_PLAIN_PRESET if found["plain"] else found["code"])
    if found := _WIN.fullmatch(rule):
        return replace(choices, win=int(found[1]))
    if found := _DRAW.fullmatch(rule):
        return replace(choices, draw=int(found[1]))
    if found := _MEETINGS.fullmatch(rule):
        return replace(choices, meetings=int(found[1]))
    for zone, pattern in _ZONES.items():
        if found := pattern.fullmatch(rule):
            return replace(choices, zones=choices.zones | {zone: _places(found)})
    if (found := _TIEBREAK_ORDER.fullmatch(rule)) and (order := _tiebreaks(found[1])) is not None:
        return replace(choices, tiebreaks=order)
    return None


def _places(found: re.Match[str]) -> Places | None:
    if found["bottom"]:
        return Places(-int(found["bottom"]), -1)
    ends = [int(end) for end in found.group("one_end", "other_end") if end]
    return Places(min(ends), max(ends)) if ends else None


def _tiebreaks(text: str) -> tuple[str, ...] | None:
    order = []
    while text := text.lstrip(" ,>"):
        lengths = {
            name: found.end()
            for name, pattern in _TIEBREAKS.items()
            if (found := pattern.match(text))
        }
        if not lengths:
            return None
        longest = max(lengths, key=lengths.__getitem__)
        order.append(longest)
        text = text[lengths[longest] :]
    return tuple(dict.fromkeys(order))
