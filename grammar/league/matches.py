"""Matches and their results, as people type them."""

from __future__ import annotations

import re
from dataclasses import replace

from core.league.data import Score
from core.league.finding import MatchForm, TypedMatch
from core.league.mistakes import LeagueMistake
from core.league.results import ResultVerb, TypedResult
from core.mistakes import Mistake
from grammar.commands import FirstWordReader
from grammar.league.dates import read_date, split_off_date
from grammar.league.words import SCORE, between_names, written_pattern
from grammar.text import fold
from grammar.vocabulary import pattern_for, words_for

_LONGEST_LINE = 200

_FIRST = "(?P<first>.+?)"
_SECOND = "(?P<second>.+?)"
# Beside a name in other letters, an abbreviation stands out without spaces.
_VERSUS = (
    rf"(?:{between_names('league.matches.versus')}"
    rf"|(?<=[^\x00-\x7f])\s*{pattern_for('league.matches.short_versus')}\s*)"
)
_POSTPONED = written_pattern("league.patterns.postponed")


def _with_verb(key: str) -> str:
    return rf"{_FIRST}{between_names(key)}{_SECOND}(?:\s+{SCORE})?"


# The first that fits is taken.
_FORMS = (
    (MatchForm.SCORE, re.compile(rf"{_FIRST}{_VERSUS}{_SECOND}[\s:]*{SCORE}")),
    (MatchForm.SCORE, re.compile(rf"{_FIRST}\s*{SCORE}\s*{_SECOND}")),
    (MatchForm.POSTPONED, re.compile(rf"{_FIRST}\s+{_POSTPONED}\s+{_SECOND}")),
    (MatchForm.FIXTURE, re.compile(f"{_FIRST}{_VERSUS}{_SECOND}")),
    (MatchForm.WIN, re.compile(_with_verb("league.matches.win"))),
    (MatchForm.LOSS, re.compile(_with_verb("league.matches.loss"))),
    (MatchForm.DRAW, re.compile(_with_verb("league.matches.draw"))),
)
_VERBS = FirstWordReader({verb: words_for(f"league.results.{verb}") for verb in ResultVerb})
_CLEARED = re.compile(rf"\s+{pattern_for('league.results.cleared')}$")
_BEFORE_A_NAME = re.compile(
    rf"[;=]\s*|{SCORE}\s+"
    rf"|\s(?:{pattern_for('league.matches.versus')}|{pattern_for('league.matches.win')})\s+"
)


def read_match(line: str) -> TypedMatch | None:
    """Such as "Reds 2-1 Blues", "2024-03-31 Reds v Greens" and "Spurs beat City"."""
    if len(line) > _LONGEST_LINE:
        return None
    text, date_text = split_off_date(line)
    for form, pattern in _FORMS:
        if not (found := pattern.fullmatch(fold(text))):
            continue
        first = text[slice(*found.span("first"))].strip(" ,，")
        second = text[slice(*found.span("second"))].strip(" ,，")
        if first and second and not re.search(SCORE, fold(f"{first} | {second}")):
            return TypedMatch(
                line=line,
                first=first,
                second=second,
                form=form,
                goals=_goals(found, form),
                date_text=date_text,
                date=read_date(date_text) if date_text else None,
            )
    return None


def _goals(found: re.Match[str], form: MatchForm) -> Score | None:
    """After "beat" or "lost to", the verb says whose goals are whose."""
    if not found.groupdict().get("home"):
        return None
    goals = int(found["home"]), int(found["away"])
    if form is MatchForm.WIN:
        return max(goals), min(goals)
    if form is MatchForm.LOSS:
        return min(goals), max(goals)
    return goals


def parse_match(line: str) -> TypedMatch:
    if typed := read_match(line):
        return typed
    if not line:
        raise Mistake(LeagueMistake.NO_MATCH_GIVEN)
    raise Mistake(LeagueMistake.UNREADABLE_MATCH, found=line)


def parse_result(line: str) -> TypedResult:
    """Such as "Reds 2-1 Blues", "correct Reds 2-2 Blues" and "Reds v Blues clear"."""
    word, rest = _VERBS.split(line)
    verb = ResultVerb(word) if word else None
    if cleared := _CLEARED.search(fold(rest)):
        verb = ResultVerb.CLEAR
        rest = rest[: cleared.start()]
    return TypedResult(verb, replace(parse_match(rest), line=line))


def name_being_typed(text: str) -> str:
    """What follows the last score, "vs" or semicolon."""
    start = max((found.end() for found in _BEFORE_A_NAME.finditer(fold(text))), default=0)
    return text[start:]
