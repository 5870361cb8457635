"""What some supposed results would change."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence

from bot.charts.specs import Chart
from bot.chat.reply import Block, Line, Reply, line_of
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording import in_play, odds, rules, shifts, targets
from bot.features.league.wording.phrases import verdict, zone_name
from bot.features.league.wording.scenario import details, question, scenario_data
from bot.features.league.wording.table import row_data
from core.league.data import teams_in
from core.league.names import short_name
from core.league.outcomes import Outcome
from core.league.projection import Projection, TeamOutlook
from core.league.state import LeagueState
from core.league.supposing import WhatIf
from core.league.targets import Target, contenders
from core.league.view import LeagueView
from core.league.what_ifs import Scenario, as_it_stands

_WORTH_A_MENTION = 0.005
_CHANGES_SHOWN = 6
_FAVOURITES_SHOWN = 3


def what_if(
    t: Translator,
    view: LeagueView,
    scenario: Scenario,
    answer: WhatIf,
    asked: Sequence[tuple[str | None, Target]] = (),
) -> Reply:
    """What is `asked` is about one team, or else about the likeliest."""
    state = view.state
    before, after = _by_team(answer.before), _by_team(answer.after)
    changes = {
        team: {
            zone: chance.p - before[team].zones[zone].p for zone, chance in outlook.zones.items()
        }
        for team, outlook in after.items()
    }
    moved = _moved_in_each_zone(changes)
    data = odds.projection_data(answer.after) | scenario_data(state, scenario)
    for entry in data["teams"]:
        entry["changes"] = changes[entry["name"]]

    blocks: list[Block] = [question(t, state, scenario), *details(t, state, scenario)]
    for team, target in asked:
        blocks += _answers(t, state, answer, team, target)
    if scenario.live:
        rows = as_it_stands(state, scenario)
        playing = teams_in(state.left[index] for index in scenario.live)
        blocks += in_play.as_it_stands(t, state, rows, set(playing).union(*moved.values()))
        if any(isinstance(supposed, Outcome) for supposed in scenario.games.values()):
            blocks.append(t.line("In this table a win without a score counts as 2-1."))
        blocks.append(t.line("The chances allow for goals still to come."))
        data["as_it_stands"] = list(map(row_data, rows))
    for zone, teams in moved.items():
        blocks.append(t.line("**{zone}**", zone=zone_name(t, zone, bool(state.groups))))
        for team in teams:
            was = verdict(t, zone, before[team].zones[zone])
            now = verdict(t, zone, after[team].zones[zone])
            change = 100 * changes[team][zone]
            blocks.append(line_of(f"{short_name(team)} {was} → {now} ({change:+.1f})"))
    if not moved:
        blocks.append(t.line("No chance moves by as much as half a percentage point."))
    concerned = _teams_named(state, scenario)
    blocks += [
        _expected_points(t, before[team], after[team]) for team in after if team in concerned
    ]
    blocks.append(t.line("Nothing was stored."))
    blocks += rules.what_is_modelled(t, view)
    blocks += odds.method(t, state, answer.after.seasons)
    return Reply(blocks, data=data)


def chart(
    view: LeagueView,
    scenario: Scenario,
    answer: WhatIf,
    asked: Sequence[Target],
    today: dt.date,
    t: Translator,
) -> Chart:
    supposed = question(t, view.state, scenario).text
    return shifts.chart(t, view, answer, today, supposed, asked)


def _by_team(projection: Projection) -> dict[str, TeamOutlook]:
    return {outlook.row.team: outlook for outlook in projection.teams}


def _moved_in_each_zone(changes: dict[str, dict[str, float]]) -> dict[str, list[str]]:
    """From the largest change."""
    moved = {}
    for zone in dict.fromkeys(zone for of_team in changes.values() for zone in of_team):
        sizes = {team: abs(of_team.get(zone, 0)) for team, of_team in changes.items()}
        if teams := [team for team, size in sizes.items() if size >= _WORTH_A_MENTION]:
            moved[zone] = sorted(teams, key=sizes.__getitem__, reverse=True)[:_CHANGES_SHOWN]
    return moved


def _teams_named(state: LeagueState, scenario: Scenario) -> set[str]:
    return {
        *teams_in(state.left[index] for index in scenario.named),
        *(run.team for run in scenario.runs),
        *(deduction.team for deduction in scenario.deductions),
    }


def _answers(
    t: Translator, state: LeagueState, answer: WhatIf, team: str | None, target: Target
) -> Iterator[Line]:
    def verdicts(projection: Projection) -> dict[str, str]:
        found = contenders(state, projection.teams, target, projection.seasons)
        return {
            one.outlook.row.team: targets.target_verdict(t, target, one.chance) for one in found
        }

    was, now = verdicts(answer.before), verdicts(answer.after)
    for name in [team] if team else list(now)[:_FAVOURITES_SHOWN]:
        yield targets.one_chance(t, state, name, target, f"{was[name]} → {now[name]}")


def _expected_points(t: Translator, before: TeamOutlook, after: TeamOutlook) -> Line:
    return t.line(
        "{name}: {was} → {now} points expected",
        name=short_name(after.row.team),
        was=number(before.points.mean, 1),
        now=number(after.points.mean, 1),
    ).as_optional()
