"""Clear a SQLite database's files of what was deleted. PostgreSQL's are left to its own vacuum.

Deleted rows are overwritten as they go. But the log keeps older pages until it is emptied, and
moving rows between pages leaves stray copies of a few, which only rebuilding the file removes.
"""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection

from bot.storage.database import Database, StorageError
from bot.storage.engine import is_sqlite

# Every write waits for a rebuild, so a larger file waits for a better moment.
REBUILT_AT_ONCE = 10 * 10**6
REBUILT_WHEN_TIDYING = 100 * 10**6


def ask_for_rebuild(connection: Connection) -> None:
    """The mark is in the file's header, so it is committed with the deletion."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA user_version = 1")


async def erase(database: Database, most_bytes: float) -> None:
    """Whatever cannot be done now, for want of room or because of a reader, is done next time."""
    if is_sqlite(database.url):
        with suppress(StorageError):
            await database.write_at_length(_erase, most_bytes)


def _erase(connection: Connection, most_bytes: float) -> None:
    def pragma(name: str) -> int:
        return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    connection.exec_driver_sql("COMMIT")  # neither step can be part of a transaction
    try:
        if pragma("user_version") and pragma("page_count") * pragma("page_size") <= most_bytes:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA user_version = 0")
    finally:
        pragma("wal_checkpoint(TRUNCATE)")
