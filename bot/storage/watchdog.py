"""Give up on operations that take too long, and keep callers away from a stalled database."""

from __future__ import annotations

import asyncio
import logging
import time

from bot.storage.crew import Crew, Job
from bot.storage.engine import could_not_connect_in_time

log = logging.getLogger(__name__)

QUEUE_SECONDS = 10.0
_SILENT_SECONDS = 1.0  # a slow failure is a stall if nothing else has succeeded for this long
_GRACE_SECONDS = 0.2  # in a stall, in case it has just ended
_TICK_SECONDS = 0.1


class TooSlow(Exception):
    """Its message says how the database was too slow."""


class Watchdog:
    def __init__(self, readers: Crew, writers: Crew, probe_seconds: float) -> None:
        self._crews = readers, writers
        self._writers = writers
        self._probe_seconds = probe_seconds
        self._failing = False
        self._watching: asyncio.Task[None] | None = None
        self._probing: asyncio.Task[None] | None = None  # runs for as long as a stall lasts

    def start(self, crew: Crew, job: Job) -> None:
        crew.add(job)
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())

    async def is_stalled(self) -> bool:
        if not self._probing or self._probing.done():
            return False
        await asyncio.wait([self._probing], timeout=_GRACE_SECONDS)
        return not self._probing.done()

    def note_failure(self, reason: str) -> None:
        """Only the first in a row is logged."""
        if not self._failing:
            log.error("The database cannot be used: %s", reason)
        self._failing = True

    def note_write(self) -> None:
        if self._failing:
            log.info("The database works again")
        self._failing = False

    def suspect_stall(self, crew: Crew, reason: str) -> None:
        """In a stall each caller would wait as long again, only to fail too."""
        self.note_failure(reason)
        if time.monotonic() - crew.last_success < _SILENT_SECONDS:
            return
        for stalled in self._crews:
            for job in stalled.unfinished.copy():
                stalled.give_up(job, TooSlow(reason))
        if not self._probing or self._probing.done():
            self._probing = asyncio.create_task(self._probe())

    def stop(self) -> None:
        for task in (self._watching, self._probing):
            if task:
                task.cancel()

    async def _watch(self) -> None:
        """Time is counted in ticks, so that a pause of this process is not blamed on the database."""
        while any(crew.unfinished for crew in self._crews):
            await asyncio.sleep(_TICK_SECONDS)
            for crew in self._crews:
                for job in crew.unfinished.copy():
                    self._tick(crew, job)

    def _tick(self, crew: Crew, job: Job) -> None:
        if job.has_started:
            job.seconds_run += _TICK_SECONDS
        else:
            job.seconds_waited += _TICK_SECONDS
        if job.seconds_waited > QUEUE_SECONDS:
            crew.give_up(job, TooSlow("it is too slow for all that is asked of it"))
        elif job.seconds_run > job.seconds and job in crew.unfinished:
            reason = f"it has not answered in {job.seconds:g} s"
            crew.give_up(job, TooSlow(reason))
            self.suspect_stall(crew, reason)

    async def _probe(self) -> None:
        """Until there is a prompt answer. Even a refusal keeps nobody waiting."""
        while True:
            done = asyncio.get_running_loop().create_future()
            self.start(self._writers, Job(lambda _: None, done, self._probe_seconds))
            try:
                await done
            except Exception as error:
                if isinstance(error, TooSlow) or could_not_connect_in_time(error):
                    continue
            else:
                self.note_write()
            return
