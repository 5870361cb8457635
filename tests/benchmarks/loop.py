"""Search for the message of each command that holds the event loop longest.

A hold is the processor time of one callback on the loop, so that other work on the machine does not
count. It covers the answer, its layout for both platforms, completion, and a press of each button.
"""

import asyncio
import gc
import os
import tempfile
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from hypothesis import HealthCheck, Phase, example, given, settings, target

from bot.adapters.discord import markup as discord_markup
from bot.adapters.discord.menu import Menu
from bot.adapters.telegram import markup as telegram_markup
from bot.chat.request import INLINE, Chat
from bot.features.registry import COMMANDS
from bot.server.warm_up import warm_up
from bot.workers import Workers
from tests import costly
from tests.benchmarks.measure import duration, header, row
from tests.bot.harness import Bot

LIMIT_SECONDS = 0.020
EXAMPLES = int(os.environ.get("EXAMPLES", "150"))
DISCORD_MENU = Menu(COMMANDS)
_JOB_SECONDS = 1.5  # what goes on in a worker is not measured here, so it is not waited for long


@contextmanager
def timing_callbacks():
    """Yields a list that gains the time of every callback that any loop runs."""
    holds, run = [], asyncio.Handle._run

    def timed(handle):
        started = time.thread_time()
        run(handle)
        holds.append(time.thread_time() - started)

    asyncio.Handle._run = timed
    try:
        yield holds
    finally:
        asyncio.Handle._run = run


async def lay_out(reply):
    """In callbacks of their own, since a reply goes to one platform."""
    if reply and reply.blocks:
        discord_markup.message(reply, DISCORD_MENU)
        await asyncio.sleep(0)
        telegram_markup.render(reply, "Odds_Bot")
        await asyncio.sleep(0)


async def use(bot, name, text):
    request = bot.request(command=name, text=text)
    if name == INLINE:
        request = replace(request, chat=Chat(f"telegram:{INLINE}", "sent"))
    await bot.dispatcher.complete(request)
    reply = await bot.dispatcher.message(request)
    await lay_out(reply)
    buttons = list(chain.from_iterable(reply.buttons)) if reply else []
    for button in buttons[-4:]:
        if button.action != "delete":  # which would empty the chat
            press = replace(bot.request(text=button.action), chat=request.chat)
            await lay_out(await bot.dispatcher.press(press))


def slowest(runner, bot, holds, name):
    found = {}

    def hold_of(text):
        holds.clear()
        runner.run(use(bot, name, text))
        return max(holds)

    def search(text):
        found[text] = hold_of(text)
        target(found[text])

    search = given(costly.texts_for(name))(search)
    for text in costly.KNOWN.get(name, ()):
        search = example(text)(search)
    settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate, Phase.target],
    )(search)()

    # A hold that does not come back was the first use of something, or the machine's doing.
    suspects = sorted(found, key=found.get)[-5:]
    confirmed = {text: min(found[text], hold_of(f"{text} "), hold_of(text)) for text in suspects}
    worst = max(confirmed, key=confirmed.get)
    return worst, confirmed[worst], len(found)


def run():
    header("Command", "Messages tried", "Longest hold", "Its message begins", "At most")
    held, workers = [], Workers(2)
    wanted = os.environ.get("COMMANDS", "").split() or [command.name for command in COMMANDS]
    with tempfile.TemporaryDirectory() as folder, asyncio.Runner() as runner:
        bot = Bot(f"sqlite:///{folder}/loop.db", workers)
        workers.quick.seconds = workers.long.seconds = 60
        runner.run(warm_up(bot.services))
        runner.run(costly.fill_chat(bot))
        workers.quick.seconds = workers.long.seconds = _JOB_SECONDS
        gc.disable()  # or Hypothesis's own objects would be charged to whatever is running
        with timing_callbacks() as holds:
            for name in wanted:
                text, hold, tried = slowest(runner, bot, holds, name)
                cells = tried, duration(hold), f"`{text[:40]}`", duration(LIMIT_SECONDS)
                held.append(row(hold <= LIMIT_SECONDS, f"`/{name}`", *cells))
                gc.collect()
        gc.enable()
        bot.services.database.close()
    workers.close()
    return all(held)
