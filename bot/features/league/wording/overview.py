"""The table, the rules, and what opens every answer about a league."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

from bot.chat.reply import Block, Json, Line, Reply, Table, joined, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import percent, span
from core.chance import Chance
from core.league import poisson
from core.league.data import Match
from core.league.models import default_tuning
from core.league.names import short_name
from core.league.state import State, View
from core.league.table import Row
from core.messages import N_

ZONES = {
    "title": N_("Title"),
    "champions_league": N_("Champions League"),
    "europa_league": N_("Europa League"),
    "promotion": N_("Promotion"),
    "playoff": N_("Play-offs"),
    "relegation_playoff": N_("Relegation play-off"),
    "relegation": N_("Relegation"),
    "safety": N_("Staying up"),
}
_TIEBREAKS = {
    "gd": N_("goal difference"),
    "goals": N_("goals"),
    "wins": N_("wins"),
    "away_goals": N_("away goals"),
    "h2h_points": N_("head-to-head points"),
    "h2h_gd": N_("head-to-head goal difference"),
    "h2h_away_goals": N_("head-to-head away goals"),
}
_MODELS = {
    "goals": N_("attack and defence from goals"),
    "odds": N_("attack and defence from goals and past odds"),
    "xg": N_("attack and defence from xG"),
    "both": N_("attack and defence from goals and xG"),
    "elo": N_("Elo ratings"),
    "simple": N_("season averages, taken as certain, so the ranges are too narrow"),
    "form": N_("season and last-ten averages, taken as certain, so the ranges are too narrow"),
}
_NAME_WIDTH = 14


def name(team: str) -> str:
    short = short_name(team)
    return short if len(short) <= _NAME_WIDTH else f"{short[: _NAME_WIDTH - 4]}…{short[-3:]}"


def chance(value: Chance) -> str:
    """A simulation cannot tell the very unlikely from the impossible."""
    if value.trials and min(value.p, value.q) < 0.001:
        return "<0.1%" if value.p < 0.5 else ">99.9%"
    return percent(value, 1, trim=False)


def game(t: Translator, match: Match) -> str:
    middle = "{}-{}".format(*match.goals) if match.goals else t.in_context("between two teams", "v")
    return f"{short_name(match.home)} {middle} {short_name(match.away)}" + (
        f" ({match.date})" if match.date else ""
    )


def title(t: Translator, view: View) -> str:
    competition = view.state.rules.name or t("League")
    return f"{competition} {view.season.label}".strip()


def as_of(t: Translator, date: dt.date) -> Line:
    return t.line("**As of {date}**", date=date)


def heading(t: Translator, view: View, asof: dt.date | None, today: dt.date) -> list[Line]:
    state = view.state
    pieces = [*([as_of(t, asof)] if asof else []), line_of(title(t, view))]
    if dates := [match.date for match in state.played if match.date]:
        pieces.append(t.line("last result {date}", date=max(dates)))
    if overdue := sum(
        match.date is not None and match.date < (asof or today) for match in state.left
    ):
        pieces.append(
            t.line(
                "{games} past their date without a result",
                games=t.plural("{n} match", "{n} matches", overdue),
            )
        )
    return [joined(pieces)]


def row_data(row: Row) -> Json:
    return {
        "name": row.team,
        "played": row.played,
        "points": row.points,
        "goal_difference": row.totals["gd"],
    }


def standings(t: Translator, state: State, rows: Sequence[Row]) -> Reply:
    cells = [
        [str(place), name(row.team), str(row.played), f"{row.totals['gd']:+}", str(row.points)]
        for place, row in enumerate(rows, 1)
    ]
    blocks: list[Block] = [
        Table(["", t("Team"), t.in_context("column", "P"), t("GD"), t("Pts")], cells, left=(1,))
    ]
    return Reply([*blocks, *entered(t, state)], data={"teams": list(map(row_data, rows))})


def entered(t: Translator, state: State) -> list[Line]:
    lines = []
    if state.deductions:
        teams = t.comma.join(f"{short_name(team)} −{points}" for team, points in state.deductions)
        lines.append(t.line("Points deducted: {teams}", teams=stretch(teams)))
    if state.adjustments:
        teams = t.comma.join(
            f"{short_name(team)} {points:+g}" for team, points, _ in state.adjustments
        )
        lines.append(t.line("Adjusted, in points a game: {teams}", teams=stretch(teams)))
    return lines


def model(t: Translator, state: State) -> Line:
    kind = state.model
    if kind == "default":
        kind = {poisson.GOALS: "goals", poisson.XG: "both", poisson.ODDS: "odds"}[
            default_tuning(state)
        ]
    return t.line("Model: {model}.", model=t(_MODELS[kind]))


def assumed_places(t: Translator, state: State) -> list[Line]:
    european = [
        f"{t(ZONES[zone])} {span(t, *ends)}"
        for zone, ends in state.rules.zones.items()
        if zone.endswith("_league")
    ]
    return [t.line("Assumed places: {zones}.", zones=t.comma.join(european))] if european else []


def rules(t: Translator, state: State) -> list[Line]:
    own = state.rules
    zones = [
        f"{t(ZONES[zone])} {span(t, *ends)}"
        for zone, ends in own.zones.items()
        if not zone.endswith("_league")
    ]
    return [
        t.line(
            "A win is {win} points and a draw {draw}. Meetings of each pair: {meetings}.",
            win=own.win,
            draw=own.draw,
            meetings=own.meetings,
        ),
        t.line(
            "Ties: {order}.",
            order=t.comma.join(
                [*(t(_TIEBREAKS[each]) for each in own.tiebreaks), t("then by lot")]
            ),
        ),
        t.line("Zones: {zones}.", zones=t.comma.join(zones) or "–"),
        *assumed_places(t, state),
    ]


def inferred(t: Translator, view: View) -> list[Line]:
    if not view.inferred:
        return []
    shape = {1: t("a single round robin"), 2: t("a double round robin")}.get(
        view.state.rules.meetings
    )
    shape = shape or t("a round robin of {meetings} meetings", meetings=view.state.rules.meetings)
    return [t.line("Without a full fixture list, I assume {shape}.", shape=shape)]
