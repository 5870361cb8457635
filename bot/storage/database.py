"""Run operations off the event loop, each committed before its caller goes on, or given up."""

from __future__ import annotations

import asyncio
import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.storage.crew import Crew, Job
from bot.storage.engine import (
    POSTGRESQL_WRITERS,
    READERS,
    begin,
    could_not_connect_in_time,
    is_sqlite,
    open_engine,
)
from bot.storage.migrate import REVISIONS, NewerSchema, migrate, revision_of
from bot.storage.watchdog import TooSlow, Watchdog

P = ParamSpec("P")
T = TypeVar("T")

# How long an operation may run. SQLite is slow only when its disk is, and then it recovers.
POSTGRESQL_SECONDS = 3.0
SQLITE_SECONDS = 10.0
_LONG_SECONDS = 600.0
_CLOSING_SECONDS = 0.5
_WRITES_IN_A_COMMIT = 200
_FAULTS = (SQLAlchemyError, sqlite3.Error, OSError, NewerSchema, TooSlow)


class StorageError(Exception):
    """The database did not do the operation, and will not, unless this is `Unconfirmed`."""


class Unconfirmed(StorageError):
    """The database was told to commit and never answered, so it may have."""


class Database:
    """It connects and migrates on first use, and again after a fault.

    An operation may be undone and run again, so it must have no effect outside the database.
    """

    def __init__(self, url: str) -> None:
        self.url = url
        self.engine = open_engine(url)
        self._readers = Crew(self.engine, READERS, writing=False)
        # SQLite has one writer, so writes share commits. In PostgreSQL that could deadlock with
        # another process's batch, so there they run side by side instead.
        if is_sqlite(url):
            self._writers = Crew(self.engine, 1, writing=True, batch_size=_WRITES_IN_A_COMMIT)
        else:
            self._writers = Crew(self.engine, POSTGRESQL_WRITERS, writing=True)
        self._seconds = SQLITE_SECONDS if is_sqlite(url) else POSTGRESQL_SECONDS
        self._watchdog = Watchdog(self._readers, self._writers, self._seconds)
        self._migrated = False
        self._migrating: asyncio.Task[str | None] | None = None

    async def write(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        await self._be_ready()
        return await self._run(self._writers, _bound(operation, *args, **kwargs), self._seconds)

    async def write_at_length(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For upkeep, whose time grows with what is stored. It has a transaction to itself."""
        await self._be_ready()
        return await self._run(self._writers, _bound(operation, *args, **kwargs), _LONG_SECONDS)

    async def read(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Beside the writer, so that a long report delays nobody's roll."""
        await self._be_ready()
        return await self._run(self._readers, _bound(operation, *args, **kwargs), self._seconds)

    def close(self) -> None:
        if self._migrating:
            self._migrating.cancel()
        self._watchdog.stop()
        self._writers.stop(_CLOSING_SECONDS)
        self._readers.stop(_CLOSING_SECONDS)
        self.engine.dispose()

    async def _be_ready(self) -> None:
        if await self._watchdog.is_stalled():
            raise StorageError("it is not answering")
        if not self._migrated:
            if not self._migrating or self._migrating.done():
                self._migrating = asyncio.create_task(self._migrate())
            if reason := await asyncio.shield(self._migrating):
                raise StorageError(reason)

    async def _migrate(self) -> str | None:
        """Returns the reason if it failed."""
        try:
            if await self._run(self._readers, revision_of, self._seconds) != REVISIONS[-1]:
                await self._run(self._writers, migrate, math.inf)
        except StorageError as error:
            return str(error)
        self._migrated = True
        return None

    async def _run(self, crew: Crew, work: Callable[[Connection], T], seconds: float) -> T:
        done = asyncio.get_running_loop().create_future()
        job = Job(work, done, seconds, is_long=seconds > self._seconds)
        self._watchdog.start(crew, job)
        try:
            result: T = await done
        except _FAULTS as error:
            reason = reason_for(error)
            self._watchdog.note_failure(reason)
            if could_not_connect_in_time(error):
                self._watchdog.suspect_stall(crew, reason)
            kind = Unconfirmed if job.may_have_committed else StorageError
            raise kind(reason) from None
        if crew is self._writers:
            self._watchdog.note_write()
        return result


@contextmanager
def reading_directly(url: str) -> Iterator[Connection]:
    """For a worker, which has a deadline of its own. The database must have been migrated."""
    engine = open_engine(url)
    try:
        with engine.begin() as connection:
            begin(connection, writing=False)
            yield connection
    except _FAULTS as error:
        raise StorageError(reason_for(error)) from None
    finally:
        engine.dispose()


def _bound(
    operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> Callable[[Connection], T]:
    return lambda connection: operation(connection, *args, **kwargs)


def reason_for(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]  # later lines can quote stored values
