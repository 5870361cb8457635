"""The results to hope for."""

from __future__ import annotations

from collections.abc import Iterator

from bot.chat.reply import Json, Line, Reply
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.league.wording import odds
from bot.features.league.wording.phrases import chance_text, goal_name, match_text
from core.league.data import dates_of
from core.league.names import short_name
from core.league.outcomes import Outcome
from core.league.rooting import Rooting, Swing
from core.league.view import LeagueView

_KEYS = "if_home", "if_draw", "if_away"
_GAMES_SHOWN = 12


def whom_to_root_for(t: Translator, view: LeagueView, found: Rooting) -> Reply:
    data = {
        "name": found.outlook.row.team,
        "goal": (found.aim.name or None) if found.aim else None,
        "probability": found.chance.p if found.chance else None,
        "matches": list(map(_swing_data, found.swings)),
    }
    zones = [found.aim.name] if found.aim else []
    return Reply(
        [*_lines(t, view, found), *odds.footer(t, view, found.seasons, zones)],
        data=data | method_data(found.seasons),
    )


def _swing_data(swing: Swing) -> Json:
    chances = (chance.p if chance else None for chance in swing.chances)
    return {"home": swing.match.home, "away": swing.match.away} | dict(
        zip(_KEYS, chances, strict=True)
    )


def _lines(t: Translator, view: LeagueView, found: Rooting) -> Iterator[Line]:
    team = short_name(found.outlook.row.team)
    if not found.games:
        yield t.line("No league game is left to cheer for.")
        return
    if not found.aim or not found.chance:
        yield t.line(
            "{name} has almost nothing left in doubt, so no result matters much.", name=team
        )
        return
    goal = goal_name(t, view.state, found.outlook.row.team, found.aim)
    yield t.line(
        "**{name}** · {goal}: {chance} now. That chance after each result:",
        name=team,
        goal=goal,
        chance=chance_text(t, found.chance),
    )
    for swing in found.swings[:_GAMES_SHOWN]:
        yield from swing_lines(t, swing, goal)
    if smaller := found.swings[_GAMES_SHOWN:]:
        yield t.line("Games that matter less: {count}.", count=len(smaller))
    if unclear := len(found.games) - len(found.swings):
        yield t.line("Games with no effect that I can measure: {count}.", count=unclear)
    if not dates_of(found.games):
        yield t.line("The games have no dates, so I took each team's next listed one.")


def swing_lines(t: Translator, swing: Swing, goal: str) -> list[Line]:
    """The game, and its outcomes from the best."""
    match = swing.match
    names = {
        Outcome.HOME: t("{name} win", name=short_name(match.home)),
        Outcome.DRAW: t.in_context("an outcome", "draw"),
        Outcome.AWAY: t("{name} win", name=short_name(match.away)),
    }
    known = {outcome: chance for outcome in Outcome if (chance := swing.chances[outcome])}
    best_first = sorted(known, key=lambda outcome: -known[outcome].p)
    hope = t(" or ").join(names[outcome] for outcome in best_first if outcome in swing.hoped_for)
    chances = (
        t("{result} → {chance}", result=names[outcome], chance=chance_text(t, known[outcome]))
        for outcome in best_first
    )
    return [
        t.line("{game}: hope for **{result}**", game=match_text(t, match), result=hope),
        t.line("{goal}: {chances}", goal=goal, chances=" · ".join(chances)),
    ]
