"""A platform's adapter in the test's own process, for tests that have to replace a part of it."""

import asyncio
from contextlib import asynccontextmanager

from bot.adapters.discord.client import DiscordPlatform
from bot.adapters.telegram.client import TelegramPlatform
from bot.chat.dispatch import Dispatcher
from bot.features.registry import COMMANDS
from bot.services import Services
from bot.settings import Settings
from tests.standins import discord, telegram
from tests.standins.base import PATIENCE
from tests.standins.process import NOWHERE


@asynccontextmanager
async def connected(folder, standin, commands=COMMANDS, **parts):
    """Yields once the bot listens to the stand-in. `parts` go to the platform's constructor."""
    addresses = {"DISCORD_API_URL": NOWHERE, "TELEGRAM_API_URL": NOWHERE} | standin.environment
    settings = Settings(
        _env_file=None,
        database_url=f"sqlite:///{folder}/oddsbot.db",
        feed_url=NOWHERE,
        TELEGRAM_WEBHOOK_URL=None,
        **addresses,
    )
    services = Services.open(settings)
    dispatcher = Dispatcher(services, commands, throttled=False)
    if standin.name == "discord":
        platform = DiscordPlatform(discord.TOKEN, settings, dispatcher, **parts)
    else:
        platform = TelegramPlatform(telegram.TOKEN, settings, dispatcher, **parts)
    stopping = asyncio.Event()
    running = asyncio.create_task(platform.run(stopping))
    try:
        await asyncio.wait_for(standin.listening.wait(), PATIENCE)
        yield
    finally:
        stopping.set()
        await running
        services.close()
