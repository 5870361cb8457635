"""A small HTTP server for as long as a block runs."""

from __future__ import annotations

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from bot.adapters.platform import FatalPlatformError


@asynccontextmanager
async def listening(
    routes: Sequence[web.RouteDef], host: str, port: int, setting: str
) -> AsyncIterator[None]:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise FatalPlatformError(
                f"Cannot listen on {host}:{port} ({error.strerror}). Change {setting}."
            ) from None
        yield
    finally:
        await runner.cleanup()
