"""What some supposed results would change."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection, Iterator, Sequence

from bot.charts.specs import Chart
from bot.chat.reply import Block, Line, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording import in_play, odds, rules, shifts
from bot.features.league.wording.phrases import zone_name
from bot.features.league.wording.scenario import assumptions, games_of_runs, question, scenario_data
from bot.features.league.wording.swings import Swings
from bot.features.league.wording.table import row_data
from core.league.data import teams_in
from core.league.names import short_name
from core.league.outcomes import Outcome
from core.league.projection import Projection, TeamOutlook
from core.league.scenario import Scenario, as_it_stands
from core.league.state import LeagueState
from core.league.supposing import WhatIf
from core.league.targets import Target
from core.league.view import LeagueView

_TEAMS_WITH_POINTS = 3


def what_if(
    t: Translator,
    view: LeagueView,
    scenario: Scenario,
    answer: WhatIf,
    asked: Sequence[tuple[str | None, Target]] = (),
    unanswered: Sequence[str] = (),
) -> Reply:
    """What is `asked` is about one team, or else about the likeliest."""
    state = view.state
    before, after = _by_team(answer.before), _by_team(answer.after)
    data = odds.projection_data(answer.after) | scenario_data(state, scenario)
    for entry in data["teams"]:
        was, now = before[entry["name"]].zones, after[entry["name"]].zones
        entry["changes"] = {zone: chance.p - was[zone].p for zone, chance in now.items()}
    concerned = list(dict.fromkeys([*(team for team, _ in asked if team), *scenario.teams(state)]))
    swings = Swings(t, state, answer, concerned)

    blocks: list[Block] = [question(t, state, scenario), *assumptions(t, state, scenario)]
    blocks += [
        t.line("I cannot answer “{found}”. This is what changes.", found=stretch(text))
        for text in unanswered
    ]
    blocks += [*swings.lines(asked), *_certain_on_points(t, state, answer, concerned)]
    if scenario.live:
        rows = as_it_stands(state, scenario)
        playing = teams_in(state.left[index] for index in scenario.live)
        blocks += in_play.as_it_stands(t, state, rows, {*playing, *swings.teams_shown})
        if any(isinstance(supposed, Outcome) for supposed in scenario.games.values()):
            blocks.append(t.line("In this table a win without a score counts as 2-1."))
        blocks.append(t.line("The chances allow for goals still to come."))
        data["as_it_stands"] = list(map(row_data, rows))
    else:
        blocks += [
            _outlook(t, before[team], after[team]) for team in concerned[:_TEAMS_WITH_POINTS]
        ]
    blocks += games_of_runs(t, state, scenario)
    blocks.append(t.line("Nothing was stored."))
    blocks += rules.what_is_modelled(t, view)
    blocks += odds.method(t, state, answer.after.seasons)
    return Reply(blocks, data=data)


def chart(
    view: LeagueView,
    scenario: Scenario,
    answer: WhatIf,
    asked: Sequence[tuple[str | None, Target]],
    today: dt.date,
    t: Translator,
) -> Chart:
    supposed = question(t, view.state, scenario).text
    teams = [team for team, _ in asked if team]
    return shifts.chart(t, view, answer, today, supposed, [target for _, target in asked], teams)


def _by_team(projection: Projection) -> dict[str, TeamOutlook]:
    return {outlook.row.team: outlook for outlook in projection.teams}


def _certain_on_points(
    t: Translator, state: LeagueState, answer: WhatIf, teams: Collection[str]
) -> Iterator[Line]:
    """Under a format that is only assumed, no chance is shown as settled."""
    for outlook in answer.if_format_holds.teams if answer.if_format_holds else []:
        certain = [zone for zone, chance in outlook.zones.items() if chance.certain]
        if certain and outlook.row.team in teams:
            yield t.line(
                "{zone}, for {name}: certain, if the format is as assumed.",
                zone=zone_name(t, certain[0], bool(state.groups)),
                name=short_name(outlook.row.team),
            )


def _outlook(t: Translator, before: TeamOutlook, after: TeamOutlook) -> Line:
    return t.line(
        "{name}: {was} → {now} points expected, likeliest place {place}",
        name=short_name(after.row.team),
        was=number(before.points.mean, 1),
        now=number(after.points.mean, 1),
        place=int(after.positions.argmax()) + 1,
    ).as_optional()
