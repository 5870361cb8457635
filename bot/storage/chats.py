"""A chat's settings, and the record of which updates were handled."""

from __future__ import annotations

from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, select

from bot.storage.engine import insert_new, put
from bot.storage.schema import chat_settings, handled

_REMEMBER_SECONDS = 2 * 24 * 3600  # Telegram redelivers for up to a day

_IS_SETTING = and_(
    chat_settings.c.chat == bindparam("chat"), chat_settings.c.name == bindparam("name")
)
_SETTING = select(chat_settings.c.value).where(_IS_SETTING)


def setting(connection: Connection, chat: str, name: str) -> Any:
    return connection.scalar(_SETTING, {"chat": chat, "name": name})


def change_setting(connection: Connection, chat: str, name: str, value: object) -> None:
    """`None` clears it."""
    if value is None:
        connection.execute(delete(chat_settings).where(_IS_SETTING), {"chat": chat, "name": name})
    else:
        put(connection, chat_settings, chat=chat, name=name, value=value)


def claim(connection: Connection, digest: str, now: int) -> bool:
    """True for exactly one caller, whichever process it is in."""
    return insert_new(connection, handled, digest=digest, expires=now + _REMEMBER_SECONDS)
