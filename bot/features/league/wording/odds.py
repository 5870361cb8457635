"""Every team's chances."""

from __future__ import annotations

from collections.abc import Iterable

from bot.chat.reply import Json, Line, Reply, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number, span
from bot.features.league.wording import next_questions, overview, rules
from bot.features.league.wording.names import ROOMY, name_in_column
from bot.features.league.wording.table import row_data, under_headings
from bot.features.league.wording.zones import zone_lines
from core.distribution import Distribution, Floats
from core.league.last_round import LastRound
from core.league.projection import MARGIN, RANGE_HIGH, RANGE_LOW, Projection, TeamOutlook
from core.league.rules import EUROPEAN_ZONES
from core.league.simulation import SEASONS
from core.league.state import LeagueState
from core.league.table import league_table
from core.league.targets import Target
from core.league.view import LeagueView


def likely_range(t: Translator, distribution: Distribution) -> str:
    return span(t, distribution.quantile(RANGE_LOW), distribution.quantile(RANGE_HIGH))


def team_data(outlook: TeamOutlook) -> Json:
    return row_data(outlook.row) | {
        "expected_points": outlook.points.mean,
        "points_low": outlook.points.quantile(RANGE_LOW),
        "points_high": outlook.points.quantile(RANGE_HIGH),
        "positions": outlook.positions.tolist(),
        "zones": {zone: chance.p for zone, chance in outlook.zones.items()},
    }


def outcomes_data(outcomes: Floats) -> Json:
    return dict(zip(("p_home", "p_draw", "p_away"), outcomes.tolist(), strict=True))


def projection_data(projection: Projection) -> Json:
    fixtures = [
        {"home": match.home, "away": match.away, "date": str(match.date) if match.date else None}
        | outcomes_data(outcomes)
        for match, outcomes in projection.fixtures
    ]
    data = {"teams": list(map(team_data, projection.teams)), "fixtures": fixtures}
    return data | method_data(projection.seasons)


def footer(
    t: Translator, view: LeagueView, seasons: int | None, shown: Iterable[Target] = EUROPEAN_ZONES
) -> list[Line]:
    """Which places lead to Europe is said only if such a zone is `shown`."""
    state = view.state
    names_europe = seasons and any(zone in EUROPEAN_ZONES for zone in shown)
    return [
        *overview.entered(t, state),
        *(rules.known_format(t, view) if view.schedule.inferred or state.rules.split else ()),
        *rules.what_is_modelled(t, view),
        *(rules.assumed_places(t, state) if names_europe else ()),
        *method(t, state, seasons),
    ]


def method(t: Translator, state: LeagueState, seasons: int | None) -> list[Line]:
    """`state` is the real league's, also where the chances are those of a what-if."""
    return [*overview.no_deductions(t, state), *_how_worked_out(t, state, seasons)]


def _how_worked_out(t: Translator, state: LeagueState, seasons: int | None) -> list[Line]:
    if not state.left and not state.awaits_split:
        return _once_over(t, state, seasons)
    if not seasons:
        return [t.line("No games would be left, so nothing was simulated.")]
    margin = 100 * MARGIN * (SEASONS / seasons) ** 0.5
    simulated = t.line(
        "Simulated {seasons} seasons: a chance shown as 50% is {low}–{high}% in the model.",
        seasons=f"{seasons:,}",
        low=number(50 - margin, 1),
        high=number(50 + margin, 1),
    )
    return [overview.model(t, state), simulated]


def _once_over(t: Translator, state: LeagueState, seasons: int | None) -> list[Line]:
    if state.format_is_assumed:
        lines = [t.line("No games are left if that format is right. If it is, confirm it.")]
    elif seasons:
        lines = [t.line("The league games are over.")]
    else:
        lines = [t.line("The season is over, so this is the final table.")]
    if any(row.level for row in league_table(state)):
        lines.append(t.line("Teams that no tiebreak separates share their places, as if by lot."))
    if seasons:
        simulated = t.line("Simulated the play-offs {count} times.", count=f"{seasons:,}")
        lines += [overview.model(t, state), simulated]
    return lines


def _points(t: Translator, state: LeagueState, projection: Projection) -> Table:
    header = [t("Team"), t("Pts")]
    rows = [
        [name_in_column(outlook.row.team, state.teams, ROOMY), str(outlook.row.points)]
        for outlook in projection.teams
    ]
    if state.left or state.awaits_split:
        header = [
            t.in_context("column", "Points"),
            t.in_context("column", "Now"),
            t.in_context("column", "Likely"),
            t("80% in"),
        ]
        for row, outlook in zip(rows, projection.teams, strict=True):
            row += [number(outlook.points.mean, 1, trim=False), likely_range(t, outlook.points)]
    body = under_headings(t, state, [outlook.row for outlook in projection.teams], rows, at=0)
    return Table(header, list(body), left=(0,))


def _with_last_round(projection: Projection, latest: LastRound | None) -> Json:
    data = projection_data(projection)
    data["last_round"] = None
    if latest:
        day = latest.round.last_day
        data["last_round"] = {"games": len(latest.round.matches), "date": str(day) if day else None}
        for entry, outlook in zip(data["teams"], projection.teams, strict=True):
            entry["changes"] = {
                zone: latest.change(outlook.row.team, zone, chance)
                for zone, chance in outlook.zones.items()
            }
    return data


def every_team(
    t: Translator, view: LeagueView, projection: Projection, latest: LastRound | None
) -> Reply:
    state = view.state
    return Reply(
        [
            *zone_lines(t, state, projection, latest),
            _points(t, state, projection),
            *footer(t, view, projection.seasons),
        ],
        data=_with_last_round(projection, latest),
        next_questions=next_questions.after_odds(t, state, projection),
    )
