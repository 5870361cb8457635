"""/league."""

from __future__ import annotations

import re

from bot.chat.command import Command, subcommand
from bot.chat.request import Request
from bot.features.league import queries as leagues
from bot.features.league.feed import CODES
from bot.features.league.routing import WORDS, run
from bot.locales import later
from bot.services import Services
from core.league.models import MODELS
from core.league.names import short_name, spelling


async def complete(request: Request, services: Services) -> list[str]:
    action, text = subcommand(request.text, WORDS)
    if not action:
        return [word for word in WORDS if word.startswith(text.lower())]
    if choices := {"load": ("demo", *CODES), "model": MODELS}.get(action):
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


COMMAND = Command(
    "league",
    ("联赛", "聯賽"),
    later("Title and relegation chances in a football league"),
    run,
    argument=later("load, table, odds, team, match, whatif, result and more"),
    examples=(
        ("load demo", later("a made-up league; or epl, a file, or pasted games")),
        ("table", later("the table so far")),
        ("odds", later("every team's chances")),
        ("team Northgate", later("one team, and the points it needs")),
        ("match Northgate vs Red Foxes", later("win, draw, loss and likely scores")),
        ("whatif Northgate 2-1 Red Foxes", later("how a result would change the odds")),
        ("result Northgate 2-1 Red Foxes", later("record or correct a game")),
        ("deduct Saltmarsh 8", later("take points off, from a date if you give one")),
        ("adjust Lakeside +0.3 for 6", later("more points a game, for a new manager")),
        ("rules meetings 2; relegation 11-12", later("points, meetings, zones and tiebreaks")),
    ),
    page=(
        later(
            "Named leagues: epl, championship, laliga, seriea, bundesliga, ligue1. Files: CSV, xlsx or JSON, with Home, Away and Score."
        ),
        later(
            "Also: `add` (more files), `remove`, `alias`, `model` and `asof 2024-03-31`. Admins and whoever loaded the league can change it."
        ),
    ),
    complete=complete,
    max_length=6_000,
    uploads=14,
)
