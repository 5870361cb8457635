"""Keep to Telegram's rate limits with a queue for each chat, so a busy group delays only itself.

The library's own limiter would pause every chat when one of them is told to wait.
"""

from __future__ import annotations

import asyncio
import logging
import time
import warnings
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta

from cachetools import TTLCache
from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError, TimedOut

log = logging.getLogger(__name__)

Call = Callable[[], Awaitable[object]]

CROWDED_SECONDS = 15
_QUEUE_ROOM = 300
_TRIES = 5


@dataclass(frozen=True, slots=True)
class Pace:
    """At most `count` messages in any `seconds`."""

    count: int
    seconds: float


# One of a group's 20 is held back for the notice that it is crowded.
GROUP_PACE, PRIVATE_PACE, OVERALL_PACE = Pace(19, 60.5), Pace(30, 30), Pace(30, 1.05)


class Window:
    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self._sent: deque[float] = deque(maxlen=pace.count)

    def wait(self, ahead: int = 0) -> float:
        """How long until a message may go, with `ahead` others before it."""
        rounds, place = divmod(ahead, self.pace.count)
        index = place - (self.pace.count - len(self._sent))
        opens = self._sent[index] + self.pace.seconds - time.monotonic() if index >= 0 else 0
        return max(opens, 0) + rounds * self.pace.seconds

    def take(self) -> None:
        self._sent.append(time.monotonic())


@dataclass(slots=True)
class _Letter:
    call: Call
    edited: int | None
    sent: asyncio.Future[bool]


@dataclass(slots=True)
class _Queue:
    letters: deque[_Letter] = field(default_factory=deque)
    task: asyncio.Task[None] | None = None
    told_crowded: bool = False


class Outbox:
    def __init__(self, limited: bool, group_pace: Pace = GROUP_PACE) -> None:
        self.limited, self._group_pace = limited, group_pace
        self._overall = Window(OVERALL_PACE)
        self._overall_turn = asyncio.Lock()
        self._windows: TTLCache[int, Window] = TTLCache(20_000, 2 * group_pace.seconds)
        self._queues: dict[int, _Queue] = {}

    async def send(self, chat: int, call: Call, edited: int | None = None) -> bool:
        """Whether it was delivered. A newer edit of a message replaces one that is waiting."""
        queue = self._queues.setdefault(chat, _Queue())
        for letter in queue.letters if edited else ():
            if letter.edited == edited:
                letter.call = call
                return await letter.sent
        if len(queue.letters) >= _QUEUE_ROOM:
            log.warning("A Telegram chat's queue is full, so a reply was dropped")
            return False
        queue.letters.append(
            letter := _Letter(call, edited, asyncio.get_running_loop().create_future())
        )
        queue.task = queue.task or asyncio.create_task(self._drain(chat, queue))
        return await letter.sent

    def newly_crowded(self, chat: int) -> bool:
        """True once for each spell in which a group's next reply would wait too long."""
        if not self.limited or chat > 0:
            return False
        queue = self._queues.setdefault(chat, _Queue())
        if queue.told_crowded or self._window(chat).wait(len(queue.letters)) <= CROWDED_SECONDS:
            return False
        queue.told_crowded = True
        return True

    def _window(self, chat: int) -> Window:
        window = self._windows.get(chat) or Window(self._group_pace if chat < 0 else PRIVATE_PACE)
        self._windows[chat] = window
        return window

    async def _drain(self, chat: int, queue: _Queue) -> None:
        while queue.letters:
            if self.limited:
                await asyncio.sleep(self._window(chat).wait())
                async with self._overall_turn:
                    await asyncio.sleep(self._overall.wait())
                    self._overall.take()
            letter = queue.letters.popleft()
            try:
                delivered = await deliver(letter.call, repeatable=letter.edited is not None)
            except Exception:
                log.exception("A Telegram reply failed")
                delivered = False
            self._window(chat).take()
            if not letter.sent.done():
                letter.sent.set_result(delivered)
        del self._queues[chat]


async def deliver(call: Call, repeatable: bool = False) -> bool:
    """Make one request, again if Telegram asks for that or fails."""
    for attempt in range(_TRIES):
        try:
            await call()
        except RetryAfter as error:
            await asyncio.sleep(seconds_to_wait(error))
        except TelegramError as error:
            if "message is not modified" in error.message.lower():
                return True
            # A message that timed out may have arrived, and must not show twice.
            unsafe = isinstance(error, TimedOut) and not repeatable
            if unsafe or isinstance(error, BadRequest) or not isinstance(error, NetworkError):
                log.warning("Telegram did not take a reply: %s", error.message[:80])
                return False
            await asyncio.sleep(0.25 * 2**attempt)
        else:
            return True
    log.warning("Telegram did not take a reply in %d tries", _TRIES)
    return False


def seconds_to_wait(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore"):  # the library is changing this type
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
