"""The connection to Telegram."""

from __future__ import annotations

import asyncio
import logging
from contextlib import suppress
from functools import partial

from telegram import Bot, BotCommand
from telegram.error import Conflict, InvalidToken, NetworkError, RetryAfter, TelegramError

from bot.adapters.platform import EXAMINING_SECONDS, Finding, Health, Hopeless, InHand, until
from bot.adapters.telegram import webhook
from bot.adapters.telegram.outbox import Outbox, deliver, seconds_to_wait
from bot.adapters.telegram.transport import Transport
from bot.adapters.telegram.updates import WANTED, Updates
from bot.chat.dispatch import Dispatcher
from bot.chat.translator import Translator
from bot.locales.languages import ENGLISH, LANGUAGES, Language
from bot.settings import Settings

log = logging.getLogger(__name__)

WRONG_TOKEN = "Telegram rejected TELEGRAM_TOKEN. Ask @BotFather for it again with /token."

_POLL_SECONDS = 25


def make_bot(token: str, settings: Settings) -> Bot:
    root = settings.telegram_api_url
    return Bot(token, f"{root}/bot", f"{root}/file/bot", Transport(), Transport())


class TelegramPlatform:
    name = "Telegram"

    def __init__(self, token: str, settings: Settings, dispatcher: Dispatcher) -> None:
        self._token, self._settings, self._dispatcher = token, settings, dispatcher
        self._outbox = Outbox(settings.rate_limits)
        self._in_hand = InHand()
        self._offset = 0
        self.ready = False

    async def run(self, stopping: asyncio.Event) -> None:
        bot = make_bot(self._token, self._settings)
        listening = asyncio.create_task(self._listen(bot))
        try:
            await until(stopping, listening)
        except InvalidToken:
            raise Hopeless(WRONG_TOKEN) from None
        finally:
            listening.cancel()
            await asyncio.wait([listening])
            self.ready = False
            await self._in_hand.finish()
            if self._offset:
                with suppress(TelegramError):  # confirms the last updates
                    await bot.get_updates(self._offset, 1, 0, WANTED, read_timeout=2)
            await bot.shutdown()

    async def _listen(self, bot: Bot) -> None:
        await bot.initialize()
        for language in LANGUAGES:
            if language.telegram_code or language is ENGLISH:  # whose menu has no code
                await self._set_menu(bot, language)
        log.info("Telegram: chat with the bot: https://t.me/%s", bot.username)
        log.info("Telegram: add it to a group: https://t.me/%s?startgroup=hello", bot.username)
        updates = Updates(bot, self._outbox, self._dispatcher)
        if not self._settings.webhook_url:
            await self._poll(bot, updates)
            return
        async with webhook.receiving(
            bot, self._settings, lambda each: self._in_hand.start(updates.handle(each))
        ):
            self.ready = True
            await asyncio.Event().wait()

    async def _set_menu(self, bot: Bot, language: Language) -> None:
        t = Translator(language)
        menu = [
            BotCommand(
                command.name,
                t(command.summary),
                api_kwargs={"is_ephemeral": True} if command.secret else None,
            )
            for command in self._dispatcher.commands.listed_on("telegram")
        ]
        await deliver(partial(bot.set_my_commands, menu, language_code=language.telegram_code))

    async def _poll(self, bot: Bot, updates: Updates) -> None:
        await bot.delete_webhook()
        self.ready, pause = True, 0.25
        while True:
            try:
                news = await bot.get_updates(self._offset, None, _POLL_SECONDS, WANTED)
            except RetryAfter as error:
                await asyncio.sleep(seconds_to_wait(error))
                continue
            except (Conflict, NetworkError) as error:
                if self.ready and isinstance(error, Conflict):
                    log.error(
                        "Telegram: another process is polling with this token. Stop one of them."
                    )
                elif self.ready:
                    log.warning(
                        "Telegram cannot be reached (%s). Trying again.", error.message[:80]
                    )
                self.ready, pause = False, min(2 * pause, 15)
                await asyncio.sleep(pause)
                continue
            self.ready, pause = True, 0.25
            # Not the highest id ever seen: after a week of silence ids start again at random.
            self._offset = news[-1].update_id + 1 if news else 0
            for update in news:
                self._in_hand.start(updates.handle(update))


async def examine(token: str, settings: Settings) -> list[Finding]:
    bot = make_bot(token, settings)
    try:
        await asyncio.wait_for(bot.initialize(), EXAMINING_SECONDS)
    except InvalidToken:
        return [Finding(Health.BROKEN, WRONG_TOKEN)]
    except (TelegramError, TimeoutError):
        return [
            Finding(
                Health.BROKEN, "Telegram cannot be reached. Check the network and TELEGRAM_API_URL."
            )
        ]
    finally:
        await bot.shutdown()
    found = [Finding(Health.GOOD, f"Telegram accepts the token of @{bot.username}.")]
    if bot.bot.can_read_all_group_messages:
        found.append(
            Finding(
                Health.GOOD,
                "Telegram's privacy mode is off, so Chinese command names work in groups.",
            )
        )
    else:
        mend = "Send /setprivacy to @BotFather, choose Disable, and add the bot to the group again."
        found.append(
            Finding(
                Health.DOUBTFUL,
                f"Telegram's privacy mode is on, so Chinese command names do not work in groups. {mend}",
            )
        )
    if not bot.bot.supports_inline_queries:
        found.append(
            Finding(
                Health.DOUBTFUL,
                "Inline mode is off. Send /setinline and /setinlinefeedback to @BotFather.",
            )
        )
    return found
