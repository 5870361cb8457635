"""What hangs on a game, and the games on which most does."""

from __future__ import annotations

from bot.chat.reply import Json, Line, NextQuestion, Reply
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.league.wording import odds
from bot.features.league.wording.fixtures import days_text
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import goal_name, match_text
from bot.features.league.wording.rooting import swing_lines
from core.league.data import Match
from core.league.key_games import KeyGames, Stake
from core.league.periods import Days
from core.league.view import LeagueView

_GAMES_SHOWN = 3
_TEAMS_SHOWN = 2  # for each of several games. A single one has twice as many


def of_one_game(t: Translator, match: Match) -> Line:
    return t.line("What hangs on {game}:", game=match_text(t, match))


def of_days(t: Translator, days: Days) -> Line:
    return t.line("The games of {days} that move the chances most:", days=days_text(t, days))


def of_the_round(t: Translator) -> Line:
    return t.line("The games of the coming round that move the chances most:")


def of_the_season(t: Translator) -> Line:
    return t.line("The games left that move the chances most:")


def none_to_play(t: Translator, said: Line) -> Reply:
    question = NextQuestion(t("Next games"), "/league fixtures")
    return Reply([said], data={"key_games": []}, next_questions=[question])


def at_stake(
    t: Translator,
    view: LeagueView,
    title: Line,
    found: KeyGames,
    is_for_a_fan: bool,
    is_of_one_game: bool,
) -> Reply:
    games = list(found.stakes.items())[:_GAMES_SHOWN]
    most = 2 * _TEAMS_SHOWN if is_of_one_game else _TEAMS_SHOWN
    shown = [stake for _, stakes in games for stake in stakes[:most]]
    lines = [title]
    for match, stakes in games:
        if not is_of_one_game and not is_for_a_fan:
            lines.append(t.line("**{zone}**", zone=match_text(t, match)))
        for team, aim, swing in stakes[:most]:
            whose = f"{name_among(team, view.state.teams)} · {goal_name(t, view.state, team, aim)}"
            hope, chances = swing_lines(t, swing, whose)
            lines += [hope, chances] if is_for_a_fan else [chances]
    if not games:
        lines.append(t.line("No result makes a difference that the simulation can tell."))
    return Reply(
        [*lines, *odds.footer(t, view, found.seasons, [stake.aim.name for stake in shown])],
        data={"key_games": list(map(_data, shown))} | method_data(found.seasons),
    )


def _data(stake: Stake) -> Json:
    match = stake.swing.match
    keys = "if_home", "if_draw", "if_away"
    figures = (chance.p if chance else None for chance in stake.swing.chances)
    about = {"home": match.home, "away": match.away, "name": stake.team}
    return {**about, "goal": stake.aim.name or None, **dict(zip(keys, figures, strict=True))}
