"""One team."""

from __future__ import annotations

from bot.chat.reply import Block, Line, Reply, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number
from bot.features.league.wording import next_questions, odds
from bot.features.league.wording.needs import needs_data, what_it_needs
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    chance_text,
    goal_name,
    group_name,
    match_count,
    match_text,
    point_count,
    verdict,
    zone_name,
)
from bot.features.league.wording.targets import one_chance, target_data, target_verdict
from core.distribution import Distribution
from core.league.data import Match
from core.league.focus import Focus
from core.league.last_games import has_few_games_left
from core.league.names import short_name
from core.league.state import LeagueState
from core.league.targets import Target, chance_of
from core.league.view import LeagueView
from core.messages import N_

_OPPONENTS_SHOWN = 10


def one_team(t: Translator, view: LeagueView, focus: Focus, asked: Target | None = None) -> Reply:
    """Where a part of the table is `asked` about, its chance comes first and the rest is briefer."""
    state, outlook = view.state, focus.outlook
    team = outlook.row.team
    name = t.comma.join([team, group_name(t, outlook.row.group)]) if state.groups else team
    zones = _zones_shown(state, focus)
    chances = (
        f"{zone_name(t, zone, bool(state.groups))} {verdict(t, zone, outlook.zones[zone])}"
        for zone in zones
    )
    standing = [_standing(t, name, focus), line_of(" · ".join(chances) or "–")]
    to_come = [*_finish(t, state, focus), *_run_in(t, focus)]
    needs = [*what_it_needs(t, state, focus), *_decider(t, state, focus)]
    data = odds.team_data(outlook) | {
        "games_left": len(focus.left),
        "difficulty": focus.hardness,
        "points_per_game": focus.points_a_match,
        "straight_line": focus.straight_line,
        "xg_points_per_game": focus.xg_points,
        "goal": (focus.aim.name or None) if focus.aim else None,
    }
    blocks: list[Block] = [*standing, *to_come, *_pace(t, state, focus), *needs]
    if asked and (chance := chance_of(state, outlook, asked, focus.seasons)):
        answer = one_chance(t, state, team, asked, target_verdict(t, asked, chance))
        is_open = chance.possible and not chance.certain
        blocks = [answer, *(needs if is_open else ()), *standing, *to_come]
        data |= target_data(asked) | {"probability": chance.p}
    named = [*zones, focus.aim.name] if focus.aim else zones
    return Reply(
        [*blocks, *odds.footer(t, view, focus.seasons, named)],
        data=data | needs_data(focus) | method_data(focus.seasons),
        next_questions=next_questions.after_team(t, state, focus, asked),
    )


def _zones_shown(state: LeagueState, focus: Focus) -> list[str]:
    """Those that it may end in, and the one at its end of the table unless that is ruled out."""
    is_in_top_half = 2 * focus.place <= len(state.table_of(focus.outlook.row.team).teams)
    nearer = "title" if is_in_top_half else "relegation"
    zones = focus.outlook.zones
    shown = [
        zone
        for zone, chance in zones.items()
        if chance.p >= SMALLEST_CHANCE or (zone == nearer and chance.possible)
    ]
    return shown or [zone for zone in zones if zone in ("title", "relegation")]


def _standing(t: Translator, name: str, focus: Focus) -> Line:
    row = focus.outlook.row
    if not row.played and not row.points:
        return t.line("**{name}** has not played yet.", name=name)
    return t.line(
        "**{name}**: place {place}, {points} from {games}.",
        name=name,
        place=focus.place,
        points=point_count(t, row.points),
        games=match_count(t, row.played),
    )


def _finish(t: Translator, state: LeagueState, focus: Focus) -> list[Line]:
    if not state.left and not state.awaits_split:
        return []
    outlook = focus.outlook
    places = odds.likely_range(t, Distribution.on_grid(1, 1, outlook.positions))
    if has_few_games_left(state, outlook.row.team):
        return [t.line("Most likely to finish in place {places}.", places=places)]
    if not focus.left and not focus.awaits_split:
        return [
            t.line(
                "Its own games are over. Most likely to finish in place {places}.",
                places=places,
            )
        ]
    return [
        t.line(
            "Expected to finish on **{mean}** points ({range}), in place {places}, at least 8 times in 10.",
            mean=number(outlook.points.mean, 1, trim=False),
            range=odds.likely_range(t, outlook.points),
            places=places,
        )
    ]


def _pace(t: Translator, state: LeagueState, focus: Focus) -> list[Line]:
    if has_few_games_left(state, focus.outlook.row.team):
        return []
    lines = []
    if focus.left and focus.points_a_match is not None and focus.straight_line is not None:
        lines.append(
            t.line(
                "At {rate} points a game, a straight line gives {points}.",
                rate=number(focus.points_a_match, trim=False),
                points=number(focus.straight_line, 0),
            )
        )
    if focus.xg_points is not None:
        rate = number(focus.xg_points, trim=False)
        lines.append(t.line("Its xG is worth {rate} points a game.", rate=rate))
    return lines


def _run_in(t: Translator, focus: Focus) -> list[Line]:
    if focus.hardness is None:
        return []

    def opponent(match: Match) -> str:
        if match.home == focus.outlook.row.team:
            return t("{name} (H)", name=short_name(match.away))
        return t("{name} (A)", name=short_name(match.home))

    opponents = t.comma.join(map(opponent, focus.left[:_OPPONENTS_SHOWN]))
    if len(focus.left) > _OPPONENTS_SHOWN:
        opponents += "…"
    message = N_("{games} left, of difficulty {hardness}/10: {opponents}")
    if focus.awaits_split:
        message = N_("{games} before the split, of difficulty {hardness}/10: {opponents}")
    return [
        t.line(
            message,
            games=match_count(t, len(focus.left)),
            hardness=number(focus.hardness, 1),
            opponents=stretch(opponents),
        )
    ]


def _decider(t: Translator, state: LeagueState, focus: Focus) -> list[Line]:
    if not focus.decider or not focus.aim:
        return []
    match, chances = focus.decider
    if focus.last_games and focus.last_games.aim == focus.aim and focus.left == [match]:
        return []  # what each of its results gives has been said
    team = focus.outlook.row.team
    results = (
        t("if {name} win", name=short_name(match.home)),
        t("if it is a draw"),
        t("if {name} win", name=short_name(match.away)),
    )
    pieces = [
        t("{chance} {result}", chance=chance_text(t, chance), result=result)
        for chance, result in zip(chances, results, strict=True)
        if chance
    ]
    return [
        t.line("Matters most: {game}", game=match_text(t, match)),
        t.line(
            "{aim}, for {name}: {chances}",
            aim=goal_name(t, state, team, focus.aim),
            name=short_name(team),
            chances=" · ".join(pieces),
        ),
    ]
