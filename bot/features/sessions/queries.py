"""Sessions, and the rolls that were made in a chat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from bot.chat.request import Chat, User
from bot.storage.engine import lock
from bot.storage.schema import rolls, sessions
from core.tabletop.history import PastRoll


class Session(NamedTuple):
    id: int
    master: str  # empty once the game master has asked to be forgotten
    master_name: str
    title: str
    started: int
    ended: int | None


_SESSIONS = select(*(sessions.c[name] for name in Session._fields))
_PAST_ROLLS = select(*(rolls.c[field.name] for field in fields(PastRoll)))


def last_session(connection: Connection, chat: Chat) -> Session | None:
    in_chat = _SESSIONS.where(sessions.c.chat == chat.id, sessions.c.topic == chat.topic)
    row = connection.execute(in_chat.order_by(sessions.c.id.desc()).limit(1)).first()
    return Session(*row) if row else None


def open_session(connection: Connection, chat: Chat) -> Session | None:
    session = last_session(connection, chat)
    return session if session and session.ended is None else None


def start_session(
    connection: Connection, chat: Chat, master: User, title: str, now: int
) -> Session | None:
    """Returns the session that is already open, if there is one, and starts none."""
    lock(connection, "session", chat.id, chat.topic)
    if running := open_session(connection, chat):
        return running
    connection.execute(
        insert(sessions).values(
            chat=chat.id,
            topic=chat.topic,
            master=master.id,
            master_name=master.name,
            title=title,
            started=now,
        )
    )
    return None


def end_session(connection: Connection, session: int, now: int) -> None:
    connection.execute(update(sessions).where(sessions.c.id == session).values(ended=now))


def latest_rolls(
    connection: Connection, chat: Chat, most: int, now: int, session: int | None = None
) -> list[PastRoll]:
    """Newest first. It reads one stretch of an index, however many rolls there are."""
    if session:
        query = _PAST_ROLLS.where(rolls.c.session == session)
    else:
        query = _PAST_ROLLS.where(rolls.c.chat == chat.id, rolls.c.topic == chat.topic)
    query = query.add_columns(rolls.c.expires).order_by(rolls.c.id.desc()).limit(most)
    return [
        PastRoll(*row)
        for *row, expires in connection.execute(query)
        if expires is None or expires > now
    ]


def count_rolls(connection: Connection, session: int) -> int:
    return connection.scalar(select(func.count()).where(rolls.c.session == session)) or 0


def all_rolls(connection: Connection, session: int) -> Iterator[PastRoll]:
    query = _PAST_ROLLS.where(rolls.c.session == session).order_by(rolls.c.id)
    return (PastRoll(*row) for row in connection.execute(query.execution_options(yield_per=1_000)))
