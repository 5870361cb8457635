"""The chances through the season, as a few lines of text and a chart."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Iterator

from bot.charts.league_specs import TrendChart, TrendLine, TrendPanel
from bot.chat.reply import Json, Line, NextQuestion, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.league.wording import charts, overview, rules
from bot.features.league.wording.names import ROOMY, name_among, name_in_column
from bot.features.league.wording.phrases import group_name, rough_percent, whole_percent
from bot.features.league.wording.targets import target_data, target_name, target_verdict
from core.league.races import Course, Race, Races, liveliest
from core.league.rules import EUROPEAN_ZONES
from core.league.state import LeagueState
from core.league.targets import Target
from core.league.trend import MARGIN, SEASONS_A_POINT, Trend, TrendPoint
from core.league.view import LeagueView

_WORTH_A_MENTION = 0.1  # for a high or a low, beyond both ends
_WITH_A_REARRANGED_GAME = 2  # a team's games in one round
_TEAMS_IN_TEXT = 9  # shared among the races


def through_the_season(t: Translator, view: LeagueView, found: Trend, shown: Races) -> Reply:
    state = view.state
    if len(found.points) == 1 or not shown.races:
        why = (
            _why_none(t, state) if shown.races else t.line("No zone is set, so there is no trend.")
        )
        instead = NextQuestion(t("Every team's chances"), "/league odds")
        return Reply([why], data=_data(found, shown), next_questions=[instead])
    lines = [_opening(t, found.points[0], shown.team)]
    for race in shown.races:
        if not shown.team:
            lines.append(t.line("**{zone}**", zone=_race_name(t, state, race)))
        for course in liveliest(race, max(_TEAMS_IN_TEXT // len(shown.races), 1)):
            name = _zone(t, state, course) if shown.team else name_among(course.team, state.teams)
            lines.append(_course(t, name, course, found))
    if shown.left_out:
        names = t.comma.join(dict.fromkeys(_left_out(t, state, shown)))
        lines.append(t.line("Not shown: {races}. Ask for a zone or a team.", races=stretch(names)))
    return Reply([*lines, *_notes(t, view, found, shown)], data=_data(found, shown))


def _why_none(t: Translator, state: LeagueState) -> Line:
    if state.played:
        return t.line("A trend needs the results' dates or order, and these go team by team.")
    if any(standing.played for standing in state.start):
        return t.line("A trend needs results, and I have only this league's table.")
    return t.line("There are no results yet, so there is no trend.")


def _opening(t: Translator, first: TrendPoint, team: str | None) -> Line:
    then = t("in the table that was loaded") if first.games else t("before the season")
    if team:
        return t.line("**{name}**: its chances {then} → now", name=team, then=then)
    return t.line("The chances {then} → now", then=then)


def _zone(t: Translator, state: LeagueState, course: Course) -> str:
    return target_name(t, state, course.team, course.zone)


def _race_name(t: Translator, state: LeagueState, race: Race) -> str:
    name = _zone(t, state, race.courses[0])
    return t.comma.join([group_name(t, race.group), name]) if state.groups else name


def _left_out(t: Translator, state: LeagueState, shown: Races) -> Iterator[str]:
    """A zone that has no race shown, or else the group that is missing."""
    zones = {race.zone for race in shown.races}
    for race in shown.left_out:
        yield group_name(t, race.group) if race.zone in zones else _zone(t, state, race.courses[0])


def _course(t: Translator, name: str, course: Course, found: Trend) -> Line:
    chances = course.chances
    ends = chances[0], chances[-1]
    pieces = [f"{rough_percent(chances[0])} → {target_verdict(t, course.zone, course.now)}"]
    high, low = max(chances), min(chances)
    if high - max(ends) >= _WORTH_A_MENTION:
        when = _when(t, found, chances.index(high))
        pieces.append(t("high {chance} {when}", chance=rough_percent(high), when=when))
    if min(ends) - low >= _WORTH_A_MENTION:
        when = _when(t, found, chances.index(low))
        pieces.append(t("low {chance} {when}", chance=rough_percent(low), when=when))
    return t.line("{name}: {chances}", name=name, chances=" · ".join(pieces))


def _when(t: Translator, found: Trend, index: int) -> str:
    """In games, as the chart has it, and with the day unless several rounds were typed on it."""
    point = found.points[index]
    when = t.plural("after {n} game", "after {n} games", round(point.games))
    if point.after and point.after.is_play_off:
        when = t("in the play-offs")
    if point.day and sum(other.day == point.day for other in found.points) == 1:
        return t("{when} ({date})", when=when, date=point.day)
    return when


def _notes(t: Translator, view: LeagueView, found: Trend, shown: Races) -> Iterator[Line]:
    state = view.state
    if any(not match.date for match in state.played):
        yield t.line("Results without a date are taken in the order listed.")
    if any(not deduction.date for deduction in state.deductions):
        yield t.line("A deduction without a date counts from the start.")
    has_undated_ratings = state.model == "elo" and any(not one.date for one in state.ratings)
    if state.adjustments or has_undated_ratings:
        yield t.line("Adjustments, and ratings without a date, count only in the last point.")
    if not state.earlier and not state.ratings and not found.points[0].games:
        yield t.line("With no earlier season loaded, every team starts as an equal.")
    if any(
        point.after and point.after.most_by_one_team > _WITH_A_REARRANGED_GAME
        for point in found.points
    ):
        yield t.line("Results of one day that are not listed round by round make one step.")
    if found.skips_rounds:
        yield t.line("The season is long, so only some of its rounds have a point.")
    yield from rules.what_is_modelled(t, view)
    if any(course.zone in EUROPEAN_ZONES for race in shown.races for course in race.courses):
        yield from rules.assumed_places(t, state)
    yield from overview.no_deductions(t, state)
    yield t.line(
        "Each earlier point is from {seasons} simulated seasons and the results up to then. A wobble of {margin} in 100 is noise.",
        seasons=f"{SEASONS_A_POINT:,}",
        margin=math.ceil(100 * MARGIN),
    )


def _data(found: Trend, shown: Races) -> Json:
    zones = {outlook.row.team: outlook.zones for outlook in found.now.teams}

    def team_data(team: str, chances: dict[Target, float]) -> Json:
        data: Json = {"name": team, "zones": {zone: chances[zone] for zone in zones[team]}}
        if found.target:
            data["probability"] = chances.get(found.target)
        return data

    def point_data(point: TrendPoint) -> Json:
        seasons = found.now.seasons if point is found.points[-1] else SEASONS_A_POINT
        teams = [shown.team] if shown.team else point.chances
        return {
            "round": point.after.number if point.after else round(point.games),
            "play_off": bool(point.after and point.after.is_play_off),
            "date": str(point.day) if point.day else None,
            "teams": [team_data(team, point.chances[team]) for team in teams],
        } | method_data(seasons)

    data: Json = {"points": list(map(point_data, found.points))}
    return data | target_data(found.target) if found.target else data


def chart(
    view: LeagueView, found: Trend, shown: Races, today: dt.date, t: Translator
) -> TrendChart:
    state = view.state

    def line(course: Course) -> TrendLine:
        name = (
            _zone(t, state, course)
            if shown.team
            else name_in_column(course.team, state.teams, ROOMY)
        )
        return TrendLine(name, course.chances, whole_percent(course.now))

    panels = [
        TrendPanel("" if shown.team else _race_name(t, state, race), list(map(line, race.courses)))
        for race in shown.races
    ]
    league, day = overview.title(t, view), charts.dateline(t, view, today)
    in_league = [one.games for one in found.points if not (one.after and one.after.is_play_off)]
    has_play_offs = len(in_league) < len(found.points)
    if has_play_offs and not view.league.asof and found.points[-1].day:
        day = t("Results to {date}", date=found.points[-1].day)
    method = t("{seasons}+ simulated seasons after each round", seasons=f"{SEASONS_A_POINT:,}")
    if state.format_is_assumed:
        method = t("Assuming {shape}", shape=rules.shape(t, view)) + f" · {method}"
    axis = t("Games played, then the play-offs") if has_play_offs else t("Games played")
    if any(not match.date for match in state.played):
        axis = t("Games played, in the order listed")
    return TrendChart(
        title=shown.team or league,
        dateline=f"{day} · {league}" if shown.team else day,
        subtitle=t("The chances as they stood after each round"),
        footnote=method,
        axis=axis,
        xs=[point.games for point in found.points],
        panels=panels,
        play_offs_from=in_league[-1] if has_play_offs else None,
    )
