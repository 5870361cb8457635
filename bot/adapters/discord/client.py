"""The connection to Discord."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

import discord

from bot.adapters.discord import interactions, internals, menu
from bot.adapters.platform import FatalPlatformError, PendingTasks, wait_for_stop_or_end
from bot.chat.dispatch import Dispatcher
from bot.connections import Connector
from bot.settings import Settings

log = logging.getLogger(__name__)

WRONG_TOKEN = "Discord rejected DISCORD_TOKEN. Copy a new one from the Developer Portal's Bot page."

_AUTHENTICATION_FAILED = 4004  # a close code of the gateway


class _Client(discord.AutoShardedClient):
    def __init__(self, platform: DiscordPlatform) -> None:
        settings = platform.settings
        sharding: dict[str, Any] = {
            "shard_count": settings.shard_count,
            "shard_ids": settings.shards,
        }
        super().__init__(
            intents=discord.Intents.none(),  # interactions need none, and nothing is cached
            allowed_mentions=discord.AllowedMentions.none(),
            connector=Connector(settings),
            max_messages=None,
            guild_ready_timeout=0,
            **sharding,
        )
        self._platform = platform
        self._connected_shards: set[int] = set()
        self.accepting = True

    async def setup_hook(self) -> None:
        shards = self._platform.settings.shards
        if shards is None or 0 in shards:  # one process of many is enough
            await menu.sync(self, self._platform.dispatcher.commands)
        link = f"https://discord.com/oauth2/authorize?client_id={self.application_id}"
        log.info("Discord: add to a server: %s&scope=bot+applications.commands&permissions=0", link)
        log.info(
            "Discord: add to your account: %s&scope=applications.commands&integration_type=1", link
        )

    async def on_shard_connect(self, shard: int) -> None:
        self._connected_shards.add(shard)
        own_shards = self.shard_ids or range(self.shard_count or 1)
        self._platform.ready = len(self._connected_shards) == len(own_shards)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected_shards.discard(shard)
        self._platform.ready = False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self.accepting:
            answering = interactions.answer(interaction, self._platform.dispatcher)
            self._platform.pending.start(answering)


class DiscordPlatform:
    name = "Discord"

    def __init__(self, token: str, settings: Settings, dispatcher: Dispatcher) -> None:
        self._token = token
        self.settings = settings
        self.dispatcher = dispatcher
        self.pending = PendingTasks()
        self.ready = False
        internals.point_at(settings.discord_api_url)
        internals.silence_needless_warnings()

    async def run(self, stopping: asyncio.Event) -> None:
        async with _Client(self) as client:
            connection = asyncio.create_task(client.start(self._token))
            try:
                await wait_for_stop_or_end(stopping, connection)
            except discord.LoginFailure:
                raise FatalPlatformError(WRONG_TOKEN) from None
            except discord.ConnectionClosed as error:
                if error.code == _AUTHENTICATION_FAILED:
                    raise FatalPlatformError(WRONG_TOKEN) from None
                raise
            finally:
                self.ready = False
                client.accepting = False
                await self.pending.finish()
                connection.cancel()
