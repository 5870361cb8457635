"""Store what a reply has to remember, and run presses against it."""

from __future__ import annotations

import re
import secrets
from contextlib import suppress

from sqlalchemy import Connection

from bot.chat.command import Command
from bot.chat.reply import Button, Json, Reply
from bot.chat.request import Press, Request
from bot.chat.wording import general
from bot.services import Services
from bot.storage import cards, rolls
from bot.storage.cards import Card
from bot.storage.database import StorageError

ID = re.compile(r"(?P<key>[\w-]{1,32}):(?P<version>[0-9]{1,9}):(?P<action>[ -~]{1,40})")

_RACES = 20


async def press(
    services: Services, request: Request, command: Command, card: Card, action: str, seen: int
) -> Reply:
    database, now = services.database, services.now()
    # An anonymous admin writes as the chat, but presses buttons as themself.
    by_owner = card.owner == request.user.id or (
        card.owner == card.chat and await request.is_admin()
    )
    for _ in range(_RACES):
        reply = await command.press(
            Press(request, action, card.state, by_owner, card.version != seen), services
        )
        if not reply.edits:
            return await commit(services, request, command, reply)
        if reply.state is None or reply.state == card.state:
            return _addressed(reply, card.key, card.version)
        if await database.write(_advance, request, reply, card, reply.state, now):
            return _addressed(reply, card.key, card.version + 1)
        newer = await database.write(cards.find, card.key, now)  # another process was first
        card = newer or card
    raise StorageError


async def commit(services: Services, request: Request, command: Command, reply: Reply) -> Reply:
    """Store the reply's rolls and buttons. If that fails, an open roll is still shown."""
    if not reply.buttons and not reply.rolls:
        return reply
    now, key = services.now(), secrets.token_urlsafe(12)
    expires = now + int(reply.lifetime.total_seconds())
    card = Card(
        key,
        request.chat.id,
        request.user.id,
        command.name,
        request.t.language,
        reply.state or {},
        0,
        expires,
    )
    if request.storage_works:
        with suppress(StorageError):
            await services.database.write(_add, request, reply, card, now)
            return _addressed(reply, key, 0)
    if reply.secret:
        return general.storage_down(request.t)
    reply.buttons = []
    if reply.rolls:
        reply.blocks.append(
            request.t.line("This roll was not recorded: I cannot reach my storage.")
        )
    return reply


def _add(connection: Connection, request: Request, reply: Reply, card: Card, now: int) -> None:
    if reply.buttons:
        cards.add(connection, card)
    rolls.record(connection, request.chat, request.user, reply.rolls, now)


def _advance(
    connection: Connection, request: Request, reply: Reply, card: Card, state: Json, now: int
) -> bool:
    advanced = cards.advance(connection, card, state, now + int(reply.lifetime.total_seconds()))
    if advanced:
        rolls.record(connection, request.chat, request.user, reply.rolls, now)
    return advanced


def _addressed(reply: Reply, key: str, version: int) -> Reply:
    reply.buttons = [
        [Button(button.label, f"{key}:{version}:{button.action}") for button in row]
        for row in reply.buttons
    ]
    return reply
