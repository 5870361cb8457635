"""A chat's settings, and the record of which updates were handled."""

from __future__ import annotations

import json
from typing import Any

from sqlalchemy import Connection, and_, bindparam, delete, select

from bot.storage import plain_sql
from bot.storage.engine import insert_new, put
from bot.storage.schema import chat_settings, handled

_REMEMBER_SECONDS = 2 * 24 * 3600  # Telegram redelivers for up to a day

_IS_SETTING = and_(
    chat_settings.c.chat == bindparam("chat"), chat_settings.c.name == bindparam("name")
)
_SETTING = select(chat_settings.c.value).where(_IS_SETTING)
_CLAIM_IN_LANGUAGE = """
    INSERT INTO handled (digest, expires) SELECT :digest, :expires
    WHERE :language = coalesce(
        (SELECT CAST(value AS TEXT) FROM chat_settings WHERE chat = :chat AND name = 'language'), ''
    )
    ON CONFLICT DO NOTHING
"""


def setting(connection: Connection, chat: str, name: str) -> Any:
    return connection.scalar(_SETTING, {"chat": chat, "name": name})


def change_setting(connection: Connection, chat: str, name: str, value: object) -> None:
    """`None` clears it."""
    if value is None:
        connection.execute(delete(chat_settings).where(_IS_SETTING), {"chat": chat, "name": name})
    else:
        put(connection, chat_settings, chat=chat, name=name, value=value)


def chosen_languages(connection: Connection, most: int) -> dict[str, str]:
    """Each code, by its chat."""
    query = select(chat_settings.c.chat, chat_settings.c.value).where(
        chat_settings.c.name == "language"
    )
    return {row.chat: row.value for row in connection.execute(query.limit(most))}


def claim(connection: Connection, digest: str, now: int) -> bool:
    """True for exactly one caller, whichever process it is in."""
    return insert_new(connection, handled, digest=digest, expires=now + _REMEMBER_SECONDS)


def claim_in_language(
    connection: Connection, digest: str, chat: str, language: str | None, now: int
) -> bool:
    """As `claim`, but nothing is claimed unless that is the chat's choice of language."""
    values = {
        "digest": digest,
        "expires": now + _REMEMBER_SECONDS,
        "chat": chat,
        "language": json.dumps(language) if language else "",
    }
    return plain_sql.execute(connection, _CLAIM_IN_LANGUAGE, values).rowcount > 0
