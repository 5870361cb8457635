"""/league. Each subcommand is declared beside its function."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.command import MAX_MESSAGE, Command, Handler
from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import too_long
from bot.features.league import (
    asking,
    choosing,
    editing,
    exporting,
    instructions,
    leaving,
    loading,
    managing,
    questions,
    reporters,
    results,
    rooting,
    starting,
    supposing,
    trend,
)
from bot.features.league.handlers import asks, complete_team
from bot.features.league.posts import command as following
from bot.features.league.posts.listing import what_is_followed
from bot.features.league.visits import NamesATeam, visiting
from bot.services import Services
from bot.workers import LaneName
from core.messages import N_
from grammar.league.choices import competition_names
from grammar.league.following import Wish, wish_in

SUBCOMMANDS = (
    *loading.SUBCOMMANDS,
    asking.TABLE,
    *questions.SUBCOMMANDS,
    *supposing.SUBCOMMANDS,
    *rooting.SUBCOMMANDS,
    *trend.SUBCOMMANDS,
    *questions.RATINGS_AND_FIXTURES,
    *results.SUBCOMMANDS,
    *following.SUBCOMMANDS,
    *editing.SUBCOMMANDS,
    *leaving.SUBCOMMANDS,
    *choosing.SUBCOMMANDS,
    # After the examples that name the demo's teams, since its own starts another league.
    *starting.SUBCOMMANDS,
    *managing.SUBCOMMANDS,
    *exporting.SUBCOMMANDS,
    *reporters.SUBCOMMANDS,
)


async def _ask(request: Request, services: Services) -> Reply:
    if len(request.text) > MAX_MESSAGE:
        return too_long(request.t, len(request.text), MAX_MESSAGE)
    if wished := wish_in(request.text):
        return await _about_posts(*wished, request, services)
    instructions.ask_if_starting(request.t, request.text)
    question = partial(questions.question, [subcommand.name for subcommand in SUBCOMMANDS])
    request = replace(request, subcommand="ask", whole_text="", lane=LaneName.LONG)
    return await asks(partial(instructions.or_a_change, question))(request, services)


async def _about_posts(wish: Wish, rest: str, request: Request, services: Services) -> Reply:
    if wish is Wish.LIST:
        return await visiting(replace(request, whole_text=""), services, what_is_followed)
    name = "follow" if wish is Wish.START else "unfollow"
    meant = next(subcommand for subcommand in SUBCOMMANDS if subcommand.name == name)
    request = replace(request, subcommand=name, text=rest, whole_text="", lane=meant.lane)
    return await meant.run(request, services)


async def _unless_a_team(run: Handler, request: Request, services: Services) -> Reply:
    wished = wish_in(request.whole_text)
    if wished and wished[0] is Wish.LIST:  # it only opens with the word for `follow` or `list`
        return await _about_posts(*wished, request, services)
    try:
        return await run(request, services)
    except NamesATeam:
        return await _ask(replace(request, text=request.whole_text), services)


async def _without_subcommand(request: Request, services: Services) -> Reply:
    t = request.t
    if request.text:
        return await _ask(request, services)
    if request.uploads:
        raise Refused(
            t.line(
                "To use this file, reply to it with `/league load`, `/league add`, `/board add` or `/macro import`"
            )
        )
    return await asking.TABLE.run(replace(request, subcommand=asking.TABLE.name), services)


def _what_can_be_loaded(t: Translator) -> Line:
    return t.line(
        "Named leagues: {leagues}. Files: CSV, xlsx or JSON, with Home, Away and Score.",
        leagues=t.comma.join(competition_names(t.language.vocabulary)),
    )


COMMAND = Command(
    "league",
    N_("Title and relegation chances in a football league"),
    _without_subcommand,
    subcommands=tuple(
        replace(subcommand, run=partial(_unless_a_team, subcommand.run))
        for subcommand in SUBCOMMANDS
    ),
    complete=complete_team,
    page=(
        N_(
            "Or just ask: `/league Northgate`, `/league relegation`, `/league will Northgate go up?`"
        ),
        _what_can_be_loaded,
        N_(
            "Several leagues: `/league load epl as England`, `/league list`, and `use`, `rename` or `delete` with a name."
        ),
        N_(
            "Also `ratings`, `results`, `export`, `reporters`, `add` (files or games), `add team`, `withdraw`, `deduct`, `adjust`, `remove`, `alias`, `model` and `asof`. Admins and whoever loaded the league can change it."
        ),
    ),
)
