"""A team that leaves during the season, with or without its results, and its return."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace

from core.league.checks import checked_view
from core.league.data import Edits, Withdrawal
from core.league.edits import TeamEdit
from core.league.finding import find_team
from core.league.mistakes import LeagueMistake
from core.league.view import LeagueView
from core.mistakes import Mistake


def remove(view: LeagueView, typed: str) -> TeamEdit:
    team = find_leaver(view, typed)
    edits = _with_team_back(view, team)
    league = view.with_edits(replace(edits, removed=(*edits.removed, team)))
    return TeamEdit(checked_view(league).league, team)


def withdraw(view: LeagueView, typed: str, gives_walkovers: bool, today: dt.date) -> TeamEdit:
    """It stays in the table with the games that it has played."""
    team = find_leaver(view, typed)
    edits = _with_team_back(view, team)
    withdrawal = Withdrawal(team, min(today, view.league.asof or today), gives_walkovers)
    return TeamEdit(view.with_edits(replace(edits, withdrawn=(*edits.withdrawn, withdrawal))), team)


def restore(view: LeagueView, typed: str) -> TeamEdit:
    gone = [*view.edits.removed, *(withdrawal.team for withdrawal in view.edits.withdrawn)]
    found = view.directory.find(typed, map(view.directory.name, gone)) if typed else []
    if len(found) != 1:
        raise Mistake(LeagueMistake.NOT_REMOVED, offers=gone)
    return TeamEdit(view.with_edits(_with_team_back(view, found[0])), found[0])


def find_leaver(view: LeagueView, typed: str) -> str:
    """A removed team may yet keep its results, so its whole name is found too."""
    team = view.directory.name(typed)
    is_removed = team in map(view.directory.name, view.edits.removed)
    return team if is_removed else find_team(view, typed)


def _with_team_back(view: LeagueView, team: str) -> Edits:
    name, edits = view.directory.name, view.edits
    return replace(
        edits,
        removed=tuple(other for other in edits.removed if name(other) != team),
        withdrawn=tuple(other for other in edits.withdrawn if name(other.team) != team),
    )
