"""Run operations off the event loop, each committed before its caller goes on."""

from __future__ import annotations

import asyncio
import logging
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

from bot.storage.engine import POSTGRESQL_WRITERS, READERS, begin, open_engine
from bot.storage.migrate import NewerSchema, migrate

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_BATCH = 200


class StorageError(Exception):
    """The database did not do the operation."""


@dataclass(slots=True)
class _Job:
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
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._readers = ThreadPoolExecutor(READERS, "database-reader")
        # SQLite has one writer, so writes share commits. In PostgreSQL that could deadlock with
        # another process's batch, so there they run side by side instead.
        writers, self._batch = (1, _BATCH) if url.startswith("sqlite") else (POSTGRESQL_WRITERS, 1)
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
        self._jobs.put(_Job(lambda connection: operation(connection, *args, **kwargs), done))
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
                raise self._fault(error) from None

        return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    def close(self) -> None:
        for _ in self._writers:
            self._jobs.put(None)
        for writer in self._writers:
            writer.join()
        self._readers.shutdown()
        self.engine.dispose()

    def _write_all(self) -> None:
        while job := self._jobs.get():
            batch = [job]
            while len(batch) < self._batch and not self._jobs.empty():
                if not (job := self._jobs.get()):
                    self._jobs.put(None)
                    break
                batch.append(job)
            self._commit(batch)
            with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                batch[0].done.get_loop().call_soon_threadsafe(_settle, batch)

    def _commit(self, batch: list[_Job]) -> None:
        try:
            if not self._migrated:
                with self.engine.begin() as connection:
                    begin(connection, writing=True)
                    migrate(connection)
                self._migrated = True
            with self.engine.begin() as connection:
                begin(connection, writing=True)
                for job in batch:
                    job.result = job.work(connection)
            if self._failing:
                log.info("The database works again")
            self._failing = False
        except (OperationalError, InterfaceError, OSError, sqlite3.Error, NewerSchema) as error:
            # Those who queued meanwhile would each wait as long again, only to fail too.
            with suppress(queue.Empty):
                while waiting := self._jobs.get_nowait():
                    batch.append(waiting)
                self._jobs.put(None)
            for job in batch:
                job.error = self._fault(error)
        except Exception as error:
            if len(batch) > 1:
                for single in ([job] for job in list(batch)):
                    self._commit(single)
                    batch += single[1:]
            else:
                batch[0].error = self._fault(error) if isinstance(error, SQLAlchemyError) else error

    def _fault(self, error: Exception) -> StorageError:
        reason = reason_for(error)
        if not self._failing:
            log.error("The database cannot be used: %s", reason)
        self._failing = True
        return StorageError(reason)


def reason_for(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).strip().partition("\n")[0]  # later lines can quote stored values


def _settle(batch: list[_Job]) -> None:
    for job in batch:
        if job.done.done():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
