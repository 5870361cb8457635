"""Take updates by webhook, so that any number of processes can share one bot."""

from __future__ import annotations

import hmac
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from telegram import Bot, Update
from telegram.error import BadRequest

from bot.adapters.listening import listening
from bot.adapters.platform import FatalPlatformError
from bot.adapters.telegram.updates import WANTED_UPDATES
from bot.settings import Settings

log = logging.getLogger(__name__)

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


@asynccontextmanager
async def receiving(
    bot: Bot, settings: Settings, take: Callable[[Update], None]
) -> AsyncIterator[None]:
    """The webhook is left in place afterwards, since other replicas are still behind it."""
    secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""

    async def receive(request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "")
        if not hmac.compare_digest(given.encode(errors="replace"), secret.encode()):
            return web.Response(status=403)
        try:
            update = Update.de_json(await request.json(), bot)
        except (ValueError, TypeError, KeyError, AttributeError):
            return web.Response(status=400)
        take(update)
        return web.Response()

    # Any path, so that a proxy may rewrite it.
    routes = [web.post("/{path:.*}", receive)]
    async with listening(
        routes, settings.webhook_host, settings.webhook_port, "ODDSBOT_WEBHOOK_PORT"
    ):
        try:
            await bot.set_webhook(
                settings.webhook_url or "", allowed_updates=WANTED_UPDATES, secret_token=secret
            )
        except BadRequest as error:
            raise FatalPlatformError(
                f"Telegram refused TELEGRAM_WEBHOOK_URL: {error.message}"
            ) from None
        log.info("Telegram: taking updates on %s:%d", settings.webhook_host, settings.webhook_port)
        yield
