import asyncio

import pytest
from sqlalchemy import Text, cast, func, select, update

from bot.storage import schema
from tests.bot.harness import DAY, text

LABEL = "".join(chr(0x4E00 + number * 7919 % 20_000) for number in range(900))
TWENTY_MEGABYTES = 20 * 10**6


@pytest.fixture
def database_url(either_database):
    return either_database


async def stored_characters(bot):
    def count(connection):
        columns = [*schema.rolls.c, *schema.button_states.c]
        lengths = (func.sum(func.length(cast(column, Text))) for column in columns)
        return sum(connection.scalar(select(length)) or 0 for length in lengths)

    return await bot.services.database.read(count)


async def set_everywhere(bot, table, **values):
    await bot.services.database.write(lambda c: c.execute(update(table).values(**values)))


async def used(bot):
    rows = await bot.services.database.read(lambda c: c.execute(select(schema.allowances)).all())
    return {owner.removeprefix("terminal:"): size for owner, size in rows}


async def history(bot):
    return (await bot.say("/history 50")).data["rolls"]


@pytest.mark.parametrize("command", ["roll", "secret"])
@pytest.mark.parametrize(
    "dice", [f"50#d20 # {LABEL}", ";".join(["m"] * 50)], ids=["repeats", "macro"]
)
async def test_a_label_is_stored_once(bot, command, dice):
    await bot.say("/language en")
    await bot.say(f"/macro save m d20 # {LABEL}")
    reply = await bot.say(f"/{command} {dice}")
    rolled = reply.data["rolls"]
    if command == "secret":
        assert (await bot.press(reply, "Peek")).data == reply.data
        await bot.press(reply, "Reveal")
    assert await stored_characters(bot) < 20_000
    assert [(roll["total"], roll["label"]) for roll in await history(bot)] == [
        (roll["total"], LABEL) for roll in rolled
    ]
    if command == "roll":
        assert (await bot.press(reply, "Again")).data["label"] == LABEL


async def test_repeats_count_one_by_one_everywhere(bot):
    await bot.say("/session start")
    first = await bot.say("/roll 5#d1000 >= 500 hit; d1000 damage")
    second = await bot.say("/roll 4#d1000")
    totals = [roll["total"] for roll in first.data["rolls"] + second.data["rolls"]]
    assert [roll["total"] for roll in (await bot.say("/history 7")).data["rolls"]] == totals[-7:]
    assert "10 rolls so far" in await bot.text("/session")
    assert (await bot.say("/luck")).data["players"][0]["rolls"] == 10
    _, *rows = (await bot.say("/session export")).files[0].content.decode().splitlines()
    assert [int(row.split(",")[4]) for row in rows] == totals
    assert [row.split(",")[5] for row in rows[:5]] == [
        '"success"' if total >= 500 else '"failure"' for total in totals[:5]
    ]


async def test_a_full_session_rolls_says_so_and_keeps_what_it_has(bot):
    await bot.say("/session start")
    await set_everywhere(bot, schema.sessions, roll_count=19_995)
    replies = await asyncio.gather(*(bot.say("/roll", user=f"P{number}") for number in range(12)))
    refused = [reply for reply in replies if "at most 20,000 rolls" in text(reply)]
    assert len(refused) == 7
    assert all(reply.ok and reply.data["rolls"] for reply in refused)
    assert len(await history(bot)) == len(await used(bot)) == 5

    secret = await bot.say("/secret")
    for reply in (
        await bot.press(refused[0], "Again"),
        await bot.press(secret, "Reveal"),
        await bot.say("/init join d20"),
    ):
        assert "not recorded: a session holds at most 20,000" in text(reply)
    await bot.say("/session end")
    await bot.say("/session start")
    assert "not recorded" not in await bot.text("/roll")


async def test_a_person_past_their_allowance_rolls_and_is_told(bot):
    await bot.say("/session start")
    await bot.say("/roll d1")
    one_roll = (await used(bot))["Ana"]
    await set_everywhere(bot, schema.allowances, used=TWENTY_MEGABYTES - one_roll)
    assert "not recorded" not in await bot.text("/roll d1")
    past = await bot.say("/roll d1")
    assert past.ok
    assert past.buttons
    assert "not recorded: I keep at most 20 MB" in text(past)
    assert "not recorded" not in await bot.text("/roll d1", user="Bob")
    assert [roll["name"] for roll in await history(bot)] == ["Ana", "Ana", "Bob"]
    assert "3 rolls so far" in await bot.text("/session")


async def test_large_button_state_needs_room_too(bot):
    await bot.say("/language en")
    await bot.say("/roll")
    await set_everywhere(bot, schema.allowances, used=TWENTY_MEGABYTES)
    before = await stored_characters(bot)
    roll = await bot.say(f"/roll d20 # {LABEL}")
    assert (roll.ok, roll.buttons) == (True, [])
    assert "at most 20 MB" in await bot.refusal(f"/secret d20 # {LABEL}")
    assert await stored_characters(bot) == before
    assert (await bot.say("/secret d20")).buttons


async def test_what_expires_or_is_forgotten_makes_room(bot, monkeypatch):
    monkeypatch.setattr("bot.storage.upkeep.PURGED_AT_ONCE", 2)
    await bot.say("/session start", chat="game")
    for user in ("Ana", "Bob", "Bob", "Bob"):
        await bot.say("/roll 3#d6", user=user, chat="game")
    for_good = await used(bot)
    for user in ("Ana", "Bob", "Cy"):
        await bot.say(f"/roll 2#d6 # {LABEL}", user=user)
    assert (await used(bot))["Cy"] > 2 * len(LABEL.encode())

    bot.time += 30 * DAY
    await bot.dispatcher.tidy()
    assert await used(bot) == for_good
    await bot.press(await bot.say("/forget", user="Bob"), "Delete", user="Bob")
    assert await used(bot) == {"Ana": for_good["Ana"]}
    assert "3 rolls so far" in await bot.text("/session", chat="game")
