"""Give each dice question the cheapest place that can count it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from cachetools import LRUCache

from bot.chat.request import Request
from bot.services import Services
from core.budget import TooCostly
from core.dice.expression import Expression, walk
from core.dice.odds import COUNTING_SECONDS, Effort, Totals

T = TypeVar("T")

LONG_TEXT = 120  # more dice than this can take over 5 ms to read
INLINE_SECONDS = 0.003
QUICK_SECONDS = 0.15
_MEMO_BYTES = 24 * 2**20
_INLINE_MEMO_BYTES = 3 * 2**20  # what is counted inline is cheap to count again
_NODE_BYTES = 400


class _Memo(LRUCache[Expression, Totals]):
    """Counted distributions, bounded by the bytes of both them and their expressions."""

    _key_bytes = 0

    def __setitem__(self, key: Expression, value: Totals) -> None:
        self._key_bytes = _NODE_BYTES * (2 + sum(1 for _ in walk(key))) + 20 * len(str(key))
        if self.getsizeof(value) <= self.maxsize:
            super().__setitem__(key, value)

    def getsizeof(self, value: Totals) -> float:  # type: ignore[override]
        return value.nbytes + self._key_bytes


_memo = _Memo(_MEMO_BYTES)  # each worker has its own
_inline_memo = _Memo(_INLINE_MEMO_BYTES)


def _attempt(job: Callable[..., T], args: tuple[Any, ...], seconds: float, seed: int | None) -> T:
    return job(*args, Effort(seconds, seed, _memo))


async def count(request: Request, services: Services, job: Callable[..., T], *args: Any) -> T:
    """Run `job(*args, effort)`. A step that does not fit is turned down before it starts."""
    workers, user = services.workers, request.user.id
    needed = 0.0
    # Merely pricing a long expression takes a while.
    if len(request.text.partition(" # ")[0]) <= LONG_TEXT:
        try:
            return job(*args, Effort(INLINE_SECONDS, None, _inline_memo))
        except TooCostly as costly:
            needed = costly.seconds
    if needed <= QUICK_SECONDS:
        with suppress(TooCostly):
            return await workers.quick.run(user, _attempt, job, args, QUICK_SECONDS, None)
    return await workers.long.run(user, _attempt, job, args, COUNTING_SECONDS, services.seed())
