"""The charts of where teams will finish."""

from __future__ import annotations

import datetime as dt

import numpy as np

from bot.charts.league_specs import FinishChart, FinishRow, FinishTable, PlacesChart, Zone, ZoneKind
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, span
from bot.features.league.wording import overview, rules
from bot.features.league.wording.names import ROOMY, name_in_column
from bot.features.league.wording.phrases import ROUNDS_TO_NOTHING, group_name, zone_name
from core.league.data import Places, dates_of
from core.league.focus import Focus
from core.league.projection import Projection, TeamOutlook
from core.league.rules import AUTOMATIC_PROMOTION
from core.league.state import Group, LeagueState
from core.league.view import LeagueView

_KINDS = {
    "title": ZoneKind.BEST,
    "champions_league": ZoneKind.GOOD,
    "promotion": ZoneKind.GOOD,
    "europa_league": ZoneKind.FAIR,
    "playoff": ZoneKind.FAIR,
    "relegation_playoff": ZoneKind.BAD,
    "relegation": ZoneKind.WORST,
}


def footnote(t: Translator, view: LeagueView, seasons: int | None) -> str:
    state = view.state
    method = t("no league games left")
    if _is_open(state, seasons):
        method = t("{seasons} simulated seasons", seasons=f"{seasons:,}")
    if not state.format_is_assumed:
        return method
    return t("Assuming {shape}", shape=rules.shape(t, view)) + f" · {method}"


def dateline(t: Translator, view: LeagueView, today: dt.date) -> str:
    """The day comes first, since a long line loses its end."""
    dates = dates_of(view.state.played)
    if dates and not view.league.asof:
        return t("Results to {date}", date=max(dates))
    return t("As of {date}", date=view.league.asof or today)


def _zones(t: Translator, state: LeagueState, group: Group) -> list[Zone]:
    """From the top. Groups that differ in size have theirs in different places."""
    are_alike = all(other.zones == group.zones for other in state.tables)

    def zone(name: str, places: Places) -> Zone:
        is_automatic = name == "promotion" and state.play_off_places
        label = zone_name(t, AUTOMATIC_PROMOTION if is_automatic else name, bool(state.groups))
        if are_alike:
            label += f" {span(t, *places)}"
        return Zone(label, *places, _KINDS.get(name, ZoneKind.OTHER))

    in_order = sorted(group.zones, key=group.zones.__getitem__)
    return [zone(name, group.zones[name]) for name in in_order]


def _figures(outlook: TeamOutlook, is_open: bool) -> list[str]:
    def figure(p: float) -> str:
        if p < ROUNDS_TO_NOTHING:
            return ""
        return "99+" if p >= 1 - ROUNDS_TO_NOTHING and is_open else number(100 * p, 0)

    return list(map(figure, outlook.positions.tolist()))


def _is_open(state: LeagueState, seasons: int | None) -> bool:
    return bool(seasons) and (bool(state.left) or state.awaits_split)


def positions(
    view: LeagueView,
    projection: Projection,
    today: dt.date,
    t: Translator,
    supposed: tuple[str, Projection] | None = None,
) -> FinishChart:
    """Where the projection rests on what is only `supposed`, that is the question and the real
    projection. The points so far are the real ones, since they stand under a date."""
    state = view.state
    what_if, real = supposed or ("", projection)
    points_now = {outlook.row.team: outlook.row.points for outlook in real.teams}
    is_open = _is_open(state, projection.seasons)

    def likely_place(outlook: TeamOutlook) -> float:
        return float(outlook.positions @ np.arange(len(outlook.positions)))

    def row(outlook: TeamOutlook) -> FinishRow:
        points = str(points_now[outlook.row.team])
        return FinishRow(
            name=name_in_column(outlook.row.team, state.teams, ROOMY),
            chances=outlook.positions.tolist(),
            texts=_figures(outlook, is_open),
            points=f"{points} → {number(outlook.points.mean, 0)}" if is_open or what_if else points,
        )

    in_order = sorted(projection.teams, key=likely_place)
    tables = [
        FinishTable(
            name=group_name(t, group.name) if state.groups else "",
            rows=[row(outlook) for outlook in in_order if outlook.row.team in group.teams],
            zones=_zones(t, state, group),
        )
        for group in state.tables
    ]
    league, day = overview.title(t, view), dateline(t, view, today)
    return FinishChart(
        title=what_if or league,
        dateline=f"{day} · {league}" if what_if else day,
        subtitle=t("The chance of ending in each place if that happens, in %")
        if what_if
        else t("The chance of ending in each place, in %"),
        footnote=footnote(t, view, projection.seasons),
        tables=tables,
        points_heading=t("Pts → likely") if is_open or what_if else t("Pts"),
    )


def one_team(view: LeagueView, focus: Focus, today: dt.date, t: Translator) -> PlacesChart:
    state, row = view.state, focus.outlook.row
    group = state.table_of(row.team)
    return PlacesChart(
        title=t.comma.join([row.team, group_name(t, group.name)]) if state.groups else row.team,
        dateline=f"{dateline(t, view, today)} · {overview.title(t, view)}",
        subtitle=t("The chance of ending in each place, in %"),
        footnote=footnote(t, view, focus.seasons),
        axis=t("Place"),
        chances=focus.outlook.positions.tolist(),
        texts=_figures(focus.outlook, _is_open(state, focus.seasons)),
        zones=_zones(t, state, group),
        now=(focus.place, t("Its place now")) if row.played else None,
    )
