"""Worker processes: a hard limit on each job, and fair turns between users."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bot.memory import MOST_JOB_BYTES, confine_this_process, job_bytes

if TYPE_CHECKING:
    from pebble import ProcessPool

T = TypeVar("T")

JOB_SECONDS = 10
# Jobs that can be sized aim to have the whole queue answered this soon after each joined it.
QUEUE_SECONDS = 18
_LEAST_SHARE, _MOST_SHARE = 0.2, 5.0
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class Unfinished(Exception):
    """A job gave no answer, through no fault in the question's wording."""


class Busy(Unfinished):
    """The queue had no room for it."""


class Overdue(Unfinished):
    """It passed the limit on time or memory."""


class Lost(Unfinished):
    """Its worker died."""


def use_one_blas_thread() -> None:
    """Call before NumPy loads. Workers inherit it."""
    os.environ.update(dict.fromkeys(_BLAS_THREADS, "1"))


def _start_worker(niceness: int, most_bytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)  # everyday replies come first
    confine_this_process(most_bytes)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Waiting(NamedTuple):
    turn: asyncio.Future[None]
    due: float  # when it should have its answer


class Lane:
    """Some workers and the queue in front of them. They start when first needed."""

    def __init__(
        self,
        size: int,
        room: int,
        room_per_user: int,
        niceness: int,
        most_bytes: int = MOST_JOB_BYTES,
    ) -> None:
        """`room` is how many jobs may wait."""
        self._size = size
        self._room = room
        self._room_per_user = room_per_user
        self._niceness = niceness
        self._most_bytes = most_bytes
        self._free = size
        self._queues: dict[str, deque[_Waiting]] = {}  # in the order of their turns
        self._pool: ProcessPool | None = None
        self.seconds: float = JOB_SECONDS

    @property
    def waiting(self) -> int:
        return sum(map(len, self._queues.values()))

    async def run(self, user: str, job: Callable[..., T], *args: Any) -> T:
        async with self._turn(user):
            return await self._execute(job, *args)

    async def run_sized(self, user: str, job: Callable[[float], T]) -> T:
        """The job is told how many seconds it may take, given those who wait behind it."""
        due = time.monotonic() + QUEUE_SECONDS
        async with self._turn(user):
            return await self._execute(job, self._share(due))

    def _share(self, own_due: float) -> float:
        """The most that each job can take if every one is to be done when it is due."""
        now = time.monotonic()
        dues = sorted(waiting.due for queue in self._queues.values() for waiting in queue)
        shares = (
            (due - now) / (1 + ahead / self._size) for ahead, due in enumerate([own_due, *dues])
        )
        return max(min(_MOST_SHARE, *shares), _LEAST_SHARE)

    async def _execute(self, job: Callable[..., T], *args: Any) -> T:
        """Cancelling this kills the job's worker."""
        from pebble import ProcessExpired

        try:
            result: T = await asyncio.wrap_future(
                self._running_pool().schedule(job, list(args), timeout=self.seconds)
            )
        except (TimeoutError, MemoryError):
            raise Overdue from None
        except (ProcessExpired, BrokenProcessPool):
            raise Lost from None
        return result

    def _running_pool(self) -> ProcessPool:
        from pebble import ProcessPool

        if self._pool and not self._pool.active:  # a worker died holding the pool's lock
            self.close()
        if not self._pool:
            use_one_blas_thread()
            context: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(
                max_workers=self._size,
                initializer=_start_worker,
                initargs=[self._niceness, self._most_bytes],
                context=context,
            )
        return self._pool

    @asynccontextmanager
    async def _turn(self, user: str) -> AsyncIterator[None]:
        if self._free:
            self._free -= 1
        else:
            await self._wait_for_turn(user)
        try:
            yield
        finally:
            self._pass_turn_on(user)

    async def _wait_for_turn(self, user: str) -> None:
        if self.waiting >= self._room or len(self._queues.get(user, ())) >= self._room_per_user:
            raise Busy
        turn = asyncio.get_running_loop().create_future()
        waiting = _Waiting(turn, time.monotonic() + QUEUE_SECONDS)
        self._queues.setdefault(user, deque()).append(waiting)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled() and not turn.exception():  # its turn had just come
                self._pass_turn_on(user)
            raise

    def _pass_turn_on(self, finished: str) -> None:
        if finished in self._queues:  # whoever has just had a turn goes to the back
            self._queues[finished] = self._queues.pop(finished)
        while self._queues:
            user = next(iter(self._queues))
            queue = self._queues.pop(user)
            turn = queue.popleft().turn
            if queue:
                self._queues[user] = queue
            if not turn.done():
                turn.set_result(None)
                return
        self._free += 1

    def stop_queueing(self) -> None:
        """Let the running jobs finish, and tell those who wait that the bot is busy."""
        self._room = 0
        for queue in self._queues.values():
            for turn, _ in queue:
                if not turn.done():
                    turn.set_exception(Busy())
        self._queues.clear()

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


class LaneName(StrEnum):
    QUICK = "quick"
    LONG = "long"


class Workers:
    """Charts and short jobs have a worker of their own, so they never wait behind a long job."""

    def __init__(self, count: int) -> None:
        long_workers = max(count - 1, 1)
        share = job_bytes(count)
        self.quick = Lane(1, room=64, room_per_user=20, niceness=10, most_bytes=share)
        self.long = Lane(
            long_workers, room=24 + 8 * long_workers, room_per_user=3, niceness=19, most_bytes=share
        )

    def lane(self, name: LaneName) -> Lane:
        return self.quick if name is LaneName.QUICK else self.long

    def close(self) -> None:
        self.quick.close()
        self.long.close()
