"""Store what a reply has to remember, and run presses against it."""

from __future__ import annotations

import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from bot.chat.command import Buttons, Command
from bot.chat.reply import Button, Reply
from bot.chat.request import Press, Request
from bot.chat.roll_log import log_rolls
from bot.chat.wording import general
from bot.services import Services
from bot.storage import button_states
from bot.storage.button_states import ButtonState
from bot.storage.database import StorageError, Unconfirmed
from bot.storage.formats import UnreadableDocument
from core.messages import N_

_ID = re.compile(r"(?P<key>[\w-]{1,32}):(?P<version>[0-9]{1,9}):(?P<action>[ -~]{1,40})")
_MOST_ATTEMPTS = 20  # at a state that other processes keep changing first
_NOT_RECORDED = N_("This roll was not recorded: I cannot reach my storage.")
_PERHAPS_RECORDED = N_("This roll may not have been recorded: my storage stopped answering.")


@dataclass(frozen=True, slots=True)
class ButtonId:
    """What a press sends back."""

    key: str
    version: int  # of the state that the presser saw
    action: str

    @classmethod
    def read(cls, text: str | None) -> ButtonId | None:
        found = _ID.fullmatch(text or "")
        return cls(found["key"], int(found["version"]), found["action"]) if found else None

    def __str__(self) -> str:
        return f"{self.key}:{self.version}:{self.action}"


@dataclass(frozen=True, slots=True)
class OpenedButtons:
    """The buttons of one sent message, with their state read."""

    command: Command
    buttons: Buttons[Any]
    stored: ButtonState
    state: object


def open_buttons(command: Command, stored: ButtonState) -> OpenedButtons | None:
    for buttons in command.buttons:
        with suppress(UnreadableDocument):
            return OpenedButtons(command, buttons, stored, buttons.format.from_json(stored.state))
    return None


async def press(
    services: Services, request: Request, opened: OpenedButtons, button: ButtonId
) -> Reply:
    database, now = services.database, services.now()
    stored, state, buttons = opened.stored, opened.state, opened.buttons
    # An anonymous admin writes as the chat, but presses buttons as themself.
    by_owner = stored.owner == request.user.id or (
        stored.owner == stored.chat and await request.is_admin()
    )
    for _ in range(_MOST_ATTEMPTS):
        stale = stored.version != button.version
        reply = await buttons.press(Press(request, button.action, state, by_owner, stale), services)
        if not reply.edits:
            return await commit(services, request, opened.command, reply)
        if reply.state is None or reply.state == state:
            return _with_ids(reply, stored.key, stored.version)
        document = buttons.format.to_json(reply.state)
        if await database.write(_advance, request, reply, stored, document, now):
            return _with_ids(reply, stored.key, stored.version + 1)
        # Another process was first, so the press is run again on what that one left.
        newer = await database.write(button_states.find, stored.key, now)
        stored = newer or stored
        state = buttons.format.from_json(stored.state)
    raise StorageError


async def commit(services: Services, request: Request, command: Command, reply: Reply) -> Reply:
    """Store the reply's rolls and buttons. If that fails, an open roll is still shown."""
    if not reply.buttons and not reply.rolls:
        return reply
    now, key = services.now(), secrets.token_urlsafe(12)
    stored = None
    if reply.buttons:
        stored = ButtonState(
            key=key,
            chat=request.chat.id,
            owner=request.user.id,
            command=command.name,
            language=request.t.language.code,
            state=_to_json(command, reply.state),
            version=0,
            expires=reply.expiry(now),
        )
    note = _NOT_RECORDED
    if request.storage_works:
        try:
            await services.database.write(_add, request, reply, stored, now)
        except Unconfirmed:
            note = _PERHAPS_RECORDED
        except StorageError:
            pass
        else:
            return _with_ids(reply, key, 0)
    if reply.secret:
        return general.storage_down(request.t)
    reply.buttons = []
    if reply.rolls:
        reply.blocks.append(request.t.line(note))
    return reply


def _to_json(command: Command, state: object) -> dict[str, Any]:
    for buttons in command.buttons:
        if isinstance(state, buttons.format.value_type):
            return buttons.format.to_json(state)
    raise TypeError(f"/{command.name} declares no buttons for {type(state).__name__}")


def _add(
    connection: Connection, request: Request, reply: Reply, stored: ButtonState | None, now: int
) -> None:
    if stored:
        button_states.add(connection, stored)
    log_rolls(connection, request.chat, request.user, reply.rolls, now)


def _advance(
    connection: Connection,
    request: Request,
    reply: Reply,
    stored: ButtonState,
    document: dict[str, Any],
    now: int,
) -> bool:
    advanced = button_states.advance(connection, stored, document, reply.expiry(now))
    if advanced:
        log_rolls(connection, request.chat, request.user, reply.rolls, now)
    return advanced


def _with_ids(reply: Reply, key: str, version: int) -> Reply:
    reply.buttons = [
        [Button(button.label, str(ButtonId(key, version, button.action))) for button in row]
        for row in reply.buttons
    ]
    return reply
