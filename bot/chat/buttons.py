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
from bot.chat.request import FollowUp, Press, Request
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
        pressed = Press(
            request=request,
            action=button.action,
            state=state,
            by_owner=by_owner,
            stale=stale,
            seen_version=button.version,
            version=stored.version,
        )
        reply = await buttons.press(pressed, services)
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


async def follow_up(services: Services, request: Request, opened: OpenedButtons) -> Reply:
    database, now = services.database, services.now()
    stored, state, buttons = opened.stored, opened.state, opened.buttons
    if not buttons.follow_up:
        return Reply()
    for _ in range(_MOST_ATTEMPTS):
        followed = FollowUp(request, state, stored.owner == request.user.id, stored.version)
        reply = await buttons.follow_up(followed, services)
        if not reply.continues:
            return reply
        document = buttons.format.to_json(reply.state)
        if await database.write(button_states.advance, stored, document, reply.expiry(now)):
            return with_ids(reply, stored.key, stored.version + 1)
        newer = await database.write(button_states.find, stored.key, now)
        stored = newer or stored
        state = buttons.format.from_json(stored.state)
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
