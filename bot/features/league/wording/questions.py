"""Asking back about a question that names no subcommand."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Line, Refused, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, shortened
from bot.features.league.wording.names import name_among
from bot.features.league.wording.phrases import point_count
from core.league.aims import aims_of
from core.league.data import Match
from core.league.rules import AUTOMATIC_PROMOTION
from core.league.state import LeagueState
from core.messages import N_
from grammar.league.standard import target_as_typed

_MOST_AIMS = 3
_BEYOND = {
    "players": N_("I know only teams and results, and nothing of players, scorers or managers."),
    "cups": N_("I know only this league, and nothing of cups."),
    "seasons": N_("I answer only about the season that is loaded, and not about other years."),
    "watching": N_("I know the day of a game, but nothing of broadcasts or tickets."),
    "events": N_(
        "For a game I have the result, the score, over or under, and both teams to score, but no other markets."
    ),
    "dates": N_("I cannot tell on which day that is settled, only the chances and the points."),
}


def _choice(t: Translator, asked: Line, texts: Sequence[str]) -> Refused:
    commands = [f"/league {text}" for text in texts]
    return Refused(asked, offer(t, commands), offers=commands)


def game_or_league(t: Translator, teams: Sequence[str], meeting: Match | None = None) -> Refused:
    asked = t.line("Do you mean the next game, or the league?")
    if not teams:
        return _choice(t, asked, ["fixtures", "odds"])
    if len(teams) == 1:
        return _choice(t, asked, [f"fixtures {teams[0]}", f"team {teams[0]}"])
    game = f"match {meeting.home} v {meeting.away}" if meeting else "fixtures"
    return _choice(t, asked, [game, f"compare {teams[0]} or {teams[1]}"])


def supposed_or_real(t: Translator, text: str, real: str | None) -> Refused:
    """`real` is the subcommand that would store it."""
    if not real:
        return _choice(t, t.line("Is that a what-if?"), [f"whatif {text}"])
    asked = t.line("Is that a what-if, or did it happen?")
    return _choice(t, asked, [f"whatif {text}", real])


def not_understood(
    t: Translator, unknown: Sequence[str], names_a_team: bool, near: Sequence[str]
) -> Refused:
    found = stretch(shortened(t.comma.join(unknown)))
    if not unknown:
        said = t.line("I cannot answer that as it is put.")
    elif names_a_team:
        said = t.line("I am not sure what “{found}” asks here.", found=found)
    else:
        said = t.line("I do not know “{found}”, as a team here or in a question.", found=found)
    return _choice(t, said, near)


def beyond(t: Translator, subject: str, near: Sequence[str]) -> Refused:
    return _choice(t, t.line(_BEYOND[subject]), near)


def no_such_game(t: Translator, team: str) -> Refused:
    return _choice(t, t.line("{name} have no such game left.", name=team), [f"fixtures {team}"])


def has_more_points(t: Translator, state: LeagueState, team: str, points: int) -> Refused:
    said = t.line(
        "{name} already have {points}. Ask about a total for the whole season.",
        name=name_among(team, state.teams),
        points=point_count(t, points),
    )
    return _choice(t, said, [f"team {team}"])


def enough_for_what(
    t: Translator, state: LeagueState, teams: Sequence[str], points: int
) -> Refused:
    team = next(iter(teams), state.teams[0])
    aims = [aim for aim in aims_of(state, team) if aim != AUTOMATIC_PROMOTION]
    some = aims if len(aims) <= _MOST_AIMS else [*aims[: _MOST_AIMS - 1], aims[-1]]
    texts = [
        " ".join([*teams, f"{points} points enough for {target_as_typed(aim)}"]) for aim in some
    ]
    return _choice(t, t.line("Enough for what?"), texts or ["odds"])
