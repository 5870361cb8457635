"""Run operations off the event loop, each committed before its caller goes on."""

from __future__ import annotations

import asyncio
import logging
import math
import queue
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError, SQLAlchemyError

from bot.storage.engine import POSTGRESQL_WRITERS, READERS, begin, is_sqlite, open_engine
from bot.storage.migrate import NewerSchema, migrate

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_WRITES_IN_A_COMMIT = 200
# These are about the database as a whole, and not about one operation.
_OUTAGES = (OperationalError, InterfaceError, OSError, sqlite3.Error, NewerSchema)


class StorageError(Exception):
    """The database did not do the operation."""


@dataclass(slots=True)
class _Write:
    work: Callable[[Connection], Any]
    done: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Database:
    """It connects and migrates on first use, and again after a fault.

    Writes that arrive together share a commit. If one of them raises, all are run again one by
    one, so an operation must have no effect outside the database.
    """

    def __init__(self, url: str) -> None:
        self.engine = open_engine(url)
        self._migrated = False
        self._failing = False
        self._writes: queue.SimpleQueue[_Write | None] = queue.SimpleQueue()  # None stops a writer
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        # SQLite has one writer, so writes share commits. In PostgreSQL that could deadlock with
        # another process's batch, so there they run side by side instead.
        writers = 1 if is_sqlite(url) else POSTGRESQL_WRITERS
        self._batch_size = _WRITES_IN_A_COMMIT if is_sqlite(url) else 1
        self._writers = [
            threading.Thread(target=self._write_all, name="database", daemon=True)
            for _ in range(writers)
        ]
        for writer in self._writers:
            writer.start()

    async def write(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._writes.put(_Write(lambda connection: operation(connection, *args, **kwargs), done))
        return await done

    async def read(
        self, operation: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Beside the writer, so that a long report delays nobody's roll."""
        if not self._migrated:
            await self.write(lambda _: None)

        def work() -> T:
            try:
                with self.engine.begin() as connection:
                    begin(connection, writing=False)
                    return operation(connection, *args, **kwargs)
            except SQLAlchemyError as error:
                raise self._report(error) from None

        return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    def close(self) -> None:
        for _ in self._writers:
            self._writes.put(None)
        for writer in self._writers:
            writer.join()
        self._readers.shutdown()
        self.engine.dispose()

    def _write_all(self) -> None:
        while first := self._writes.get():
            finished = self._commit([first, *self._take_waiting(self._batch_size - 1)])
            with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                first.done.get_loop().call_soon_threadsafe(_wake_callers, finished)

    def _take_waiting(self, most: float = math.inf) -> list[_Write]:
        taken: list[_Write] = []
        with suppress(queue.Empty):
            while len(taken) < most:
                write = self._writes.get_nowait()
                if write is None:
                    self._writes.put(None)
                    break
                taken.append(write)
        return taken

    def _commit(self, batch: list[_Write]) -> list[_Write]:
        """Returns all that now have a result or an error. After an outage, that is the queue too."""
        try:
            self._transact(batch)
        except _OUTAGES as error:
            # Those who queued meanwhile would each wait as long again, only to fail too.
            failed = batch + self._take_waiting()
            for write in failed:
                write.error = self._report(error)
            return failed
        except Exception as error:
            if len(batch) > 1:
                return [finished for write in batch for finished in self._commit([write])]
            batch[0].error = self._report(error) if isinstance(error, SQLAlchemyError) else error
        return batch

    def _transact(self, batch: list[_Write]) -> None:
        if not self._migrated:
            with self.engine.begin() as connection:
                begin(connection, writing=True)
                migrate(connection)
            self._migrated = True
        with self.engine.begin() as connection:
            begin(connection, writing=True)
            for write in batch:
                write.result = write.work(connection)
        if self._failing:
            log.info("The database works again")
        self._failing = False

    def _report(self, error: Exception) -> StorageError:
        """Only the first failure in a row is logged."""
        reason = reason_for(error)
        if not self._failing:
            log.error("The database cannot be used: %s", reason)
        self._failing = True
        return StorageError(reason)


def reason_for(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]  # later lines can quote stored values


def _wake_callers(finished: list[_Write]) -> None:
    for write in finished:
        if write.done.done():  # its caller was cancelled
            continue
        if write.error:
            write.done.set_exception(write.error)
        else:
            write.done.set_result(write.result)
