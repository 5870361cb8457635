import asyncio
import csv
import io
from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.chat.request import Upload
from bot.storage.schema import metadata
from tests.bot.harness import DAY, text


@pytest.fixture
def database_url(either_database):
    return either_database


def order(reply):
    return [each["name"] for each in reply.data["order"]]


async def test_macros_belong_to_their_owner_or_their_chat(bot):
    await bot.say("/macro save sword 1d1+7", user="Bob")
    assert not (await bot.say("/macro chat save sword 1d1", user="Bob")).ok
    await bot.say("/macro chat save sword 1d1")

    async def total(**who):
        reply = await bot.say("/roll sword", **who)
        return reply.ok and reply.data["rolls"][0]["total"]

    assert [await total(user="Bob"), await total(user="Bob", chat="other")] == [8, 8]
    assert [await total(user="Cy"), await total(user="Cy", topic="2")] == [1, False]
    assert not (await bot.say("/macro delete sword", user="Cy")).ok
    assert not (await bot.say("/macro save mine d6", user="Channel")).ok
    assert "used to be 1d1+7" in await bot.text("/macro save Sword 1d1+8", user="Bob")
    assert "/roll sword+2" in await bot.text("/roll swrod+2")
    assert "sword" in await bot.dispatcher.complete(bot.request(command="roll", text="sw"))


async def test_a_macro_saved_and_rolled_in_one_breath_is_there(bot):
    _, roll = await asyncio.gather(bot.say("/macro save axe 1d12"), bot.say("/roll axe"))
    assert roll.ok


async def test_a_cycle_made_by_changing_a_macro_is_refused(bot):
    await bot.say("/macro save one d6")
    await bot.say("/macro save two one+1")
    assert "two → one → two" in await bot.text("/macro save one two")
    assert (await bot.say("/roll two")).ok


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
async def test_macros_survive_export_and_import(bot, encoding):
    for each in (
        "长剑 1d20+7 # 命中 = 好",
        "combo 长剑; 2d6 = 7",
        "dex 3",
        "bow attack +5 dmg 1d8+dex",
    ):
        assert (await bot.say(f"/macro save {each}")).ok
    saved = (
        (await bot.say("/macro export")).files[0].content.decode("utf-8-sig").replace("\n", "\r\n")
    )
    await bot.say("/macro import", user="Bob", files=[("m.txt", saved.encode(encoding))])
    assert (await bot.say("/macro", user="Bob")).data == (await bot.say("/macro")).data


async def test_a_bad_or_oversized_import_changes_nothing(bot):
    assert "Line 2" in await bot.text("/macro import", files=[("m", b"good = d6\nbad = 2d6+\n")])
    assert not (await bot.say("/macro import", files=[("m", bytes(range(256)))])).ok
    full = "".join(f"roll_{n} = d6\n" for n in range(200)).encode()
    assert (await bot.say("/macro import", files=[("m", full)])).ok
    assert "limit is 200" in await bot.text("/macro save more d6")
    assert (await bot.say("/macro save roll_7 d8")).ok
    assert len((await bot.say("/macro list")).data["macros"]) == 200


async def test_a_secret_stays_out_of_everything_until_it_is_revealed(bot):
    before_session = await bot.say("/secret d1000000", user="Bob")
    await bot.say("/session start", user="Gm")
    secret = await bot.say("/secret d1000000 ambush", user="Bob")
    total = f"{secret.data['rolls'][0]['total']:,}"
    assert text(secret) == "🤫 Bob made a secret roll."
    assert not (await bot.press(before_session, "Peek", user="Gm")).secret
    assert (await bot.press(secret, "Peek", user="Gm")).secret
    for label, user in (("Peek", "Ana"), ("Peek", "Cy"), ("Reveal", "Gm")):
        refused = await bot.press(secret, label, user=user)
        assert (refused.ok, refused.secret, refused.data) == (False, None, {})
    assert (
        (await bot.say("/history")).data["rolls"] == (await bot.say("/luck")).data["players"] == []
    )
    assert b"ambush" not in (await bot.say("/session export")).files[0].content

    for _ in range(2):
        assert total in text(await bot.press(secret, "Reveal", user="Bob"))
    assert [each["label"] for each in (await bot.say("/history")).data["rolls"]] == ["ambush"]


