"""A game, or a part of the table, in the form that has only one reading, for offers to hold."""

from __future__ import annotations

from core.league.aims import SAFETY
from core.league.data import Match, Side
from core.league.finding import MatchForm, TypedMatch
from core.league.targets import Target

_VERBS = {MatchForm.WIN: "beat", MatchForm.LOSS: "lost to", MatchForm.DRAW: "drew with"}


def line_for_match(match: Match, verb: str | None = None) -> str:
    """The colon keeps "new: Town 4-0 Reds" apart from a team called New Town."""
    home, away = match.sides
    if match.void or match.postponed:
        text = f"{home} {'void' if match.void else 'P-P'} {away}"
    elif match.forfeited_by and match.goals == (0, 0):
        text = f"{home} {'A-W' if match.forfeited_by is Side.HOME else 'H-W'} {away}"
    elif match.goals:
        text = f"{home} {match.goals[0]}-{match.goals[1]} {away}"
        text += " (w/o)" if match.forfeited_by else ""
    else:
        text = f"{home} v {away}"
    return _framed(text, verb, str(match.date or ""))


def line_for_typed(typed: TypedMatch, verb: str | None = None) -> str:
    """It says no more about the ground than the line did."""
    if typed.tells_ground and (typed.goals or typed.walkover or typed.form not in _VERBS):
        text = line_for_match(typed.applied_to(Match(*typed.sides)))
    else:
        text = f"{typed.first} {_VERBS[typed.form]} {typed.second}"
        text += f" {typed.goals[0]}-{typed.goals[1]}" if typed.goals else ""
        text += " (w/o)" if typed.walkover else ""
    return _framed(text, verb, typed.date_text)


def target_as_typed(target: Target) -> str:
    if isinstance(target, str):
        return "staying up" if target == SAFETY else target.replace("_", " ")
    if target.first < 0:
        return f"bottom {-target.first}"
    return f"top {target.last}" if target.first == 1 else _ordinal(target.first)


def _ordinal(place: int) -> str:
    endings = {} if place // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def _framed(text: str, verb: str | None, date: str) -> str:
    return f"{f'{verb}: ' if verb else ''}{text} {date}".strip()
