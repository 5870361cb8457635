"""/healthz, /readyz, /servingz and /metrics."""

from __future__ import annotations

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from sqlalchemy import select

from bot.adapters.listening import listening
from bot.adapters.platform import Platform
from bot.chat.dispatch import Dispatcher
from bot.storage.database import Database, StorageError
from bot.workers import LaneName

log = logging.getLogger(__name__)

_DATABASE_SECONDS = 2
_STARTING_SECONDS = 120
_SECONDS_A_SHARD = 6  # Discord lets one connect every five


class Serving:
    """Whether a load balancer should send here, and the next replica may start.

    The database plays no part, since rolls go on without it and all replicas share it.
    """

    def __init__(
        self,
        platforms: Sequence[Platform],
        shards: int,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._platforms = platforms
        self._clock = clock
        # A platform that is down from the start must not silence the other for good.
        self._waiting_until = clock() + _STARTING_SECONDS + shards * _SECONDS_A_SHARD
        self._started = False

    def check(self) -> bool:
        connected = [platform.ready for platform in self._platforms]
        if all(connected) or self._clock() > self._waiting_until:
            self._started = True
        return self._started and any(connected)


def _metrics(dispatcher: Dispatcher, platforms: Sequence[Platform]) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    replies = Counter(
        "oddsbot_replies",
        "Commands and presses",
        ["platform", "command", "outcome"],
        registry=registry,
    )
    seconds = Histogram(
        "oddsbot_reply_seconds", "Time to work out a reply", ["command"], registry=registry
    )
    waiting = Gauge("oddsbot_jobs_waiting", "Jobs queued for a worker", ["lane"], registry=registry)
    connected = Gauge(
        "oddsbot_platform_up", "1 while a platform is connected", ["platform"], registry=registry
    )
    for name in LaneName:
        lane = dispatcher.services.workers.lane(name)
        waiting.labels(name).set_function(partial(getattr, lane, "waiting"))
    for platform in platforms:
        connected.labels(platform.name.lower()).set_function(partial(getattr, platform, "ready"))

    def observe(platform: str, command: str, ok: bool, taken: float) -> None:
        replies.labels(platform, command, "answered" if ok else "refused").inc()
        seconds.labels(command).observe(taken)

    dispatcher.observe = observe
    return registry


async def _answers(database: Database) -> bool:
    try:
        async with asyncio.timeout(_DATABASE_SECONDS):
            await database.read(lambda connection: connection.scalar(select(1)))
    except (StorageError, TimeoutError):
        return False
    return True


@asynccontextmanager
async def watching(
    dispatcher: Dispatcher, platforms: Sequence[Platform], stopping: asyncio.Event
) -> AsyncIterator[None]:
    settings = dispatcher.services.settings
    if not settings.monitor_port:
        yield
        return
    registry = _metrics(dispatcher, platforms)
    shards = len(settings.shards) if settings.shards else settings.shard_count or 1
    serving = Serving(platforms, shards)

    async def healthy(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def ready(_: web.Request) -> web.Response:
        parts = {platform.name.lower(): platform.ready for platform in platforms}
        # One platform's outage must not take the other's webhook out of the load balancer.
        connected = any(parts.values()) and not stopping.is_set()
        parts["database"] = await _answers(dispatcher.services.database)
        return web.json_response(parts, status=200 if connected and parts["database"] else 503)

    async def takes_traffic(_: web.Request) -> web.Response:
        parts = {platform.name.lower(): platform.ready for platform in platforms}
        status = 200 if serving.check() and not stopping.is_set() else 503
        return web.json_response(parts, status=status)

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(
            body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )

    routes = [
        web.get("/healthz", healthy),
        web.get("/readyz", ready),
        web.get("/servingz", takes_traffic),
        web.get("/metrics", metrics),
    ]
    async with listening(
        routes, settings.monitor_host, settings.monitor_port, "ODDSBOT_MONITOR_PORT"
    ):
        log.info("Health and metrics on %s:%d", settings.monitor_host, settings.monitor_port)
        yield
