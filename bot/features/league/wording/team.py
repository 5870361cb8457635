"""One team, and one match."""

from __future__ import annotations

import numpy as np

from bot.chat.reply import Block, Line, Reply, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data, number, percent, span
from bot.features.league.wording import odds, overview
from bot.features.league.wording.overview import ZONES, chance
from core.chance import Chance
from core.distribution import Distribution, Floats
from core.league.data import Match
from core.league.focus import Focus
from core.league.names import short_name
from core.league.state import State, View

_SCORES_SHOWN = 5


def word(t: Translator, view: View, focus: Focus) -> Reply:
    outlook, row = focus.outlook, focus.outlook.row
    places = Distribution.on_grid(1, 1, outlook.positions)
    zones = [
        (zone, each)
        for zone, each in outlook.zones.items()
        if each.p >= 0.001 or zone in ("title", "relegation")
    ]
    per_game = row.points / row.played if row.played else None
    straight = None if per_game is None else row.points + per_game * len(focus.left)
    blocks: list[Block] = [
        t.line(
            "**{name}**: place {place}, {points} points from {games}.",
            name=row.team,
            place=focus.place,
            points=row.points,
            games=t.plural("{n} match", "{n} matches", row.played),
        ),
        line_of(
            " · ".join(f"{t(ZONES[zone])} {odds.verdict(t, zone, each)}" for zone, each in zones)
            or "–"
        ),
        t.line(
            "Expected to finish on **{mean}** points ({range}), in place {places}, 8 times in 10.",
            mean=number(outlook.points.mean, 1),
            range=span(t, *odds.points_range(outlook)),
            places=span(t, places.quantile(0.1), places.quantile(0.9)),
        ),
    ]
    if per_game is not None and straight is not None:
        blocks.append(
            t.line(
                "At {rate} points a game, a straight line gives {points}.",
                rate=number(per_game),
                points=number(straight, 1),
            )
        )
    if focus.xg_points is not None:
        blocks.append(t.line("Its xG is worth {rate} points a game.", rate=number(focus.xg_points)))
    if focus.hardness is not None:
        opponents = [
            t("{name} (H)", name=short_name(m.away))
            if m.home == row.team
            else t("{name} (A)", name=short_name(m.home))
            for m in focus.left
        ]
        listed = t.comma.join(opponents[:10]) + "…" * (len(opponents) > 10)
        blocks.append(
            t.line(
                "{games} left, of difficulty {hardness} out of 10: {opponents}",
                games=t.plural("{n} match", "{n} matches", len(focus.left)),
                hardness=number(focus.hardness, 1),
                opponents=stretch(listed),
            )
        )
    blocks += _goal(t, focus)
    data = odds.team_data(outlook) | {
        "games_left": len(focus.left),
        "difficulty": focus.hardness,
        "points_per_game": per_game,
        "straight_line": straight,
        "xg_points_per_game": focus.xg_points,
        "goal": focus.goal,
        "points_needed": {f"{level:.0%}": points for level, points, _ in focus.targets},
    }
    return Reply(
        [*blocks, *odds.footer(t, view, focus.seasons)], data=data | method_data(focus.seasons)
    )


def _goal(t: Translator, focus: Focus) -> list[Line]:
    if not focus.goal:
        return []
    goal = (
        t(ZONES[focus.goal])
        if focus.goal in ("title", "safety", "promotion")
        else t("{zone} or better", zone=t(ZONES[focus.goal]))
    )
    reached = {points: value for _, points, value in focus.targets if points is not None and value}
    pieces = [
        t("{points} points give {chance}", points=points, chance=chance(value))
        for points, value in reached.items()
    ]
    if beyond := [level for level, points, _ in focus.targets if points is None]:
        pieces.append(t("no likely total gives {chance}", chance=percent(beyond[0])))
    lines = (
        [t.line("**{zone}**: {chances}", zone=goal, chances=" · ".join(pieces))] if pieces else []
    )
    if focus.decider:
        match, after = focus.decider
        lines.append(
            t.line("Matters most: {game}. The chance after it:", game=overview.game(t, match))
        )
        lines.append(line_of(_results(t, match, [chance(each) if each else "–" for each in after])))
    return lines


def _results(t: Translator, match: Match, figures: list[str]) -> str:
    home, draw, away = figures
    return t(
        "{first} win {home} · draw {draw} · {second} win {away}",
        first=short_name(match.home),
        second=short_name(match.away),
        home=home,
        draw=draw,
        away=away,
    )


def match(
    t: Translator, state: State, fixture: Match, listed: bool, outcomes: Floats, scores: Floats
) -> Reply:
    order = np.argsort(-scores, axis=None)[:_SCORES_SHOWN]
    likeliest = [(*divmod(int(index), len(scores)), float(scores.flat[index])) for index in order]
    goals = [float(scores.sum(axis=1 - side) @ np.arange(len(scores))) for side in (0, 1)]
    blocks: list[Block] = [
        t.line("**{zone}**", zone=overview.game(t, fixture)),
        line_of(_results(t, fixture, [chance(Chance(p, 1 - p)) for p in outcomes.tolist()])),
        t.line(
            "Likeliest scores: {scores}",
            scores=" · ".join(f"{a}-{b} {chance(Chance(p, 1 - p))}" for a, b, p in likeliest),
        ),
        t.line("Expected goals: {home} to {away}", home=number(goals[0]), away=number(goals[1])),
        *(
            []
            if listed
            else [t.line("This game is not among those left, so it is only a supposition.")]
        ),
        overview.model(t, state),
        t.line("Counted from the model, not simulated."),
    ]
    data = dict(zip(("p_home", "p_draw", "p_away"), outcomes.tolist(), strict=True))
    return Reply(
        blocks,
        data=data
        | {"home": fixture.home, "away": fixture.away, "scores": likeliest, "method": "exact"},
    )
