"""Make one request of Telegram, and make it again where that is wanted and safe."""

from __future__ import annotations

import asyncio
import logging
import warnings
from collections.abc import Awaitable, Callable, Iterator
from datetime import timedelta

from telegram.error import BadRequest, NetworkError, RetryAfter, TelegramError, TimedOut

log = logging.getLogger(__name__)

ApiCall = Callable[[], Awaitable[object]]

TRIES = 5
_FIRST_PAUSE_SECONDS = 0.25
_FIRST_OUTAGE_PAUSE_SECONDS = 0.5
_LONGEST_OUTAGE_PAUSE_SECONDS = 15


async def deliver(call: ApiCall, repeatable: bool = False) -> bool:
    """Whether it went through. A `repeatable` call, such as an edit, does no harm if made twice."""
    for attempt in range(TRIES):
        try:
            await call()
        except RetryAfter as error:
            await asyncio.sleep(seconds_to_wait(error))
        except TelegramError as error:
            if "message is not modified" in error.message.lower():
                return True
            if not _may_try_again(error, repeatable):
                log.warning("Telegram did not take a reply: %.80s", error.message)
                return False
            await asyncio.sleep(_FIRST_PAUSE_SECONDS * 2**attempt)
        else:
            return True
    log.warning("Telegram did not take a reply in %d tries", TRIES)
    return False


def _may_try_again(error: TelegramError, repeatable: bool) -> bool:
    if isinstance(error, TimedOut):
        return repeatable  # a message that timed out may have arrived, and must not show twice
    # The library counts a bad request as a kind of network error.
    return isinstance(error, NetworkError) and not isinstance(error, BadRequest)


def outage_pauses() -> Iterator[float]:
    """Between the tries of a request that is never given up."""
    pause = _FIRST_OUTAGE_PAUSE_SECONDS
    while True:
        yield pause
        pause = min(2 * pause, _LONGEST_OUTAGE_PAUSE_SECONDS)


def seconds_to_wait(error: RetryAfter) -> float:
    with warnings.catch_warnings(action="ignore"):  # the library is changing this type
        wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
