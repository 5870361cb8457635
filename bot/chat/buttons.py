"""Run presses against the state that a reply stored."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection

from bot.chat.button_ids import ButtonId, with_ids
from bot.chat.command import Buttons, Command
from bot.chat.committing import commit, explain, state_to_json
from bot.chat.reply import Reply
from bot.chat.request import Press, Request
from bot.chat.roll_log import NoRoom, log_rolls
from bot.services import Services
from bot.storage import button_states
from bot.storage.button_states import ButtonState
from bot.storage.database import StorageError
from bot.storage.formats import UnreadableDocument

_MOST_ATTEMPTS = 20  # at a state that other processes keep changing first


@dataclass(frozen=True, slots=True)
class OpenedButtons:
    """The buttons of one sent message, with their state read."""

    command: Command
    buttons: Buttons[Any]
    stored: ButtonState
    state: object


class _Advanced(NamedTuple):
    no_room: NoRoom | None  # for its rolls


def open_buttons(command: Command, stored: ButtonState) -> OpenedButtons | None:
    for buttons in command.buttons:
        with suppress(UnreadableDocument):
            return OpenedButtons(command, buttons, stored, buttons.format.from_json(stored.state))
    return None


async def is_by_owner(request: Request, stored: ButtonState) -> bool:
    """An anonymous admin writes as the chat, but presses buttons as themself."""
    if stored.owner == request.user.id:
        return True
    return stored.owner == stored.chat and await request.is_admin()


async def press(
    services: Services, request: Request, opened: OpenedButtons, button: ButtonId
) -> Reply:
    database, now = services.database, services.now()
    by_owner = await is_by_owner(request, opened.stored)
    for _ in range(_MOST_ATTEMPTS):
        stored, state, buttons = opened.stored, opened.state, opened.buttons
        stale = stored.version != button.version
        reply = await buttons.press(Press(request, button.action, state, by_owner, stale), services)
        if not reply.edits:
            return await commit(services, request, opened.command, reply)
        if reply.state is None or reply.state == state:
            return with_ids(reply, stored.key, stored.version)
        document = state_to_json(opened.command, reply.state)  # perhaps of another kind
        if advanced := await database.write(_advance, request, reply, stored, document, now):
            if advanced.no_room:
                reply.blocks.append(explain(request.t, advanced.no_room))
            return with_ids(reply, stored.key, stored.version + 1)
        # Another process was first, so the press is run again on what that one left.
        newer = await database.write(button_states.find, stored.key, now)
        opened = open_buttons(opened.command, newer or stored) or opened
    raise StorageError


def _advance(
    connection: Connection,
    request: Request,
    reply: Reply,
    stored: ButtonState,
    document: dict[str, Any],
    now: int,
) -> _Advanced | None:
    if not button_states.advance(connection, stored, document, reply.expiry(now)):
        return None
    return _Advanced(log_rolls(connection, request.chat, request.user, reply.rolls, now))
