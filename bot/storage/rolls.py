"""Sessions, and the rolls made in a chat."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, case, func, insert, select, update

from bot.chat.reply import PastRoll, Rolled
from bot.chat.request import Chat, User
from bot.storage.engine import lock
from bot.storage.schema import rolls, sessions

KEPT_SECONDS = 30 * 24 * 3600


class Session(NamedTuple):
    id: int
    master: str
    master_name: str
    title: str
    started: int
    ended: int | None


_LAST_SESSION = (
    select(*(sessions.c[name] for name in Session._fields))
    .where(sessions.c.chat == bindparam("chat"), sessions.c.topic == bindparam("topic"))
    .order_by(sessions.c.id.desc())
    .limit(1)
)
_ENTRIES = select(*(rolls.c[name] for name in PastRoll._fields))
_OPEN_ID = (
    select(case((sessions.c.ended.is_(None), sessions.c.id)))
    .where(sessions.c.chat == bindparam("place"), sessions.c.topic == bindparam("thread"))
    .order_by(sessions.c.id.desc())
    .limit(1)
    .scalar_subquery()
)
_EXPIRY = case((_OPEN_ID.is_(None), bindparam("expiry", type_=BigInteger)))
_INSERT = insert(rolls).values(session=_OPEN_ID, expires=_EXPIRY).inline()


def last_session(connection: Connection, chat: Chat) -> Session | None:
    row = connection.execute(_LAST_SESSION, {"chat": chat.id, "topic": chat.topic}).first()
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
    row = {"master": master.id, "master_name": master.name, "title": title, "started": now}
    connection.execute(insert(sessions).values(chat=chat.id, topic=chat.topic, **row))
    return None


def end_session(connection: Connection, session: int, now: int) -> None:
    connection.execute(update(sessions).where(sessions.c.id == session).values(ended=now))


def record(
    connection: Connection, chat: Chat, user: User, rolled: Sequence[Rolled], now: int
) -> None:
    if not rolled:
        return
    common = {
        "chat": chat.id,
        "topic": chat.topic,
        "owner": user.id,
        "name": user.name,
        "time": now,
    }
    common |= {"place": chat.id, "thread": chat.topic, "expiry": now + KEPT_SECONDS}
    connection.execute(_INSERT, [common | each._asdict() for each in rolled])


def recent(
    connection: Connection, chat: Chat, most: int, now: int, session: int | None = None
) -> list[PastRoll]:
    """Newest first. It reads one stretch of an index, however many rolls there are."""
    place = (
        [rolls.c.session == session]
        if session
        else [rolls.c.chat == chat.id, rolls.c.topic == chat.topic]
    )
    query = (
        _ENTRIES.add_columns(rolls.c.expires).where(*place).order_by(rolls.c.id.desc()).limit(most)
    )
    return [
        PastRoll(*row)
        for *row, expires in connection.execute(query)
        if expires is None or expires > now
    ]


def count_in(connection: Connection, session: int) -> int:
    return connection.scalar(select(func.count()).where(rolls.c.session == session)) or 0


def all_in(connection: Connection, session: int) -> Iterator[PastRoll]:
    query = _ENTRIES.where(rolls.c.session == session).order_by(rolls.c.id)
    return (PastRoll(*row) for row in connection.execute(query.execution_options(yield_per=1_000)))
