"""Operations that cut across all tables, found by the names of their columns."""

from __future__ import annotations

from sqlalchemy import (
    ColumnElement,
    Connection,
    MetaData,
    Table,
    delete,
    exists,
    select,
    tuple_,
    update,
)

from bot.storage import allowances, erasure
from bot.storage.engine import lock
from bot.storage.schema import button_states, metadata, rolls

PURGED_AT_ONCE = 2_000


def purge(connection: Connection, now: int, schema: MetaData = metadata) -> bool:
    """Delete some of what has expired. True if there may be more."""
    lock(connection, "purge")  # two replicas' refunds could deadlock
    more = False
    for table in schema.sorted_tables:
        if "expires" in table.c and _delete_some(connection, table, table.c.expires <= now):
            more = True
    return more


def _delete_some(connection: Connection, table: Table, condition: ColumnElement[bool]) -> bool:
    """True if there may be more."""
    if "charged" in table.c:
        deleted = allowances.delete_and_refund(connection, table, condition, PURGED_AT_ONCE)
        return deleted == PURGED_AT_ONCE
    # PostgreSQL's DELETE takes no LIMIT, so a batch is picked by its keys.
    batch = select(*table.primary_key).where(condition).limit(PURGED_AT_ONCE)
    deletion = delete(table).where(tuple_(*table.primary_key).in_(batch))
    return connection.execute(deletion).rowcount == PURGED_AT_ONCE


def move_chat(connection: Connection, old: str, new: str) -> None:
    """Follow a group to its new id. Safe to repeat; what the new id already has is kept."""
    for table in metadata.sorted_tables:
        if "chat" not in table.c:
            continue
        moving = update(table).where(table.c.chat == old).values(chat=new)
        if "chat" in table.primary_key:
            other = table.alias()
            rest_of_key = [column for column in table.primary_key if column.name != "chat"]
            same_key = [other.c[column.name] == column for column in rest_of_key]
            moving = moving.where(~exists().where(other.c.chat == new, *same_key))
        connection.execute(moving)
        connection.execute(delete(table).where(table.c.chat == old))


def forget(connection: Connection, user: str) -> bool:
    """Delete what is the user's own, and take their name off what they share with others.

    True if there is more to do: what there can be much of goes in batches, to hold nobody up.
    """
    erasure.ask_for_rebuild(connection)
    for table in (rolls, button_states):
        if _delete_some(connection, table, table.c.owner == user):
            return True
    for table in metadata.sorted_tables:
        if "owner" in table.c:
            connection.execute(delete(table).where(table.c.owner == user))
        if "master" in table.c:
            blanks = {column.name: "" for column in table.c if column.name.startswith("master")}
            connection.execute(update(table).where(table.c.master == user).values(blanks))
    return False
