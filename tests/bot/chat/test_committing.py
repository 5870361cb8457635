"""A roll is answered first and claimed as it is stored, and none of the promises is the weaker."""

import asyncio

import pytest
from sqlalchemy import event

from bot.server import warm_up
from tests.bot.harness import Bot, cause, text


@pytest.fixture
def database_url(either_database):
    return either_database


@pytest.fixture
def other(database_url, workers):
    """Another replica, or the same one after a restart."""
    running = Bot(database_url, workers)
    yield running
    running.services.database.close()


async def trips_for(bot, message):
    trips = []
    event.listen(bot.services.database.engine, "begin", trips.append)
    assert (await bot.say(message)).buttons
    return len(trips)


async def totals_in_history(bot):
    return [roll["total"] for roll in (await bot.say("/history 50")).data["rolls"]]


@pytest.mark.parametrize("before", ["/help", "/session start", "/language zh"])
async def test_an_everyday_roll_makes_one_trip(bot, before):
    await bot.say(before)
    assert await trips_for(bot, "/roll 1d20+5 # stealth") == 1


async def test_so_does_the_first_after_a_restart(bot, other, monkeypatch):
    monkeypatch.setattr(warm_up, "_tune_interpreter", lambda: None)
    await bot.say("/language zh")
    await warm_up.warm_up(other.services)
    assert await trips_for(other, "/roll") == 1


@pytest.mark.parametrize("dice", ["d1000000", "typo", "d6 " * 400], ids=["roll", "mistake", "long"])
async def test_a_message_that_reaches_two_replicas_is_answered_once(bot, other, dice):
    await asyncio.gather(bot.say("/help"), other.say("/help"))
    requests = [bot.request(command="roll", text=dice, user=f"P{n}") for n in range(10)]
    deliveries = [replica.dispatcher.message(one) for one in requests for replica in (bot, other)]
    replies = [reply for reply in await asyncio.gather(*deliveries) if reply]
    assert len(replies) == 10
    shown = [reply.data["rolls"][0]["total"] for reply in replies if reply.ok]
    assert sorted(await totals_in_history(bot)) == sorted(shown)


async def test_a_roll_that_is_delivered_again_after_a_restart_is_dropped(bot, other):
    request = bot.request(command="roll")
    roll = await bot.dispatcher.message(request)
    assert await other.dispatcher.message(request) is None
    assert await totals_in_history(other) == [roll.data["rolls"][0]["total"]]


async def test_a_language_chosen_on_another_replica_is_honoured_at_once(bot, other):
    shown = []
    for choice, word in (("en", "rolls"), ("zh", "掷"), ("zh-hant", "擲"), ("auto", "rolls")):
        await other.say(f"/language {choice}")
        roll = await bot.say("/roll d1000000")
        assert word in text(roll)
        shown.append(roll.data["rolls"][0]["total"])
    assert await totals_in_history(bot) == shown
    await other.say("/language zh")
    assert cause(await bot.say("/roll typo")) == cause(await other.say("/roll typo"))


async def test_a_roll_does_not_overtake_a_change_sent_just_before_it(bot):
    await bot.say("/help")
    _, roll = await asyncio.gather(bot.say("/macro save axe 1d1+41"), bot.say("/roll axe"))
    assert roll.data["rolls"][0]["total"] == 42
    await asyncio.gather(bot.say("/session start"), bot.say("/roll"))
    assert "1 roll so far" in await bot.text("/session")


async def test_one_users_rolls_are_stored_in_order(bot):
    await bot.say("/help")
    await asyncio.gather(*(bot.say(f"/roll 1d1+{number}") for number in range(40)))
    assert await totals_in_history(bot) == list(range(1, 41))
