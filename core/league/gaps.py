"""Whom a team is measured against when someone asks how far behind or ahead it is."""

from __future__ import annotations

from collections.abc import Sequence

from core.league.aims import SAFETY, aims_of
from core.league.data import Places
from core.league.state import LeagueState
from core.league.table import TableRow
from core.league.targets import Target, aim_for


def rivals_in_table(
    state: LeagueState,
    table: Sequence[TableRow],
    team: str,
    target: Target | None,
    is_of_a_lead: bool,
) -> list[TableRow]:
    """The team in a `target`'s place, or the nearest across its line. Without one it is the leader,
    or for a lead the next team and the first that would go down."""
    rows = [row for row in table if row.team in state.table_of(team).teams]
    own = [row.team for row in rows].index(team)

    def across(line: int) -> int:
        return line if own < line else line - 1

    is_one_place = isinstance(target, Places) and 0 < target.first == target.last
    if isinstance(target, Places) and is_one_place and target.first - 1 != own:
        places = [target.first - 1]
    elif target:
        places = [across(aim_for(state, team, target).lowest_place)]
    elif is_of_a_lead and 0 < own < len(rows) - 1:
        safety = aims_of(state, team).get(SAFETY)
        places = [own + 1, *([across(safety.lowest_place)] if safety else [])]
    else:
        places = [across(1)]
    return [rows[place] for place in dict.fromkeys(places) if place < len(rows)]
