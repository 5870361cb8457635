"""Sessions, and the rolls that were made in a chat."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, null, select, update

from bot.chat.request import Chat, User
from bot.chat.roll_log import Repeat, read_repeats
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
    roll_count: int


class RowOfRolls(NamedTuple):
    id: int
    rolls: list[PastRoll]


_SESSIONS = select(*(sessions.c[name] for name in Session._fields))
_ROWS = select(
    *rolls.c["id", "expires", "time", "owner", "name", "character_name", "expression"],
    *rolls.c["total", "outcome", "percentile", "repeats"],
)
_ROWS_AT_ONCE = 500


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
    connection: Connection,
    chat: Chat,
    most: int,
    now: int,
    session: int | None = None,
    labelled: bool = True,
) -> list[PastRoll]:
    """Newest first. It reads one stretch of an index, however many rolls there are."""
    query = _ROWS.add_columns(rolls.c.label if labelled else null())
    if session:
        query = query.where(rolls.c.session == session)
    else:
        query = query.where(rolls.c.chat == chat.id, rolls.c.topic == chat.topic)
    with connection.execute(query.order_by(rolls.c.id.desc()).limit(most)) as rows:
        current = (row for row in rows if row.expires is None or row.expires > now)
        return list(islice((roll for row in current for roll in reversed(_rolls_in(row))), most))


def rows_of_session(
    connection: Connection, session: int, after_row: int
) -> Generator[RowOfRolls, None, None]:
    """Oldest first, and read a few at a time."""
    query = _ROWS.add_columns(rolls.c.label).where(
        rolls.c.session == session, rolls.c.id > after_row
    )
    streamed = query.order_by(rolls.c.id).execution_options(yield_per=_ROWS_AT_ONCE)
    with connection.execute(streamed) as rows:
        for row in rows:
            yield RowOfRolls(row.id, _rolls_in(row))


def _rolls_in(row: Sequence[Any]) -> list[PastRoll]:
    """For a row of `_ROWS` with a label added."""
    _, _, time, owner, name, played, expression, total, outcome, percentile, repeats, label = row
    return [
        PastRoll(
            expression,
            label,
            *repeat,
            time=time,
            owner=owner,
            name=played or name,
            character=played,
            player=name,
        )
        for repeat in (Repeat(total, outcome, percentile), *read_repeats(repeats))
    ]