async def test_initiative_keeps_its_place_as_fighters_come_and_go(bot):
    await bot.say("/init add Goblin archer 1d1+9 x2")
    await bot.say("/init join 10", user="Bob")
    fight = await bot.say("/init add Goblin archer 1d1+9")
    assert order(fight) == ["Goblin archer 1", "Goblin archer 2", "Goblin archer", "Bob"]
    presses = await asyncio.gather(*(bot.press(fight, "Next", user=user) for user in ("Bob", "Cy")))
    assert [each.ok for each in presses] == [True, False]
    assert (await bot.say("/init add Boss 17")).data["current"] == "Goblin archer 1"
    assert (await bot.say("/init remove goblin archer1")).data["current"] == "Goblin archer 2"
    turns = [(await bot.say(f"/init {move}")).data for move in ("next", "next", "next", "back")]
    assert [(each["round"], each["current"]) for each in turns] == [
        (1, "Goblin archer"),
        (1, "Bob"),
        (2, "Boss"),
        (1, "Bob"),
    ]
    assert (await bot.say("/init remove Bob")).data["round"] == 2
    assert not (await bot.say("/init end", user="Stranger")).ok
    assert not (await bot.say("/init add Ogre 1d20+")).ok
    assert (await bot.say("/init end")).ok
    await bot.say("/init join")
    assert not (await bot.press(fight, "Next")).ok


async def test_only_a_sessions_rolls_outlive_thirty_days(bot):
    await bot.say("/roll d6 # outside")
    await bot.say("/session start", user="Gm")
    assert not (await bot.say("/session start", user="Bob")).ok
    await bot.say('/roll -1d1 # =HYPERLINK("x")', user="@SUM(A1)")
    assert not (await bot.say("/session end", user="Bob")).ok
    assert (await bot.say("/session end")).ok
    bot.time += 30 * DAY
    assert len((await bot.say("/history")).data["rolls"]) == 1
    await bot.dispatcher.tidy()
    content = (await bot.say("/session export")).files[0].content.decode("utf-8-sig")
    _, row = csv.reader(io.StringIO(content))
    assert row[1:5] == ["'@SUM(A1)", "'-1d1", '\'=HYPERLINK("x")', "-1"]


async def test_luck_counts_low_as_lucky_where_low_wins(bot):
    rolls = [
        (await bot.say(each)).data["rolls"][0]["total"]
        for each in ("/roll d% <= 45", "/roll coc 45", "/roll 1d1")
    ]
    (player,) = (await bot.say("/luck")).data["players"]
    assert player["rolls"] == 2
    assert player["percentile"] == pytest.approx(100.5 - sum(rolls[:2]) / 2)


async def test_the_tray_builds_a_roll(bot):
    tray = await bot.say("/tray")
    assert not (await bot.press(tray, "Roll")).ok
    assert not (await bot.press(tray, "d6", user="Bob")).ok
    for label in ("d6", "d6", "+1", "+1", "-1", "Advantage"):
        shown = await bot.press(tray, label)  # all on the first picture, as quick taps are
    assert "2d20kh1+2d6+1\nAverage 21.8" in text(shown)
    assert "Ana rolls 2d20kh1+2d6+1" in text(
        await bot.press(await bot.press(shown, "Roll"), "Again")
    )
    assert "empty" in text(await bot.press(shown, "Clear"))


async def test_forget_leaves_no_trace_of_one_user_and_all_of_another(bot):
    async def everything():
        tables = metadata.sorted_tables
        return str(
            await bot.services.database.read(lambda c: [c.execute(select(t)).all() for t in tables])
        )

    for message in (
        "/session start",
        "/macro save axe d12",
        "/roll axe",
        "/secret",
        "/init join",
        "/promote 5of7",
    ):
        for user in ("Zelda", "Bob"):
            await bot.say(message, user=user)
    cancelled = await bot.say("/forget", user="Zelda")
    await bot.press(cancelled, "Cancel", user="Zelda")
    await bot.press(cancelled, "Delete", user="Zelda")
    question = await bot.say("/forget", user="Zelda")
    assert not (await bot.press(question, "Delete", user="Bob")).ok
    assert "Zelda" in await everything()
    assert "deleted" in text(await bot.press(question, "Delete", user="Zelda"))
    assert "Zelda" not in await everything()
    assert (await bot.say("/roll axe", user="Bob")).ok
    assert order(await bot.say("/init")) == ["Bob"]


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
