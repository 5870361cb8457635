"""Discord's part of `oddsbot doctor`. It logs in, but opens no gateway."""

from __future__ import annotations

import asyncio

import aiohttp
import discord

from bot.adapters.discord import internals
from bot.adapters.discord.client import WRONG_TOKEN
from bot.adapters.findings import EXAMINING_SECONDS, Finding, Health
from bot.settings import Settings

_UNREACHABLE = "Discord cannot be reached. Check the network and DISCORD_API_URL."


async def examine(token: str, settings: Settings) -> list[Finding]:
    internals.point_at(settings.discord_api_url)
    internals.silence_needless_warnings()
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await asyncio.wait_for(client.login(token), EXAMINING_SECONDS)
    except discord.LoginFailure:
        return [Finding(Health.BROKEN, WRONG_TOKEN)]
    except (discord.HTTPException, aiohttp.ClientError, OSError, ValueError):
        return [Finding(Health.BROKEN, _UNREACHABLE)]
    return [Finding(Health.GOOD, f"Discord accepts the token of {client.user}.")]
