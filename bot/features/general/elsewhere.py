"""Point from a refused roll to what it probably meant: a table, or the last roll again."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from bot.chat.command import Command, Handler
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.random_tables import queries as tables
from bot.features.sessions.queries import latest_rolls
from bot.services import Services
from bot.storage.database import StorageError
from grammar.commands import asks_to_repeat
from grammar.random_tables.tables import table_named_in

_MOST_SEARCHED = 200


def pointing_elsewhere(roll: Command) -> Command:
    return replace(roll, run=partial(_run, roll.run))


async def _run(roll: Handler, request: Request, services: Services) -> Reply:
    try:
        return await roll(request, services)
    except Refused as refused:
        if not request.storage_works:
            raise
        try:
            better = await services.database.read(_pointer, request, services.now())
        except StorageError:
            better = None
        raise better or refused from None


def _pointer(connection: Connection, request: Request, now: int) -> Refused | None:
    t = request.t
    if asks_to_repeat(request.text):
        said = t.line("To repeat a roll, press Again under it.")
        rolls = latest_rolls(connection, request.chat, _MOST_SEARCHED, now)
        own = next((roll for roll in rolls if roll.owner == request.user.id), None)
        if not own:
            return Refused(said)
        offers = [f"/roll {own.expression}"]
        return Refused(said, offer(t, offers), offers=offers)
    if asked := table_named_in(request.text, tables.names(connection, request.chat.id)):
        offers = [f"/table roll {asked}"]
        return Refused(
            t.line("That is one of this chat's tables."), offer(t, offers), offers=offers
        )
    return None
