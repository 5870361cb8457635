"""Run every platform that has a token, each on its own."""

from __future__ import annotations

import asyncio
import gc
import logging
import signal
import sys
import time
from contextlib import closing, suppress

from bot import charts
from bot.adapters.platform import Hopeless, Platform
from bot.chat.dispatch import Dispatcher
from bot.chat.translator import Translator
from bot.features.registry import COMMANDS
from bot.locales.languages import LANGUAGES
from bot.server import monitor
from bot.services import Services
from bot.settings import Settings, env_file_in_use
from bot.storage.database import StorageError
from bot.storage.engine import describe
from bot.workers import Unfinished
from core.mistakes import Mistake
from core.promotion.chances import chance
from core.promotion.query import plan
from grammar.dice.parser import parse_dice
from grammar.promotion.parser import parse_promotion
from grammar.vocabulary.scripts import written_in

log = logging.getLogger(__name__)

NO_TOKEN = """\
There is no token yet. Put one or both in the environment, or in a file named .env here:

  TELEGRAM_TOKEN=...   Send /newbot to @BotFather on Telegram.
  DISCORD_TOKEN=...    Create an application at https://discord.com/developers/applications,
                       open its Bot page and press Reset Token.

To try the bot with no account, run: oddsbot chat"""

_THREAD_TURN_SECONDS = 0.0001  # the default lets a busy thread stall the loop for 5 ms at each call
_TIDY_SECONDS = 600
_LONGEST_PAUSE = 300  # Discord resets a token that connects 1,000 times in a day


def _platforms(settings: Settings, dispatcher: Dispatcher) -> list[Platform]:
    platforms: list[Platform] = []
    if settings.discord_token:
        from bot.adapters.discord.client import DiscordPlatform

        platforms.append(
            DiscordPlatform(settings.discord_token.get_secret_value(), settings, dispatcher)
        )
    if settings.telegram_token:
        from bot.adapters.telegram.client import TelegramPlatform

        platforms.append(
            TelegramPlatform(settings.telegram_token.get_secret_value(), settings, dispatcher)
        )
    return platforms


async def serve(settings: Settings) -> bool:
    """True if it was asked to stop, and false if no platform could go on."""
    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    with closing(Services.open(settings)) as services:

        def stop() -> None:
            log.info("Stopping, after the replies in hand")
            stopping.set()
            services.workers.long.stop_queueing()

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        log.info("Settings file: %s", env_file_in_use())
        log.info("Database: %s", describe(settings.database_url))
        dispatcher = Dispatcher(services, COMMANDS, throttled=settings.rate_limits)
        platforms = _platforms(settings, dispatcher)
        try:
            async with monitor.watching(dispatcher, platforms, stopping):
                await _warm_up(services)
                tidying = asyncio.create_task(_keep_tidy(dispatcher))
                await asyncio.gather(*(_supervise(platform, stopping) for platform in platforms))
                tidying.cancel()
        except Hopeless as error:
            log.error("%s", error)
    return stopping.is_set()


async def _warm_up(services: Services) -> None:
    """Do the slow first things before anyone is waiting."""
    drawing = asyncio.create_task(services.workers.quick.run("", charts.warm_up))
    with suppress(StorageError):  # already logged, and rolls work without it
        await services.database.write(lambda _: None)
    examples = [
        example.text
        for language in LANGUAGES  # which also loads each catalogue
        for command in COMMANDS
        for example in command.examples_in(Translator(language))
    ]
    for example in dict.fromkeys(examples):  # lexers compile and converters load on first use
        written_in(example)
        with suppress(Mistake):
            parse_promotion(example)
        with suppress(Mistake):
            parse_dice(example)
    chance(plan(parse_promotion("5of7"), ()).event)
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    gc.set_threshold(20_000)  # a reply makes hundreds of objects, and nearly all die with it
    gc.freeze()  # or each full collection would go through every imported object again
    with suppress(Unfinished):
        for language, font in (await drawing).items():
            if not font:
                log.warning("No font can write %s, so its charts are in English", language.name)


async def _keep_tidy(dispatcher: Dispatcher) -> None:
    while True:
        await dispatcher.tidy()
        await asyncio.sleep(_TIDY_SECONDS)


async def _supervise(platform: Platform, stopping: asyncio.Event) -> None:
    pause = 1
    while not stopping.is_set():
        started = time.monotonic()
        try:
            await platform.run(stopping)
        except Hopeless as error:
            log.error("%s", error)
            return
        except Exception as error:
            log.error(
                "%s failed (%s: %.200s). Trying again.", platform.name, type(error).__name__, error
            )
        pause = 1 if time.monotonic() - started > _LONGEST_PAUSE else min(2 * pause, _LONGEST_PAUSE)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), pause)
