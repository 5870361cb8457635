"""Each chat's league, and the cached files of the feed."""

from __future__ import annotations

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from bot.chat.request import Chat
from bot.storage.engine import lock, put
from bot.storage.schema import feed_files, leagues


class StoredLeague(NamedTuple):
    master: str  # whoever loaded it
    version: str  # a digest of the document
    document: str  # only workers parse it, since it can run to megabytes
    teams: list[str]  # for completion
    feed: str | None  # the code of its competition, if it comes from the feed
    refresh_at: int | None


class CachedFile(NamedTuple):
    content: str
    fetched: int


def _in(chat: Chat) -> tuple[ColumnElement[bool], ...]:
    return leagues.c.chat == chat.id, leagues.c.topic == chat.topic


def read(connection: Connection, chat: Chat) -> StoredLeague | None:
    columns = (leagues.c[name] for name in StoredLeague._fields)
    row = connection.execute(select(*columns).where(*_in(chat))).first()
    return StoredLeague(*row) if row else None


def teams(connection: Connection, chat: Chat) -> list[str]:
    return connection.scalar(select(leagues.c.teams).where(*_in(chat))) or []


def replace(
    connection: Connection, chat: Chat, old: StoredLeague | None, new: StoredLeague
) -> bool:
    """False if someone else changed the league since `old` was read."""
    lock(connection, "league", chat.id, chat.topic)
    current_version = connection.scalar(select(leagues.c.version).where(*_in(chat)))
    if current_version != (old.version if old else None):
        return False
    put(connection, leagues, chat=chat.id, topic=chat.topic, **new._asdict())
    return True


def cached_file(connection: Connection, path: str) -> CachedFile | None:
    query = select(feed_files.c.content, feed_files.c.fetched).where(feed_files.c.path == path)
    row = connection.execute(query).first()
    return CachedFile(*row) if row else None


def cache_file(connection: Connection, path: str, content: str, now: int) -> None:
    put(connection, feed_files, path=path, content=content, fetched=now)
