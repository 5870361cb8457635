"""What commands are given to work with."""

from __future__ import annotations

import asyncio
import random
import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.charts import render
from bot.charts.specs import Chart
from bot.chat.reply import File, Reply
from bot.chat.request import Request
from bot.features.dice import counting
from bot.locales import ENGLISH, Translator
from bot.settings import Settings
from bot.storage.database import Database
from bot.workers import Unfinished, Workers

T = TypeVar("T")

LONG_TEXT = 120  # more dice than this can take over 5 ms to read
_ANSWER_BYTES = 16 * 2**20


@dataclass(slots=True)
class Services:
    settings: Settings
    database: Database
    workers: Workers
    rng: random.Random
    clock: Callable[[], float] = time.time
    answers: LRUCache[Hashable, bytes] = field(default_factory=lambda: LRUCache(_ANSWER_BYTES, len))
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _aside: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "aside"))
    lasting_seed: int = field(init=False)  # for simulations that several answers must agree on

    def __post_init__(self) -> None:
        self.lasting_seed = self.seed()

    @classmethod
    def open(cls, settings: Settings, seed: int | None = None) -> Services:
        rng = random.SystemRandom() if seed is None else random.Random(seed)
        return cls(settings, Database(settings.database_url), Workers(settings.workers), rng)

    def close(self) -> None:
        self._aside.shutdown()
        self.workers.close()
        self.database.close()

    def lock(self, key: str) -> asyncio.Lock:
        """Orders work within this process. Between processes, the database does."""
        return self._locks.setdefault(key, asyncio.Lock())

    def now(self) -> int:
        return int(self.clock())

    async def aside(self, work: Callable[..., T], *args: Any) -> T:
        """For what is too slow for the event loop yet must never be refused, such as a huge roll.

        There is one such thread, since each one takes turns with the loop.
        """
        return await asyncio.get_running_loop().run_in_executor(self._aside, work, *args)

    def seed(self) -> int:
        return self.rng.getrandbits(64)

    async def count(self, request: Request, job: Callable[..., T], *args: Any) -> T:
        inline = (
            len(request.text.partition(" # ")[0]) <= LONG_TEXT
        )  # merely pricing a long expression takes a while
        return await counting.count(self.workers, request.user.id, self.seed(), inline, job, *args)

    async def add_chart(
        self, request: Request, reply: Reply, name: str, chart: Callable[[Translator], Chart]
    ) -> None:
        """An answer is still worth sending when its chart cannot be drawn."""
        t = request.t
        try:
            image = await self.workers.quick.run(request.user.id, render, chart(t), chart(ENGLISH))
        except Unfinished:
            reply.blocks.append(t.line("The chart was skipped because I am busy."))
        else:
            reply.files.append(File(f"{name}.png", image))
