"""Keep to Telegram's rate limits with a queue for each chat, so a busy group delays only itself.

The library's own limiter would pause every chat when one of them is told to wait.
"""

from __future__ import annotations

import asyncio
import logging
from collections import deque
from dataclasses import dataclass, field

from cachetools import TTLCache

from bot.adapters.telegram.delivery import ApiCall, deliver
from bot.adapters.telegram.identities import is_group

log = logging.getLogger(__name__)

CROWDED_SECONDS = 15
QUEUE_ROOM = 300
_CHATS_TRACKED = 20_000


@dataclass(frozen=True, slots=True)
class Pace:
    """At most `count` messages in any `seconds`."""

    count: int
    seconds: float


GROUP_PACE = Pace(19, 60.5)  # one of a group's 20 is held back for the notice that it is crowded
PRIVATE_PACE = Pace(30, 30)
OVERALL_PACE = Pace(30, 1.05)


def _now() -> float:
    """By the clock that `asyncio.sleep` goes by."""
    return asyncio.get_running_loop().time()


class PaceWindow:
    """The times of the latest messages, as many as the pace allows at once."""

    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._sent_at: deque[float] = deque(maxlen=pace.count)

    def delay(self, ahead: int = 0) -> float:
        """How long until a message may go, with `ahead` others before it."""
        whole_windows, place = divmod(ahead, self._pace.count)
        free_places = self._pace.count - len(self._sent_at)
        until_free = 0.0
        if place >= free_places:
            frees_at = self._sent_at[place - free_places] + self._pace.seconds
            until_free = max(frees_at - _now(), 0)
        return until_free + whole_windows * self._pace.seconds

    def record(self) -> None:
        self._sent_at.append(_now())


@dataclass(slots=True)
class _QueuedCall:
    call: ApiCall
    edited_message: int | None
    delivered: asyncio.Future[bool]


@dataclass(slots=True)
class _ChatQueue:
    waiting: deque[_QueuedCall] = field(default_factory=deque)
    draining: asyncio.Task[None] | None = None
    told_crowded: bool = False

    def edit_of(self, message: int) -> _QueuedCall | None:
        return next((queued for queued in self.waiting if queued.edited_message == message), None)


class Outbox:
    def __init__(
        self, limited: bool, group_pace: Pace = GROUP_PACE, crowded_seconds: float = CROWDED_SECONDS
    ) -> None:
        """If it is not `limited`, each chat's calls still go in order, but as fast as they can."""
        self.limited = limited
        self._group_pace = group_pace
        self._crowded_seconds = crowded_seconds
        self._overall = PaceWindow(OVERALL_PACE)
        self._overall_turn = asyncio.Lock()
        remembered_seconds = 2 * max(group_pace.seconds, PRIVATE_PACE.seconds)
        self._windows: TTLCache[int, PaceWindow] = TTLCache(
            _CHATS_TRACKED, remembered_seconds, _now
        )
        self._queues: dict[int, _ChatQueue] = {}

    async def send(self, chat: int, call: ApiCall, edited_message: int | None = None) -> bool:
        """Whether it was delivered. A newer edit of a message replaces one that is waiting."""
        queue = self._queues.setdefault(chat, _ChatQueue())
        if edited_message and (earlier_edit := queue.edit_of(edited_message)):
            earlier_edit.call = call
            return await earlier_edit.delivered
        if len(queue.waiting) >= QUEUE_ROOM:
            log.warning("A Telegram chat's queue is full, so a reply was dropped")
            return False
        delivered: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        queue.waiting.append(_QueuedCall(call, edited_message, delivered))
        if not queue.draining:
            queue.draining = asyncio.create_task(self._drain(chat, queue))
        return await delivered

    def newly_crowded(self, chat: int) -> bool:
        """True once for each spell in which a group's next reply would wait too long."""
        if not self.limited or not is_group(chat):
            return False
        queue = self._queues.setdefault(chat, _ChatQueue())
        if queue.told_crowded:
            return False
        delay = self._window(chat).delay(ahead=len(queue.waiting))
        queue.told_crowded = delay > self._crowded_seconds
        return queue.told_crowded

    def _window(self, chat: int) -> PaceWindow:
        window = self._windows.get(chat)
        if not window:
            window = PaceWindow(self._group_pace if is_group(chat) else PRIVATE_PACE)
        self._windows[chat] = window  # which also puts off its expiry
        return window

    async def _drain(self, chat: int, queue: _ChatQueue) -> None:
        while queue.waiting:
            if self.limited:
                await self._wait_for_turn(chat)
            queued = queue.waiting.popleft()
            try:
                delivered = await deliver(queued.call, repeatable=queued.edited_message is not None)
            except Exception:
                log.exception("A Telegram reply failed")
                delivered = False
            self._window(chat).record()
            if not queued.delivered.done():
                queued.delivered.set_result(delivered)
        del self._queues[chat]

    async def _wait_for_turn(self, chat: int) -> None:
        await asyncio.sleep(self._window(chat).delay())
        async with self._overall_turn:
            await asyncio.sleep(self._overall.delay())
            self._overall.record()
