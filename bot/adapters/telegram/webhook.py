"""Take updates by webhook, so that any number of processes can share one bot."""

from __future__ import annotations

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from telegram import Bot
from telegram.error import InvalidToken, RetryAfter, TelegramError

from bot.adapters.listening import listening
from bot.adapters.platform import FatalPlatformError
from bot.adapters.telegram.delivery import outage_pauses, seconds_to_wait
from bot.adapters.telegram.incoming import WANTED_UPDATES, RawUpdate
from bot.settings import Settings

log = logging.getLogger(__name__)

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
# Refusals of the address as it is written. Any other may pass: even a slip of DNS is a 400.
_LASTING_REFUSALS = ("https url must be", "only on ports", "invalid webhook url")


@asynccontextmanager
async def receiving(
    bot: Bot, settings: Settings, take: Callable[[RawUpdate], None]
) -> AsyncIterator[None]:
    """The webhook is left in place afterwards, since other replicas are still behind it."""
    secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""

    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "")
        if not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
            return web.Response(status=403)
        try:
            update = await request.json()
        except ValueError:
            update = None
        if not isinstance(update, dict):
            return web.Response(status=400)
        take(update)
        return web.Response()  # even if it is unreadable, or Telegram would hold up its chat

    # Any path, so that a proxy may rewrite it.
    routes = [web.post("/{path:.*}", receive)]
    async with listening(
        routes, settings.webhook_host, settings.webhook_port, "ODDSBOT_WEBHOOK_PORT"
    ):
        await _register(bot, settings.webhook_url or "", secret)
        log.info("Telegram: taking updates on %s:%d", settings.webhook_host, settings.webhook_port)
        yield


async def _register(bot: Bot, url: str, secret: str) -> None:
    """Until it holds. Meanwhile a webhook that was registered earlier goes on delivering."""
    logged = None
    for pause in outage_pauses():
        try:
            await bot.set_webhook(url, allowed_updates=WANTED_UPDATES, secret_token=secret)
        except InvalidToken:
            raise
        except RetryAfter as error:
            await asyncio.sleep(seconds_to_wait(error))
        except TelegramError as error:
            if any(refusal in error.message.lower() for refusal in _LASTING_REFUSALS):
                raise FatalPlatformError(
                    f"Telegram refused TELEGRAM_WEBHOOK_URL: {error.message}"
                ) from None
            if error.message != logged:
                log.warning(
                    "Telegram did not take TELEGRAM_WEBHOOK_URL (%.120s). Trying again.",
                    error.message,
                )
                logged = error.message
            await asyncio.sleep(pause)
        else:
            return
