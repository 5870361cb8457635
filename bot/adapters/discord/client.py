"""The connection to Discord."""

from __future__ import annotations

import asyncio
import logging
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.adapters.discord import interactions, menu
from bot.adapters.platform import EXAMINING_SECONDS, Finding, Health, Hopeless, InHand, until
from bot.chat.dispatch import Dispatcher
from bot.settings import Settings

log = logging.getLogger(__name__)

WRONG_TOKEN = "Discord rejected DISCORD_TOKEN. Copy a new one from the Developer Portal's Bot page."


def point_at(api_url: str | None) -> None:
    """Send everything, the gateway's fallback too, somewhere other than the real Discord."""
    if api_url:
        Route.BASE = api_url
        root = URL(api_url).origin()
        DiscordWebSocket.DEFAULT_GATEWAY = root.with_scheme(root.scheme.replace("http", "ws")) / ""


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
            max_messages=None,
            guild_ready_timeout=0,
            **sharding,
        )
        self._platform = platform
        self._connected: set[int] = set()
        self.accepting = True

    async def setup_hook(self) -> None:
        if 0 in (self._platform.settings.shards or [0]):  # one process of many is enough
            await menu.sync(self, self._platform.dispatcher.commands)
        link = f"https://discord.com/oauth2/authorize?client_id={self.application_id}"
        log.info("Discord: add to a server: %s&scope=bot+applications.commands&permissions=0", link)
        log.info(
            "Discord: add to your account: %s&scope=applications.commands&integration_type=1", link
        )

    async def on_shard_connect(self, shard: int) -> None:
        self._connected.add(shard)
        self._platform.ready = len(self._connected) == len(
            self.shard_ids or range(self.shard_count or 1)
        )

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self._connected.discard(shard)
        self._platform.ready = False

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if self.accepting:
            self._platform.in_hand.start(
                interactions.answer(interaction, self._platform.dispatcher)
            )


class DiscordPlatform:
    name = "Discord"

    def __init__(self, token: str, settings: Settings, dispatcher: Dispatcher) -> None:
        self._token, self.settings, self.dispatcher = token, settings, dispatcher
        self.in_hand = InHand()
        self.ready = False
        logging.getLogger("discord.state").setLevel(logging.ERROR)  # it misses the server cache
        point_at(settings.discord_api_url)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False

    async def run(self, stopping: asyncio.Event) -> None:
        async with _Client(self) as client:
            connection = asyncio.create_task(client.start(self._token))
            try:
                await until(stopping, connection)
            except discord.LoginFailure:
                raise Hopeless(WRONG_TOKEN) from None
            except discord.ConnectionClosed as error:
                if error.code == 4004:
                    raise Hopeless(WRONG_TOKEN) from None
                raise
            finally:
                self.ready = client.accepting = False
                await self.in_hand.finish()
                connection.cancel()


async def examine(token: str, settings: Settings) -> list[Finding]:
    point_at(settings.discord_api_url)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await asyncio.wait_for(client.login(token), EXAMINING_SECONDS)
    except discord.LoginFailure:
        return [Finding(Health.BROKEN, WRONG_TOKEN)]
    except (discord.HTTPException, aiohttp.ClientError, OSError, ValueError):
        return [
            Finding(
                Health.BROKEN, "Discord cannot be reached. Check the network and DISCORD_API_URL."
            )
        ]
    return [Finding(Health.GOOD, f"Discord accepts the token of {client.user}.")]
