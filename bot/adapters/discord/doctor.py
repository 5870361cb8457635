"""Discord's part of `oddsbot doctor`. It logs in, but opens no gateway."""

from __future__ import annotations

import asyncio

import aiohttp
import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import WRONG_TOKEN
from bot.adapters.findings import EXAMINING_SECONDS, Finding, Health, unreachable
from bot.connections import Connector
from bot.settings import Settings


async def examine(token: str, settings: Settings) -> list[Finding]:
    internals.point_at(settings.discord_api_url)
    internals.silence_needless_warnings()
    try:
        async with discord.Client(
            intents=discord.Intents.none(), connector=Connector(settings)
        ) as client:
            await asyncio.wait_for(client.login(token), EXAMINING_SECONDS)
    except discord.LoginFailure:
        return [Finding(Health.BROKEN, WRONG_TOKEN)]
    except (discord.HTTPException, aiohttp.ClientError, OSError, ValueError) as error:
        return [Finding(Health.BROKEN, unreachable("Discord", "DISCORD_API_URL", error))]
    return [Finding(Health.GOOD, f"Discord accepts the token of {client.user}.")]
