"""The state behind a message's buttons."""

from __future__ import annotations

from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select, update

from bot.storage.engine import insert_new
from bot.storage.schema import button_states

_INSERT = insert(button_states)


class ButtonState(NamedTuple):
    key: str
    chat: str
    owner: str
    command: str
    language: str
    state: Any  # a document in one of the command's formats
    version: int  # how many presses have changed it
    expires: int


def add(connection: Connection, stored: ButtonState) -> None:
    connection.execute(_INSERT, stored._asdict())


def add_or_find(connection: Connection, stored: ButtonState) -> ButtonState:
    """The first that was stored under this key."""
    insert_new(connection, button_states, **stored._asdict())
    return find(connection, stored.key, now=0) or stored


def find(connection: Connection, key: str, now: int) -> ButtonState | None:
    query = select(button_states).where(button_states.c.key == key, button_states.c.expires > now)
    row = connection.execute(query).first()
    return ButtonState(*row) if row else None


def advance(connection: Connection, stored: ButtonState, state: Any, expires: int) -> bool:
    """False if another press changed it first."""
    change = (
        update(button_states)
        .where(button_states.c.key == stored.key, button_states.c.version == stored.version)
        .values(state=state, version=stored.version + 1, expires=expires)
    )
    return connection.execute(change).rowcount > 0
