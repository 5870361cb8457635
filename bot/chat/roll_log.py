"""Store the rolls that a reply shows, in the chat's open session if it has one."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import BigInteger, Connection, bindparam, case, insert, select

from bot.chat.request import Chat, User
from bot.storage.schema import rolls, sessions
from core.tabletop.history import LoggedRoll

_KEPT_SECONDS = 30 * 24 * 3600  # outside a session

# Looked up inside the INSERT, which saves a statement on every roll. Its parameters cannot be
# named after the columns that are inserted.
_OPEN_SESSION = (
    select(case((sessions.c.ended.is_(None), sessions.c.id)))
    .where(sessions.c.chat == bindparam("in_chat"), sessions.c.topic == bindparam("in_topic"))
    .order_by(sessions.c.id.desc())
    .limit(1)
    .scalar_subquery()
)
_EXPIRY = case((_OPEN_SESSION.is_(None), bindparam("expiry", type_=BigInteger)))
_INSERT = insert(rolls).values(session=_OPEN_SESSION, expires=_EXPIRY).inline()


def log_rolls(
    connection: Connection, chat: Chat, user: User, logged: Sequence[LoggedRoll], now: int
) -> None:
    rows = [
        {
            "chat": chat.id,
            "topic": chat.topic,
            "owner": user.id,
            "name": user.name,
            "time": now,
            "expression": roll.expression,
            "label": roll.label,
            "total": roll.total,
            "outcome": roll.outcome,
            "percentile": roll.percentile,
            "in_chat": chat.id,
            "in_topic": chat.topic,
            "expiry": now + _KEPT_SECONDS,
        }
        for roll in logged
    ]
    if rows:
        connection.execute(_INSERT, rows)
