"""The chart of what a what-if changes."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

from bot.charts.league_specs import FinishChart, ShiftChart, ShiftGroup, ShiftRow
from bot.chat.translator import Translator
from bot.features.league.wording import charts, overview
from bot.features.league.wording.names import ROOMY, name_in_column
from bot.features.league.wording.phrases import whole_percent
from bot.features.league.wording.swings import says_the_same, swings_of
from bot.features.league.wording.targets import target_name
from core.league.aims import SAFETY
from core.league.state import LeagueState
from core.league.supposing import WhatIf
from core.league.targets import Target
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
    first: Sequence[str] = (),
) -> ShiftChart | FinishChart:
    """The parts of the table that were `asked` about come first, and then those that move most.
    In each, the `first` teams lead. If none moves, it is every team's places."""
    state = view.state
    zones = dict.fromkeys(zone for outlook in answer.after.teams for zone in outlook.zones)
    if SAFETY in asked:  # one team's staying up may be asked beside another's going down
        asked = [
            one for one in asked if not (isinstance(one, str) and says_the_same(state, one, SAFETY))
        ]
    others = [zone for zone in zones if not any(says_the_same(state, zone, one) for one in asked)]
    groups = {
        target: _group(t, state, answer, target, first, is_asked=target in asked)
        for target in (*asked, *others)
    }
    moved = [target for target, group in groups.items() if group.rows]
    if not moved:
        return charts.positions(view, answer.after, today, t, (question, answer.before))
    moved.sort(key=lambda target: (target not in asked, -max(map(_size, groups[target].rows))))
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


def _group(
    t: Translator,
    state: LeagueState,
    answer: WhatIf,
    target: Target,
    first: Sequence[str],
    is_asked: bool,
) -> ShiftGroup:
    swings = {swing.team: swing for swing in swings_of(state, answer, target)}
    by_size = sorted(swings.values(), key=lambda swing: swing.size, reverse=True)
    moved = [swing.team for swing in by_size if swing.size >= _LEAST_SHIFT]
    # Beside others that move, it is an answer too that the team asked about does not.
    leading = [
        team
        for team in first
        if team in moved or (is_asked and moved and team == first[0] and team in swings)
    ]
    rows = [
        ShiftRow(
            name=name_in_column(team, state.teams, ROOMY),
            before=was.p,
            after=now.p,
            text=f"{whole_percent(was)} → {whole_percent(now)}",
        )
        for team, was, now in (swings[team] for team in dict.fromkeys([*leading, *moved]))
    ]
    name = target_name(t, state, next(iter(swings), state.teams[0]), target)
    return ShiftGroup(name, rows[:_MOST_TEAMS])
