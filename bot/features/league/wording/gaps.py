"""How many points part a team from others."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Line, Reply, Table
from bot.chat.translator import Translator
from bot.features.league.wording import overview
from bot.features.league.wording.names import ROOMY, name_among, name_in_column
from bot.features.league.wording.phrases import point_count
from bot.features.league.wording.table import row_data
from core.league.state import LeagueState
from core.league.table import TableRow


def between(t: Translator, state: LeagueState, own: TableRow, rivals: Sequence[TableRow]) -> Reply:
    rows = sorted([own, *rivals], key=lambda row: row.place)
    cells = [
        [
            str(row.place),
            name_in_column(row.team, state.teams, ROOMY),
            str(row.played),
            str(row.points),
        ]
        for row in rows
    ]
    return Reply(
        [
            *(_gap(t, state, own, rival) for rival in rivals),
            Table(["", t("Team"), t.in_context("column", "P"), t("Pts")], cells, left=(1,)),
            *overview.no_deductions(t, state),
        ],
        data={
            "name": own.team,
            "gaps": {rival.team: own.points - rival.points for rival in rivals},
            "teams": list(map(row_data, rows)),
        },
    )


def _gap(t: Translator, state: LeagueState, own: TableRow, rival: TableRow) -> Line:
    name, other = (name_among(row.team, state.teams) for row in (own, rival))
    lead = own.points - rival.points
    points = point_count(t, abs(lead))
    if lead > 0:
        return t.line(
            "{name} are **{points}** ahead of {other}.", name=name, points=points, other=other
        )
    if lead < 0:
        return t.line(
            "{name} are **{points}** behind {other}.", name=name, points=points, other=other
        )
    return t.line("{name} are level on points with {other}.", name=name, other=other)
