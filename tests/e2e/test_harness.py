"""An internal error fails the test that meets it, whatever that test asserts."""

import sys

import pytest

from bot.chat.command import Command, Commands
from bot.chat.request import INLINE
from bot.locales.languages import LANGUAGES
from tests.standins.base import eventually
from tests.standins.discord import Discord
from tests.standins.in_process import connected
from tests.standins.process import chatting, run
from tests.standins.telegram import Telegram

BROKEN_ODDSBOT = (
    sys.executable,
    "-c",
    "import bot.chat.routing, bot.cli; bot.chat.routing.answer = lambda *_: 1 / 0; bot.cli.main()",
)


async def crash(request, services):
    raise ZeroDivisionError


BROKEN_COMMANDS = Commands(Command(name, "Crashes", crash) for name in ("roll", INLINE))


def failing_the_test():
    return pytest.raises(AssertionError, match="internal error")


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
@pytest.mark.parametrize("kind", [Discord, Telegram])
async def test_in_an_answer_in_any_language(tmp_path, kind, language):
    locale = next(iter(language.discord_locales), "en-US")
    with failing_the_test():
        async with kind() as platform, connected(tmp_path, platform, BROKEN_COMMANDS):
            await platform.say("/roll", language=locale)
            pytest.fail("the test went on")


async def test_in_the_answer_to_an_inline_query(tmp_path):
    with failing_the_test():
        async with Telegram() as telegram, connected(tmp_path, telegram, BROKEN_COMMANDS):
            await telegram.inline("d6")


async def test_in_a_message_that_nobody_waited_for(tmp_path):
    with failing_the_test():
        async with Telegram() as telegram, connected(tmp_path, telegram, BROKEN_COMMANDS):
            await telegram.deliver(message=telegram.compose("/roll"))
            await eventually(lambda: telegram.seen)


async def test_in_the_terminal(tmp_path):
    async with chatting(tmp_path, BROKEN_ODDSBOT) as terminal:
        with failing_the_test():
            await terminal.say("/roll")
    with failing_the_test():
        run(tmp_path, "ask", "--lang", "zh-hant", "roll", command=BROKEN_ODDSBOT)
