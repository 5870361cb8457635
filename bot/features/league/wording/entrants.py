"""A league that was started from its teams, and teams that came in late."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum

from bot.chat.reply import Json, Line, Refused, Reply, stretch
from bot.chat.translator import Translator
from bot.chat.wording.general import example, offer
from bot.features.league.wording import rules
from core.league.entrants import EntrantMistake
from core.league.view import LeagueView
from core.messages import N_
from core.mistakes import Mistake

EXAMPLE = N_("Vale League: Ashby, Brill, Corve")

CAUSES: dict[Enum, str] = {
    EntrantMistake.NO_TEAMS: N_("Which team? Put its name after `add team`."),
    EntrantMistake.LONG_NAME: N_(
        "“{name}…” is too long for a team: the limit is {limit} characters. Put commas between teams."
    ),
    EntrantMistake.NAMED_TWICE: N_("“{name}” is in that list twice."),
    EntrantMistake.ALREADY_IN: N_("{name} is already in this league."),
    EntrantMistake.WAS_REMOVED: N_("{name} was removed, and can come back with its games."),
    EntrantMistake.LIKE_ANOTHER: N_("“{name}” is very like {other}. Is it really another team?"),
}


def explain(t: Translator, mistake: Mistake, teams: Sequence[str]) -> tuple[Line, list[str]]:
    """With the commands to offer."""
    offers = []
    if mistake.kind is EntrantMistake.WAS_REMOVED:
        offers = [f"/league restore {mistake.values['name']}"]
    elif mistake.kind is EntrantMistake.LIKE_ANOTHER:
        offers = [f"/league add new team {', '.join(teams)}"]
    return t.line(CAUSES[mistake.kind], **mistake.values), offers


def is_it_a_team(t: Translator, names: str) -> Refused:
    offers = [f"/league add team {names}"]
    asked = t.line("“{name}” is not a game. Is it a team that joins late?", name=stretch(names))
    return Refused(asked, offer(t, offers), offers=offers)


def how_to_start(t: Translator) -> list[Line]:
    return [
        t.line("Give the league's name, a colon, and at least two teams with commas between them."),
        example(t, f"/league new {t.example(EXAMPLE)}"),
    ]


def started(t: Translator, view: LeagueView) -> Reply:
    teams = view.state.teams
    return Reply(
        [
            t.line(
                "Started with {count} teams: {teams}.",
                count=len(teams),
                teams=stretch(t.comma.join(teams)),
            ),
            _games_left(t, view),
            t.line("Send each score after `/league result`, as in `Reds 2-1 Blues`."),
            offer(t, ["/league fixtures"]),
        ],
        data=_data(view),
    )


def joined_late(t: Translator, view: LeagueView, before: LeagueView) -> Reply:
    new = [team for team in view.state.teams if team not in before.state.teams]
    lines = [
        t.line("New to this season: {names}", names=stretch(t.comma.join(new))),
        *rules.known_format(t, view),
        _games_left(t, view),
    ]
    if (old := rules.shape(t, before)) != rules.shape(t, view):
        lines.append(t.line("That changes the format, which was {shape}.", shape=old))
    playing = {team for match in view.fixtures.matches for team in match.sides}
    if not playing.issuperset(new):
        lines.append(t.line("It has no games yet. Send them with `/league add`"))
    return Reply([*lines], data=_data(view))


def _games_left(t: Translator, view: LeagueView) -> Line:
    return t.line("Games still to play: {count}.", count=len(view.state.left))


def _data(view: LeagueView) -> Json:
    state = view.state
    return {"teams": list(state.teams), "played": len(state.played), "left": len(state.left)}
