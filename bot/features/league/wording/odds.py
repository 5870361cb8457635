"""Every team's chances, as they are or after some supposed results."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Block, Json, Line, Reply, Table, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number, span
from bot.features.league.wording import overview
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    chance_text,
    match_text,
    name_in_column,
    verdict,
    zone_name,
)
from core.distribution import Distribution, Floats
from core.league.data import teams_in
from core.league.names import short_name
from core.league.projection import MARGIN, RANGE_HIGH, RANGE_LOW, Projection, TeamOutlook, WhatIf
from core.league.simulation import SEASONS
from core.league.view import LeagueView

_TEAMS_NAMED = 12
_WORTH_A_MENTION = 0.005
_CHANGES_SHOWN = 6


def likely_range(t: Translator, distribution: Distribution) -> str:
    return span(t, distribution.quantile(RANGE_LOW), distribution.quantile(RANGE_HIGH))


def team_data(outlook: TeamOutlook) -> Json:
    return overview.row_data(outlook.row) | {
        "expected_points": outlook.points.mean,
        "points_low": outlook.points.quantile(RANGE_LOW),
        "points_high": outlook.points.quantile(RANGE_HIGH),
        "positions": outlook.positions.tolist(),
        "zones": {zone: chance.p for zone, chance in outlook.zones.items()},
    }


def outcomes_data(outcomes: Floats) -> Json:
    return dict(zip(("p_home", "p_draw", "p_away"), outcomes.tolist(), strict=True))


def _data(projection: Projection) -> Json:
    fixtures = [
        {"home": match.home, "away": match.away, "date": str(match.date) if match.date else None}
        | outcomes_data(outcomes)
        for match, outcomes in projection.fixtures
    ]
    data = {"teams": list(map(team_data, projection.teams)), "fixtures": fixtures}
    return data | method_data(projection.seasons)


def footer(t: Translator, view: LeagueView, seasons: int | None) -> list[Line]:
    state = view.state
    if not seasons:
        return [
            t.line("The season is over, so this is the final table."),
            *overview.entered(t, state),
        ]
    simulated = t.line(
        "Simulated {seasons} seasons; chances are within ±{margin} points of the model's.",
        seasons=f"{seasons:,}",
        margin=number(100 * MARGIN * (SEASONS / seasons) ** 0.5, 1),
    )
    return [
        *overview.entered(t, state),
        *overview.inferred(t, view),
        *overview.assumed_places(t, state.rules),
        overview.model(t, state),
        simulated,
    ]


def _zone(t: Translator, zone: str, teams: Sequence[TeamOutlook]) -> Line:
    chances = {outlook.row.team: outlook.zones[zone] for outlook in teams}
    ranked = sorted(chances, key=lambda team: -chances[team].p)
    named = [team for team in ranked if chances[team].p >= SMALLEST_CHANCE][:_TEAMS_NAMED]
    pieces = [f"{short_name(team)} {verdict(t, zone, chances[team])}" for team in named]
    if rest := [chances[team] for team in ranked[len(named) :]]:
        best = max(rest, key=lambda chance: (chance.p, chance.possible))
        bound = verdict(t, zone, best) if best.p < SMALLEST_CHANCE else f"≤{chance_text(best)}"
        pieces.append(t("the rest {chance}", chance=bound))
    listed = stretch(" · ".join(pieces))
    return t.line("**{zone}**: {chances}", zone=zone_name(t, zone), chances=listed)


def every_team(t: Translator, view: LeagueView, projection: Projection) -> Reply:
    header = [
        t.in_context("column", "Points"),
        t.in_context("column", "Now"),
        t.in_context("column", "Final"),
        t("80% in"),
    ]
    rows = [
        [
            name_in_column(outlook.row.team),
            str(outlook.row.points),
            number(outlook.points.mean, 1, trim=False),
            likely_range(t, outlook.points),
        ]
        for outlook in projection.teams
    ]
    zones = [_zone(t, zone, projection.teams) for zone in view.state.rules.zones]
    return Reply(
        [*zones, Table(header, rows, left=(0,)), *footer(t, view, projection.seasons)],
        data=_data(projection),
    )


def what_if(t: Translator, view: LeagueView, answer: WhatIf, scores_assumed: bool) -> Reply:
    before = {outlook.row.team: outlook for outlook in answer.before.teams}
    after = {outlook.row.team: outlook for outlook in answer.after.teams}
    zones = view.state.rules.zones
    changes = {
        team: {zone: after[team].zones[zone].p - before[team].zones[zone].p for zone in zones}
        for team in after
    }
    games = t.comma.join(match_text(t, match) for match in answer.supposed)
    blocks: list[Block] = [t.line("What if {games}?", games=stretch(games))]
    if scores_assumed:
        blocks.append(t.line("A win without a score is taken as 2-1, and a draw as 1-1."))
    for zone in zones:
        moved = [team for team in after if abs(changes[team][zone]) >= _WORTH_A_MENTION]
        moved.sort(key=lambda team: -abs(changes[team][zone]))
        if moved:
            blocks.append(t.line("**{zone}**", zone=zone_name(t, zone)))
        for team in moved[:_CHANGES_SHOWN]:
            was = verdict(t, zone, before[team].zones[zone])
            now = verdict(t, zone, after[team].zones[zone])
            change = 100 * changes[team][zone]
            blocks.append(line_of(f"{short_name(team)} {was} → {now} ({change:+.1f})"))
    playing = teams_in(answer.supposed)
    blocks += [_expected_points(t, before[team], after[team]) for team in after if team in playing]
    blocks.append(t.line("Nothing was stored."))
    blocks += footer(t, view, answer.after.seasons)[-2:]
    data = _data(answer.after)
    for entry in data["teams"]:
        entry["changes"] = changes[entry["name"]]
    return Reply(blocks, data=data)


def _expected_points(t: Translator, before: TeamOutlook, after: TeamOutlook) -> Line:
    return t.line(
        "{name}: {was} → {now} points expected",
        name=short_name(after.row.team),
        was=number(before.points.mean, 1),
        now=number(after.points.mean, 1),
    ).as_optional()
