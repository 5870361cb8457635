"""/league."""

from __future__ import annotations

import re
from dataclasses import replace

from bot.chat.command import Command, Example, Subcommand
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.league import queries as leagues
from bot.features.league.routing import WORDS, run, split_subcommand
from bot.services import Services
from core.league.competitions import COMPETITIONS
from core.league.models import MODELS
from core.league.names import short_name, spelling
from core.messages import N_


async def complete(request: Request, services: Services) -> list[str]:
    action, text = split_subcommand(request.text)
    if not action:
        return [word for word in WORDS if word.startswith(text.lower())]
    if choices := {"load": ("demo", *COMPETITIONS), "model": MODELS}.get(action):
        return [f"{action} {each}" for each in choices if each.startswith(text.lower())]
    # The name being typed is what follows the last score, "vs" or semicolon.
    typed = re.split(r"(?i);\s*|=\s*|[0-9]\s*[-:]\s*[0-9]+\s+|\s(?:vs?|beat)\s+", text)[-1]
    head, teams = (
        f"{action} {text.removesuffix(typed)}",
        await services.database.read(leagues.teams, request.chat),
    )
    return [
        head + team
        for team in teams
        if not typed or spelling(typed) in spelling(f"{team} {short_name(team)}")
    ]


async def _load(request: Request, services: Services) -> Reply:
    return await run(replace(request, text=f"load {request.text}".strip()), services)


COMMAND = Command(
    "league",
    N_("Title and relegation chances in a football league"),
    run,
    argument=N_("load, table, odds, team, match, whatif, result and more"),
    examples=(
        Example("load demo", N_("a made-up league; or epl, a file, or pasted games")),
        Example("table", N_("the table so far")),
        Example("odds", N_("every team's chances")),
        Example("team Northgate", N_("one team, and the points it needs")),
        Example("match Northgate vs Red Foxes", N_("win, draw, loss and likely scores")),
        Example("whatif Northgate 2-1 Red Foxes", N_("how a result would change the odds")),
        Example("result Northgate 2-1 Red Foxes", N_("record or correct a game")),
        Example("deduct Saltmarsh 8", N_("take points off, from a date if you give one")),
        Example("adjust Lakeside +0.3 for 6", N_("more points a game, for a new manager")),
        Example("rules meetings 2; relegation 11-12", N_("points, meetings, zones and tiebreaks")),
    ),
    page=(
        N_(
            "Named leagues: epl, championship, laliga, seriea, bundesliga, ligue1. Files: CSV, xlsx or JSON, with Home, Away and Score."
        ),
        N_(
            "Also: `add` (more files), `remove`, `alias`, `model` and `asof 2024-03-31`. Admins and whoever loaded the league can change it."
        ),
    ),
    complete=complete,
    subcommands=(
        Subcommand("load", N_("the table so far"), _load, max_length=6_000, in_help=False),
    ),
    uploads=14,
)
