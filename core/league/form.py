"""How the teams have done in their latest games."""

from __future__ import annotations

from typing import NamedTuple

from core.league.state import LeagueState
from core.league.table import FORM_MATCHES, TableRow, credit, league_table


class Form(NamedTuple):
    row: TableRow
    points: int
    goal_difference: int


def form_table(state: LeagueState) -> list[Form]:
    """From the best, without the teams that have no results."""

    def form_of(row: TableRow) -> Form:
        latest = [match for match in state.played if row.team in match.sides][-FORM_MATCHES:]
        gains = [credit(match, row.team, state.rules) for match in latest]
        return Form(row, sum(one["points"] for one in gains), sum(one["gd"] for one in gains))

    forms = [form_of(row) for row in league_table(state) if row.form]
    return sorted(forms, key=lambda form: (-form.points, -form.goal_difference))
