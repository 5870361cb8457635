"""Connecting, and the few things that SQLite and PostgreSQL say differently."""

from __future__ import annotations

import json
import socket
import sqlite3
import time
from functools import cache, partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Table,
    create_engine,
    event,
    func,
    make_url,
    select,
)
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.pool import ConnectionPoolEntry

from bot.storage.private_files import PRIVATE_FOLDER, make_private

POSTGRESQL_WRITERS = 4
READERS = 2
_LOCK_SECONDS = 1.0  # a roll waits no longer than this for a locked database
WAL_BYTES = 8 * 2**20  # twice what gathers between checkpoints. A longer log is cut back to this
_SOCKET = "socket"
# These are about the database or its locks, and not about what an operation asked for.
OUTAGES = (OperationalError, InterfaceError, OSError, sqlite3.OperationalError)

compact_json = partial(json.dumps, separators=(",", ":"))


def is_sqlite(address: str) -> bool:
    return address.startswith("sqlite")


def open_engine(address: str, is_copy: bool = False) -> Engine:
    """A copy has one user, so it needs no write-ahead log, which would take its room twice."""
    url = make_url(address)
    return _open_sqlite(url, is_copy) if url.drivername == "sqlite" else _open_postgresql(url)


def describe(address: str) -> str:
    """Which database, without its password."""
    url = make_url(address)
    if url.drivername == "sqlite":
        return str(Path(url.database or "").expanduser().resolve())
    return url.set(query={}).render_as_string(hide_password=True)


def _open_postgresql(url: URL) -> Engine:
    # So that a server which has vanished is noticed in seconds rather than minutes.
    timeouts = {"connect_timeout": "2", "keepalives_idle": "10", "tcp_user_timeout": "5000"}
    engine = create_engine(
        url.set(drivername="postgresql+psycopg", query=timeouts | dict(url.query)),
        connect_args={
            "client_encoding": "utf8",
            # PgBouncer may run each transaction on another server connection, which lacks them.
            "prepare_threshold": None,
        },
        # What is read after `lock` must include what its last holder wrote.
        isolation_level="READ COMMITTED",
        pool_size=POSTGRESQL_WRITERS + READERS,
        hide_parameters=True,
        json_serializer=compact_json,
    )

    @event.listens_for(engine, "connect")
    def keep_socket(connection: Any, record: ConnectionPoolEntry) -> None:
        # A duplicate, since the driver may close its own and let the number go to another.
        record.info[_SOCKET] = socket.fromfd(
            connection.fileno(), socket.AF_INET, socket.SOCK_STREAM
        )

    @event.listens_for(engine, "close")
    def close_socket(_: object, record: ConnectionPoolEntry) -> None:
        if kept := record.info.pop(_SOCKET, None):
            kept.close()

    return engine


def _open_sqlite(url: URL, is_copy: bool) -> Engine:
    url = url.set(database=str(Path(url.database or "").expanduser()))
    engine = create_engine(
        url,
        connect_args={"timeout": _LOCK_SECONDS, "isolation_level": None},
        hide_parameters=True,
        json_serializer=compact_json,
    )

    @event.listens_for(engine, "do_connect")
    def make_folder(*_: object) -> None:
        Path(url.database or "").parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        make_private(Path(url.database or "").resolve())
        if is_copy:
            return
        _use_wal(connection)
        # A commit survives the process being killed. A power cut can undo the last few, but
        # never damages the file, and waiting for the disk twice would slow every reply.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")

    return engine


def _use_wal(connection: sqlite3.Connection) -> None:
    # When two processes create the file together, this fails at once rather than waiting.
    for tries_left in reversed(range(3)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)
        else:
            return


def socket_of(connection: Connection) -> socket.socket | None:
    """Shutting it down, from any thread, ends a wait for the server."""
    return connection.info.get(_SOCKET)


def was_disconnected(error: Exception) -> bool:
    return isinstance(error, DBAPIError) and error.connection_invalidated


def could_not_connect_in_time(error: Exception) -> bool:
    # By name, since the driver is slow to load and SQLite has no need of it.
    return isinstance(error, DBAPIError) and type(error.orig).__name__ == "ConnectionTimeout"


def encoding_of(connection: Connection) -> str:
    """As PostgreSQL spells it."""
    if connection.dialect.name == "sqlite":
        return "UTF8"
    return str(connection.scalar(select(func.current_setting("server_encoding"))))


def begin(connection: Connection, writing: bool) -> None:
    """SQLite cannot wait for the write lock half-way through, so a writer takes it first."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    else:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = {int(_LOCK_SECONDS * 1000)}")


def lock(connection: Connection, *key: str) -> None:
    """Wait for other transactions on `key`, before reading what will be changed.

    In SQLite a writer already has the whole database to itself.
    """
    if connection.dialect.name != "sqlite":
        connection.execute(
            select(func.pg_advisory_xact_lock(func.hashtextextended(" ".join(key), 0)))
        )


@cache
def _insert(dialect: str, table: Table, replacing: bool) -> Executable:
    from sqlalchemy.dialects import postgresql, sqlite

    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not replacing:
        return insert.on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    others = {
        column.name: insert.excluded[column.name] for column in table.c if not column.primary_key
    }
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=others)


def insert_new(connection: Connection, table: Table, **row: object) -> bool:
    """False if a row with that key was already there."""
    statement = _insert(connection.dialect.name, table, replacing=False)
    return connection.execute(statement, row).rowcount > 0


def put(connection: Connection, table: Table, /, **row: object) -> None:
    put_all(connection, table, [row])


def put_all(connection: Connection, table: Table, rows: list[dict[str, object]]) -> None:
    """Without waiting for the server after each, which would soon pass the deadline."""
    if rows:
        connection.execute(_insert(connection.dialect.name, table, replacing=True), rows)
