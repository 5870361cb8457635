"""Each chat's league, and the cached files of the feed."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.chat.request import Chat
from bot.storage.engine import lock, put
from bot.storage.schema import feed_files, leagues


class Stored(NamedTuple):
    master: str
    version: str
    document: str
    teams: list[str]
    feed: str | None
    refresh_at: int | None


def _in(chat: Chat) -> tuple[ColumnElement[bool], ...]:
    return leagues.c.chat == chat.id, leagues.c.topic == chat.topic


def read(connection: Connection, chat: Chat) -> Stored | None:
    row = connection.execute(
        select(*(leagues.c[name] for name in Stored._fields)).where(*_in(chat))
    ).first()
    return Stored(*row) if row else None


def teams(connection: Connection, chat: Chat) -> list[str]:
    return connection.scalar(select(leagues.c.teams).where(*_in(chat))) or []


def replace(connection: Connection, chat: Chat, old: Stored | None, new: Stored) -> bool:
    """False if someone else changed the league since `old` was read."""
    lock(connection, "league", chat.id, chat.topic)
    if connection.scalar(select(leagues.c.version).where(*_in(chat))) != (
        old.version if old else None
    ):
        return False
    put(connection, leagues, chat=chat.id, topic=chat.topic, **new._asdict())
    return True


def cached_file(connection: Connection, path: str) -> tuple[str, int] | None:
    query = select(feed_files.c.content, feed_files.c.fetched).where(feed_files.c.path == path)
    row = connection.execute(query).first()
    return (row.content, row.fetched) if row else None


def cache_file(connection: Connection, path: str, content: str, now: int) -> None:
    put(connection, feed_files, path=path, content=content, fetched=now)
