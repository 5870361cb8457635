"""A game, or a part of the table, in the form that has only one reading, for offers to hold."""

from __future__ import annotations

import datetime as dt

from core.league.aims import SAFETY
from core.league.data import Match, Side
from core.league.finding import MatchForm, TypedMatch
from core.league.targets import Target
from grammar.vocabulary import VOCABULARIES, Vocabulary

_ENGLISH = VOCABULARIES["en"]
_WITH_A_VERB = (MatchForm.WIN, MatchForm.LOSS, MatchForm.DRAW)


def line_for_match(match: Match, verb: str | None = None, language: Vocabulary = _ENGLISH) -> str:
    if match.void or match.postponed:
        form = "void" if match.void else "postponed"
    elif match.forfeited_by and match.goals == (0, 0):
        form = "away_walkover" if match.forfeited_by is Side.HOME else "home_walkover"
    else:
        form = "score" if match.goals else "fixture"
    score = "-".join(map(str, match.goals or ()))
    text = _form(language, form, first=match.home, second=match.away, score=score)
    if form == "score" and match.forfeited_by:
        text = _form(language, "awarded", game=text)
    return _framed(language, text, verb, str(match.date or ""))


def line_for_typed(
    typed: TypedMatch, verb: str | None = None, language: Vocabulary = _ENGLISH
) -> str:
    """It says no more about the ground than the line did."""
    if typed.tells_ground and (typed.goals or typed.walkover or typed.form not in _WITH_A_VERB):
        text = line_for_match(typed.applied_to(Match(*typed.sides)), language=language)
    else:
        text = _form(language, typed.form.name.lower(), first=typed.first, second=typed.second)
        text += f" {typed.goals[0]}-{typed.goals[1]}" if typed.goals else ""
        text = _form(language, "awarded", game=text) if typed.walkover else text
    return with_new_date(_framed(language, text, verb, typed.date_text), typed.new_date, language)


def target_as_typed(target: Target) -> str:
    if isinstance(target, str):
        return "staying up" if target == SAFETY else target.replace("_", " ")
    if target.first < 0:
        return f"bottom {-target.first}"
    return f"top {target.last}" if target.first == 1 else _ordinal(target.first)


def _ordinal(place: int) -> str:
    endings = {} if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def with_new_date(line: str, date: dt.date | None, language: Vocabulary) -> str:
    return _form(language, "moved", game=line, date=date) if date else line


def _framed(language: Vocabulary, text: str, verb: str | None, date: str) -> str:
    return f"{_form(language, verb, game=text) if verb else text} {date}".strip()


def _form(language: Vocabulary, name: str, **parts: object) -> str:
    return language.words(f"league.offered.{name}")[0].format(**parts)
