"""The chart of what a what-if changes."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

from bot.charts.league_specs import FinishChart, ShiftChart, ShiftGroup, ShiftRow
from bot.chat.translator import Translator
from bot.features.league.wording import charts, overview
from bot.features.league.wording.names import ROOMY, name_in_column
from bot.features.league.wording.phrases import whole_percent
from bot.features.league.wording.targets import target_name
from core.chance import Chance
from core.league.projection import Projection
from core.league.state import LeagueState
from core.league.supposing import WhatIf
from core.league.targets import Target, contenders
from core.league.view import LeagueView

_LEAST_SHIFT = 0.01  # which whole percentages show, and noise hardly reaches
_MOST_ZONES = 4
_MOST_TEAMS = 4


def chart(
    t: Translator,
    view: LeagueView,
    answer: WhatIf,
    today: dt.date,
    question: str,
    asked: Sequence[Target] = (),
) -> ShiftChart | FinishChart:
    """The parts of the table that were `asked` about come first, and then those that move most.
    If none moves, it is every team's places."""
    state = view.state
    zones = dict.fromkeys(zone for outlook in answer.after.teams for zone in outlook.zones)
    groups = {target: _group(t, state, answer, target) for target in (*asked, *zones)}
    moved = [target for target, group in groups.items() if group.rows]
    if not moved:
        return charts.positions(view, answer.after, today, t, what_if=question)
    moved.sort(key=lambda target: (target not in asked, -_size(groups[target].rows[0])))
    return ShiftChart(
        title=question,
        dateline=f"{charts.dateline(t, view, today)} · {overview.title(t, view)}",
        subtitle=t("The chances that change most"),
        footnote=charts.footnote(t, view, answer.after.seasons),
        before=t("As things stand"),
        after=t("If that happens"),
        groups=[groups[target] for target in moved[:_MOST_ZONES]],
    )


def _size(row: ShiftRow) -> float:
    return abs(row.after - row.before)


def _group(t: Translator, state: LeagueState, answer: WhatIf, target: Target) -> ShiftGroup:
    def chances(projection: Projection) -> dict[str, Chance]:
        found = contenders(state, projection.teams, target, projection.seasons)
        return {outlook.row.team: chance for outlook, chance in found}

    before, after = chances(answer.before), chances(answer.after)
    rows = [
        ShiftRow(
            name=name_in_column(team, state.teams, ROOMY),
            before=before[team].p,
            after=chance.p,
            text=f"{whole_percent(before[team])} → {whole_percent(chance)}",
        )
        for team, chance in after.items()
        if abs(chance.p - before[team].p) >= _LEAST_SHIFT
    ]
    name = target_name(t, state, next(iter(after), state.teams[0]), target)
    return ShiftGroup(name, sorted(rows, key=_size, reverse=True)[:_MOST_TEAMS])
