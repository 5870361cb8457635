import asyncio
from dataclasses import replace

import pytest

from bot.chat.request import Upload


@pytest.fixture
def database_url(either_database):
    return either_database


def order(reply):
    return [each["name"] for each in reply.data["order"]]


async def test_everything_follows_a_group_to_its_new_id(bot):
    for message in ("/session start", "/macro chat save axe d12", "/init join 3"):
        await bot.say(message, chat="old")
    roll = await bot.say("/roll axe", chat="old")
    await bot.dispatcher.move_chat("terminal:old", "terminal:table")
    assert (await bot.press(roll, "Again")).ok
    assert (await bot.say("/roll axe")).ok
    assert "3 rolls" in await bot.text("/session")
    assert order(await bot.say("/init")) == ["Ana"]


async def test_a_stalled_change_does_not_hold_up_the_chat(bot):
    never = Upload("macros.txt", 1, asyncio.Event().wait)
    stalled = asyncio.create_task(
        bot.dispatcher.message(
            replace(bot.request(command="macro", text="import"), uploads=(never,))
        )
    )
    await asyncio.sleep(0.5)
    assert (await bot.say("/roll", user="Bob")).ok
    assert not stalled.done()
    stalled.cancel()
