"""What people enter about one team's season: deductions and adjustments."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from core.league.data import Adjustment, Deduction, League
from core.league.finding import find_team
from core.league.mistakes import LeagueMistake
from core.league.view import LeagueView
from core.mistakes import Mistake

MAX_DEDUCTED = 500
MAX_ADJUSTED = 2.0


class TypedAdjustment(NamedTuple):
    team: str
    points: float  # a match
    matches: int | None = None  # None for the rest of the season


class TeamEdit(NamedTuple):
    league: League
    team: str  # as the league names it


class Deducted(NamedTuple):
    league: League
    team: str
    total: int  # on every date


def deduct(view: LeagueView, typed: Deduction) -> Deducted:
    """Each date has one deduction. Without a date it sets the team's whole deduction."""
    if typed.points > MAX_DEDUCTED:
        raise Mistake(LeagueMistake.BAD_DEDUCTION)
    team = find_team(view, typed.team)

    def is_replaced(old: Deduction) -> bool:
        return view.directory.name(old.team) == team and typed.date in (None, old.date)

    deductions = [old for old in view.edits.deductions if not is_replaced(old)]
    if typed.points:
        deductions.append(replace(typed, team=team))
    total = sum(kept.points for kept in deductions if view.directory.name(kept.team) == team)
    if total > MAX_DEDUCTED:
        raise Mistake(LeagueMistake.TOO_MUCH_DEDUCTED, limit=MAX_DEDUCTED)
    return Deducted(view.with_edits(replace(view.edits, deductions=tuple(deductions))), team, total)


def deductions_of(view: LeagueView, team: str) -> list[Deduction]:
    """Those that were entered, which are all that `deduct` can change."""
    return [one for one in view.edits.deductions if view.directory.name(one.team) == team]


def adjust(view: LeagueView, typed: TypedAdjustment) -> TeamEdit:
    if abs(typed.points) > MAX_ADJUSTED:
        raise Mistake(LeagueMistake.BAD_ADJUSTMENT)
    team = find_team(view, typed.team)
    adjustments = [old for old in view.edits.adjustments if view.directory.name(old.team) != team]
    if typed.points:
        until = view.state.played_by(team) + typed.matches if typed.matches else None
        adjustments.append(Adjustment(team, typed.points, until))
    return TeamEdit(view.with_edits(replace(view.edits, adjustments=tuple(adjustments))), team)
