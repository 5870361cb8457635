"""Telegram's time, by which a command is old. The host's clock may be wrong, or may jump."""

from __future__ import annotations

import asyncio
import logging
import math
import time
from email.utils import parsedate_to_datetime

import aiohttp
from telegram import Bot, Message

from bot.connections import Connector
from bot.settings import Settings

log = logging.getLogger(__name__)

_STALE_MINUTES = 5
_MINUTE = 60
_TOLERANCE_SECONDS = 60
_ASKING_SECONDS = 5
_LOG_AGAIN_SECONDS = 60


async def measure_drift(bot: Bot, settings: Settings) -> float | None:
    """How many seconds fast the host's clock is. None if Telegram does not say.

    The time is only in the headers of its answers, which the library does not pass on.
    """
    timeout = aiohttp.ClientTimeout(total=_ASKING_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(connector=Connector(settings), timeout=timeout) as session,
            session.post(f"{bot.base_url}/getMe", raise_for_status=True) as response,
        ):
            return time.time() - parsedate_to_datetime(response.headers.get("Date", "")).timestamp()
    except (aiohttp.ClientError, TimeoutError, ValueError):
        return None


def drift_warning(drift: float | None) -> str | None:
    if drift is None or abs(drift) < _TOLERANCE_SECONDS:
        return None
    direction = "fast" if drift > 0 else "slow"
    return (
        f"This machine's clock is {abs(drift) / _MINUTE:,.0f} min {direction} by Telegram's. "
        "Turn on its time synchronisation."
    )


class TelegramClock:
    def __init__(self, bot: Bot, settings: Settings) -> None:
        self._bot = bot
        self._settings = settings
        self._drift: float | None = None
        self._asking = asyncio.Lock()
        self._asked_at = -math.inf
        self._skip_logged_at = -math.inf

    async def synchronise(self) -> None:
        """Callers that wait together share one request."""
        called_at = time.monotonic()
        async with self._asking:
            if self._asked_at > called_at:
                return
            drift = await measure_drift(self._bot, self._settings)
            self._asked_at = time.monotonic()
        if drift is None:
            return
        is_news = self._drift is None or abs(drift - self._drift) >= _TOLERANCE_SECONDS
        if is_news and (warning := drift_warning(drift)):
            log.warning("%s", warning)
        self._drift = drift

    async def is_stale(self, message: Message) -> bool:
        """An age that is out of the ordinary is believed only after asking Telegram again."""
        if not -_TOLERANCE_SECONDS < self._age(message) < _STALE_MINUTES * _MINUTE:
            await self.synchronise()
        if self._age(message) < _STALE_MINUTES * _MINUTE:
            return False
        self._log_skip()
        return True

    def _age(self, message: Message) -> float:
        return time.time() - (self._drift or 0) - message.date.timestamp()

    def _log_skip(self) -> None:
        if time.monotonic() - self._skip_logged_at < _LOG_AGAIN_SECONDS:
            return
        self._skip_logged_at = time.monotonic()
        doubt = " If they are new, check this machine's clock." if self._drift is None else ""
        log.warning(
            "Telegram: skipping commands that are more than %d minutes old.%s",
            _STALE_MINUTES,
            doubt,
        )
