"""The threads that carry out database operations, each in a transaction."""

from __future__ import annotations

import asyncio
import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Engine

from bot.storage.engine import OUTAGES, begin, socket_of, was_disconnected

_ASIDE_SECONDS = 0.008  # at most, so that a slow disk does not hold the loop


@dataclass(slots=True, eq=False)
class Job:
    work: Callable[[Connection], Any]
    done: asyncio.Future[Any]  # once it is done or cancelled, the job is not committed
    seconds: float  # that it may run for
    is_long: bool = False  # so it shares its transaction with no other

    seconds_waited: float = 0.0
    seconds_run: float = 0.0
    has_started: bool = False
    may_have_committed: bool = False
    wire: socket.socket | None = None  # to the server, while the job is using it
    result: Any = None
    error: Exception | None = None


class _Unwanted(Exception):
    """One of a transaction's jobs has been given up."""


class Crew:
    """Some threads and the queue in front of them."""

    def __init__(self, engine: Engine, size: int, writing: bool, batch_size: int = 1) -> None:
        """Up to `batch_size` jobs that are waiting together share a transaction."""
        self._engine = engine
        self._writing = writing
        self._batch_size = batch_size
        self._queue: queue.SimpleQueue[Job | None] = queue.SimpleQueue()  # None stops a thread
        self._deciding = threading.Lock()  # between giving a job up and committing it
        self.unfinished: set[Job] = set()
        self._arrived: list[Job] = []  # and not yet in the queue
        self._batch_ended = threading.Event()
        self.last_success = 0.0
        self._threads = [
            threading.Thread(target=self._work, name="database", daemon=True) for _ in range(size)
        ]
        for thread in self._threads:
            thread.start()

    def add(self, job: Job) -> None:
        self.unfinished.add(job)
        if not self._arrived:
            # After the loop's other ready callbacks, whose jobs then share the transaction.
            job.done.get_loop().call_soon(self._hand_over)
        self._arrived.append(job)

    def _hand_over(self) -> None:
        """The loop stands aside for a moment while a batch is written.

        SQLite gives up the interpreter at every statement. If the loop runs meanwhile, the two
        threads pass it between cores each time, which can halve the speed of both.
        """
        arrived, self._arrived = self._arrived, []
        is_idle = len(self.unfinished) <= len(arrived)
        self._batch_ended.clear()
        for job in arrived:
            self._queue.put(job)
        if is_idle and len(arrived) > 1 and self._batch_size > 1:
            self._batch_ended.wait(_ASIDE_SECONDS)

    def give_up(self, job: Job, error: Exception) -> None:
        """Call on the event loop. Unless `may_have_committed` is then set, it never will be."""
        with self._deciding:
            if job not in self.unfinished:  # its answer is on the way
                return
            self.unfinished.discard(job)
            if not job.done.done():
                job.done.set_exception(error)
            if job.wire:  # its thread would otherwise wait for as long as the server does
                with suppress(OSError):
                    job.wire.shutdown(socket.SHUT_RDWR)

    def stop(self, seconds: float) -> None:
        """A thread that is still stuck after that long is left behind."""
        for _ in self._threads:
            self._queue.put(None)
        deadline = time.monotonic() + seconds
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))

    def _work(self) -> None:
        while first := self._queue.get():
            taken = [first, *self._take_waiting(self._batch_size - 1)]
            for _, neighbours in groupby(taken, lambda job: job if job.is_long else None):
                batch = list(neighbours)
                self._carry_out(batch)
                self.unfinished.difference_update(batch)
                with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
                    batch[-1].done.get_loop().call_soon_threadsafe(_wake_callers, batch)
            self._batch_ended.set()

    def _take_waiting(self, most: int) -> list[Job]:
        taken: list[Job] = []
        with suppress(queue.Empty):
            while len(taken) < most:
                job = self._queue.get_nowait()
                if job is None:
                    self._queue.put(None)
                    break
                taken.append(job)
        return taken

    def _carry_out(self, batch: list[Job]) -> None:
        """Each job that is still wanted ends with a result or an error."""
        is_retry = False
        while batch := [job for job in batch if not job.done.done()]:
            try:
                self._transact(batch, apart=is_retry and len(batch) > 1)
            except _Unwanted:
                continue
            except Exception as error:
                if not is_retry and _is_worth_retrying(batch, error):
                    is_retry = True
                    continue
                for job in batch:
                    job.error = error
                    if not was_disconnected(error):  # so the database itself said no
                        job.may_have_committed = False
            else:
                self.last_success = time.monotonic()
            return

    def _transact(self, batch: list[Job], apart: bool) -> None:
        """Jobs that are run `apart` can fail without undoing the others."""
        for job in batch:
            job.has_started = True
            job.error = None
        with self._engine.connect() as connection:
            self._note_wire(batch, socket_of(connection))
            try:
                with connection.begin():
                    begin(connection, self._writing)
                    for job in batch:
                        if apart:
                            _run_apart(job, connection)
                        else:
                            job.result = job.work(connection)
                    self._decide_to_commit(batch)
            finally:
                self._note_wire(batch, None)

    def _note_wire(self, batch: list[Job], wire: socket.socket | None) -> None:
        with self._deciding:
            for job in batch:
                job.wire = wire

    def _decide_to_commit(self, batch: list[Job]) -> None:
        with self._deciding:
            if any(job.done.done() for job in batch):
                raise _Unwanted
            for job in batch:
                job.may_have_committed = self._writing and not job.error


def _run_apart(job: Job, connection: Connection) -> None:
    try:
        with connection.begin_nested():
            job.result = job.work(connection)
    except OUTAGES:
        raise
    except Exception as error:
        job.error = error


def _is_worth_retrying(batch: list[Job], error: Exception) -> bool:
    if any(job.may_have_committed for job in batch):
        return False
    if was_disconnected(error):  # perhaps long ago, while the connection lay in the pool
        return True
    return len(batch) > 1 and not isinstance(error, OUTAGES)


def _wake_callers(batch: list[Job]) -> None:
    for job in batch:
        if job.done.done():
            continue
        if job.error:
            job.done.set_exception(job.error)
        else:
            job.done.set_result(job.result)
