"""A chat's tables."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.storage.engine import lock, put
from bot.storage.formats import StoredFormat
from bot.storage.schema import random_tables
from core.tabletop.random_tables import MAX_TABLES, RandomTable

FORMAT = StoredFormat("random table", RandomTable)


class Changer(NamedTuple):
    user: str
    is_admin: bool


class NotTheirs(Exception):
    """Only whoever saved a table, and an admin, may change it."""


class NoRoom(Exception):
    pass


class NameTaken(Exception):
    pass


class ChangedMeanwhile(Exception):
    pass


def _is(chat: str, key: str) -> list[ColumnElement[bool]]:
    return [random_tables.c.chat == chat, random_tables.c.name_key == key]


def names(connection: Connection, chat: str) -> dict[str, str]:
    """By their keys."""
    query = select(random_tables.c.name_key, random_tables.c.name).where(
        random_tables.c.chat == chat
    )
    return {row.name_key: row.name for row in sorted(connection.execute(query))}


def read(connection: Connection, chat: str, key: str) -> RandomTable | None:
    state = connection.scalar(select(random_tables.c.state).where(*_is(chat, key)))
    return FORMAT.from_json(state) if state else None


def with_all_that_it_uses(connection: Connection, chat: str, key: str) -> dict[str, RandomTable]:
    saved, found = names(connection, chat).keys(), {}
    waiting = saved & {key}
    while waiting:
        key = waiting.pop()
        if table := read(connection, chat, key):
            found[key] = table
            waiting |= (table.keys_used & saved) - found.keys()
    return found


def _to_change(connection: Connection, chat: str, key: str, changer: Changer) -> RandomTable | None:
    lock(connection, "random tables", chat)
    owner = connection.scalar(select(random_tables.c.owner).where(*_is(chat, key)))
    if owner not in (None, changer.user) and not changer.is_admin:
        raise NotTheirs
    return read(connection, chat, key)


def save(
    connection: Connection, chat: str, key: str, table: RandomTable, changer: Changer
) -> RandomTable | None:
    """Returns the one that it replaced."""
    old = _to_change(connection, chat, key, changer)
    if not old and len(names(connection, chat)) >= MAX_TABLES:
        raise NoRoom
    state = FORMAT.to_json(table)
    put(
        connection,
        random_tables,
        chat=chat,
        name_key=key,
        name=table.name,
        owner=changer.user,
        state=state,
    )
    return old


def extend(
    connection: Connection,
    chat: str,
    key: str,
    old: RandomTable,
    table: RandomTable,
    changer: Changer,
) -> None:
    if _to_change(connection, chat, key, changer) != old:
        raise ChangedMeanwhile
    save(connection, chat, key, table, changer)


def rename(
    connection: Connection, chat: str, key: str, new_key: str, name: str, changer: Changer
) -> list[str] | None:
    """Returns the names of the tables that roll it by its old name, or None if there is no such table."""
    old = _to_change(connection, chat, key, changer)
    if not old:
        return None
    if new_key != key and new_key in names(connection, chat):
        raise NameTaken
    state = FORMAT.to_json(replace(old, name=name))
    renaming = update(random_tables).where(*_is(chat, key))
    connection.execute(renaming.values(name_key=new_key, name=name, state=state))
    tables = filter(None, (read(connection, chat, other) for other in names(connection, chat)))
    return [table.name for table in tables if new_key != key and key in table.keys_used]


def remove(connection: Connection, chat: str, key: str, changer: Changer) -> RandomTable | None:
    old = _to_change(connection, chat, key, changer)
    connection.execute(delete(random_tables).where(*_is(chat, key)))
    return old
