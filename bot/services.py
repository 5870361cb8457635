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

from bot.settings import Settings
from bot.storage.characters import Playing
from bot.storage.chats import Choices
from bot.storage.database import Database
from bot.workers import Workers

T = TypeVar("T")

_ANSWER_BYTES = 16 * 2**20
CHATS_REMEMBERED = 50_000  # about 15 MB
_VALUES_REMEMBERED = 60_000  # of all active characters, which is about 15 MB
_USUAL_SEED = 1
_NOBODY = Playing()


def _weight(playing: Playing) -> int:
    return 5 + len(playing.character.values) if playing.character else 1


@dataclass(slots=True)
class Services:
    settings: Settings
    database: Database
    workers: Workers
    rng: random.Random
    clock: Callable[[], float] = time.time
    answers: LRUCache[Hashable, bytes] = field(default_factory=lambda: LRUCache(_ANSWER_BYTES, len))
    # As they were when each chat was last seen. Another process may have changed them since.
    chat_choices: LRUCache[str, Choices] = field(default_factory=lambda: LRUCache(CHATS_REMEMBERED))
    _playing: LRUCache[tuple[str, str], Playing] = field(
        default_factory=lambda: LRUCache(_VALUES_REMEMBERED, _weight)
    )
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "slow-work"))
    lasting_seed: int = field(init=False)  # for simulations that several answers must agree on

    def __post_init__(self) -> None:
        self.lasting_seed = self.seed()

    @classmethod
    def open(cls, settings: Settings, seed: int | None = None) -> Services:
        rng = random.SystemRandom() if seed is None else random.Random(seed)
        services = cls(settings, Database(settings.database_url), Workers(settings.workers), rng)
        if seed is None:  # so that a restart, or another replica, gives the same figures
            services.lasting_seed = _USUAL_SEED
        return services

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self.workers.close()
        self.database.close()

    def lock(self, key: str) -> asyncio.Lock:
        """Orders work within this process. Between processes, the database does."""
        return self._locks.setdefault(key, asyncio.Lock())

    def note_choices(self, chat: str, choices: Choices) -> None:
        if any(choices):
            self.chat_choices[chat] = choices
        else:
            self.chat_choices.pop(chat, None)

    def note_playing(self, user: str, chat: str, playing: Playing) -> None:
        if playing.character:
            self._playing[user, chat] = playing
        else:
            self._playing.pop((user, chat), None)

    def last_playing(self, user: str, chat: str) -> Playing:
        """As it was last read. It may have changed since."""
        return self._playing.get((user, chat), _NOBODY)

    def now(self) -> int:
        return int(self.clock())

    async def run_in_thread(self, work: Callable[..., T], *args: Any) -> T:
        """For what is too slow for the event loop yet must never be refused, such as a huge roll.

        There is one such thread, since each one takes turns with the loop.
        """
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *args)

    def seed(self) -> int:
        return self.rng.getrandbits(64)
