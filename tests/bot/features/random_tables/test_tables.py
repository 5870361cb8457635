import asyncio
from collections import Counter

import pytest

from bot.features.random_tables.wording import CAUSES
from core.tabletop.random_tables import TableMistake
from tests.bot.harness import cause, text

LOOT = "loot 1-50 copper; 51-90 [[2d6]] gold; 91-100 a gem"
CHANCES = {
    LOOT: {"copper": 0.5, "[[2d6]] gold": 0.4, "a gem": 0.1},
    "t 01–75: a; 76–00: b": {"a": 0.75, "b": 0.25},
    "t 1-3 a sword, rusty, 4 b": {"a sword, rusty": 0.75, "b": 0.25},
    "t：1～3铜币；4宝石": {"铜币": 0.75, "宝石": 0.25},
    "t\n1. a; b\n2. c\n\n3) c": {"a; b": 1 / 3, "c": 2 / 3},
    "t a, b, [[max(1d4,1d6)]] c, a": {"a": 0.5, "b": 0.25, "[[max(1d4,1d6)]] c": 0.25},
    "t 10 gold; 50 gold": {"10 gold": 0.5, "50 gold": 0.5},
    "t 1d4 goblins; a troll": {"1d4 goblins": 0.5, "a troll": 0.5},
    "t - 1 gold; - 9 gold": {"1 gold": 0.5, "9 gold": 0.5},
    "t 2d6 2-6 a; 7 b; 8-12 c": {"a": 15 / 36, "b": 6 / 36, "c": 15 / 36},
    "t 2d6+1: 6- a; 7+ b": {"a": 10 / 36, "b": 26 / 36},
    "t 1d6! 1-5 a; 7+ b": {"a": 5 / 6, "b": 1 / 6},
    "t 11-26 a; 31-66 b": {"a": 1 / 3, "b": 2 / 3},
    "t 0-2 a; 3-9 b": {"a": 0.3, "b": 0.7},
}
REFUSALS = {
    "t 1-40 a; 51-100 b": "no row has 41-50",
    "t 1 a; 2 b; 4 c": "no row has 3.",
    "t d100 1-40 a; 41-90 b": "no row has 91-100",
    "t 1-50 a; 50-100 b": "“a” and “b” both have 50.",
    "t 1-100 a; 20-30 b": "both have 20-30",
    "t 1-5 a; b; 7 c": "“b” has no number",
    "t 1-5 a; 9-6 b": "9-6 runs backwards",
    "t 1-5 a; 6-9": "only a number",
    "t d6 1-6 a; 7 b": "never give the row “b”",
    "t 1-5 a; 6+ b": "put the table's dice",
    "t 1d6! 1-5 a; 7-999 b": "has no end",
    "t 1-2 [[2d0]]; 3 b": "In “2d0”",
    "t [[coc 50]]; b": "not one total",
    "t only": "at least two rows",
    "1-5 a; 6 b": "Begin with the table's name",
    "t " + "a," * 201: "the limit is 200",
    "t b; " + "a" * 501: "the limit is 500",
}


def test_every_mistake_has_a_sentence():
    assert set(CAUSES) == set(TableMistake)


async def test_each_rows_chance(bot):
    for typed, chances in CHANCES.items():
        name = (await bot.say(f"/table save {typed}")).data["name"]
        assert (await bot.say(f"/table show {name}")).data["outcomes"] == pytest.approx(chances)


async def test_a_bad_table_names_its_cause_and_loses_nothing(bot):
    await bot.say("/table save t x, y")
    for typed, said in REFUSALS.items():
        assert said in await bot.refusal(f"/table save {typed}"), typed
    assert list((await bot.say("/table show t")).data["outcomes"]) == ["x", "y"]


async def test_rows_from_2_to_12_are_not_taken_for_one_die(bot):
    asked = await bot.say("/table save sky 2-6 rain; 7-12 sun")
    assert "no row has 1." in cause(asked)
    assert (await bot.say(asked.data["offers"][0])).data["outcomes"]["rain"] == pytest.approx(
        15 / 36
    )


async def test_rolls_follow_the_chances_and_fill_in_their_dice(bot):
    await bot.say(f"/table save {LOOT}")
    rolls = [roll for _ in range(25) for roll in (await bot.say("/table LOOT x20")).data["rolls"]]
    rows = Counter(roll["row"] for roll in rolls)
    assert 215 < rows["copper"] < 285
    assert 30 < rows["a gem"] < 70
    gold = {roll["text"] for roll in rolls if 51 <= roll["total"] <= 90}
    assert gold == {f"{total} gold" for total in range(2, 13)}


async def test_a_row_rolls_other_tables_and_keeps_its_macros_meaning(bot):
    await bot.say("/macro save coin 3d1")
    saved = await bot.text("/table save chest [[2#gems]] and [[coin]]; [[2#gems]] and [[coin]]")
    assert "not tables here yet: gems" in saved
    await bot.say("/table save Gems ruby, ruby")
    await bot.say("/macro delete coin")
    rolled = await bot.say("/table roll chest", user="Bo")
    assert rolled.data["rolls"][0]["text"] == "ruby, ruby and 3"
    assert "ruby, ruby and 3" in text(await bot.press(rolled, "Again"))
    assert "ruby, ruby and 3" in await bot.text("/history")


async def test_a_table_that_leads_back_to_itself_ends(bot):
    await bot.say("/table save loop [[loop]] [[999999#loop]]; [[loop]] [[loop]]")
    assert "went on too long" in await bot.text("/table roll 20#loop")


@pytest.mark.parametrize(
    "content",
    [
        b'\xef\xbb\xbfd4,Result\r\n1-3,"copper, a little"\r\n4,gold\r\n,\r\n',
        b"Loot\nFrom;To;Item\n1;3;copper, a little\n4;4;gold\n",
        b'Result,d4\n"copper, a little",1-3\ngold,4\n',
        b"| d4 | Item |\n|---|---|\n| 1-3 | copper, a little |\n| 4 | gold |\n",
        "1–3\tcopper, a little\n4\tgold\n".encode("utf-16"),
        b'"copper, a little"\ncopper, a little\n- copper, a little\ngold\n',
    ],
)
async def test_a_file(bot, content):
    reply = await bot.say("/table save", files=[("loot.csv", content)])
    assert reply.data["name"] == "loot"
    assert reply.data["outcomes"] == {"copper, a little": 0.75, "gold": 0.25}


async def test_what_is_replaced_or_deleted_can_be_saved_again(bot):
    for typed in ("2d6+1: 6- a; 7+ b", "\n".join(f"row {number}; so" for number in range(50))):
        before = (await bot.say(f"/table save t {typed}")).data
        deleted = await bot.say("/table delete t")
        files = [(file.name, file.content) for file in deleted.files]
        again = await bot.say(
            f"/table save t {text(deleted).partition('used to be')[2]}", files=files
        )
        assert again.data == before
        await bot.say("/table delete t")


async def test_only_its_saver_or_an_admin_changes_a_table(bot):
    await bot.say("/table save t a, b", user="Bo")
    assert "Only whoever saved" in await bot.refusal("/table save t c, d", user="Cy")
    assert "Only whoever saved" in await bot.refusal("/table delete t", user="Cy")
    assert "no tables yet" in await bot.refusal("/table roll t", chat="other")
    assert (await bot.say("/table delete t")).ok


async def test_the_limit_holds_when_many_save_at_once(bot):
    replies = await asyncio.gather(
        *(bot.say(f"/table save t{number} a, b", user=f"U{number % 9}") for number in range(52))
    )
    assert sum(reply.ok for reply in replies) == 50
    assert await bot.complete("/table roll t49") == ["roll t49"]


async def test_tables_follow_a_group_and_go_with_their_saver(bot):
    await bot.say("/table save t a, b", user="Bo")
    await bot.dispatcher.move_chat("terminal:table", "terminal:new")
    assert (await bot.say("/table list", chat="new")).data["tables"] == ["t"]
    await bot.press(await bot.say("/forget", user="Bo"), "Delete", user="Bo")
    assert (await bot.say("/table", chat="new")).data["tables"] == []


@pytest.mark.parametrize(
    ("typed", "chances"),
    [
        ("north, south, east", dict.fromkeys(["north", "south", "east"], 1 / 3)),
        ("go left, go right or wait?", dict.fromkeys(["go left", "go right", "wait"], 1 / 3)),
        ("door floor", {"door": 0.5, "floor": 0.5}),
        ("火锅还是烧烤", {"火锅": 0.5, "烧烤": 0.5}),
        ("東、南、東", {"東": 2 / 3, "南": 1 / 3}),
        ("2 of a, b, b", {"a": 2 / 3, "b": 1}),
    ],
)
async def test_pick(bot, typed, chances):
    reply = await bot.say(f"/pick {typed}")
    assert reply.data["outcomes"] == pytest.approx(chances)
    picked = [(await bot.press(reply, reply.buttons[0][0].label)).data["picked"] for _ in range(20)]
    assert {option for picks in picked for option in picks} == set(chances)


async def test_there_has_to_be_a_choice(bot):
    for typed in ("", "north", "3 of a, b"):
        assert "two or more" in await bot.refusal(f"/pick {typed}")


async def test_a_roll_carries_the_characters_name(bot):
    await bot.say("/char new Thorin")
    await bot.say("/table save t a, b")
    assert (await bot.text("/table t")).startswith("Thorin rolls t, 1d2")
    assert "Thorin" in await bot.text("/history")


@pytest.mark.parametrize(
    "asked",
    ["3#loot", "3x loot", "3 loot", "loot 3", "loot  x 3", "loot*3", "loot 3 times", "loot 3次"],
)
async def test_a_table_is_rolled_several_times_however_that_is_put(bot, asked):
    await bot.say(f"/table save {LOOT}")
    assert len((await bot.say(f"/table roll {asked}")).data["rolls"]) == 3


async def test_a_number_in_a_tables_name_is_no_count(bot):
    await bot.say("/table save box3 a, b")
    assert len((await bot.say("/table roll box3")).data["rolls"]) == 1
    assert len((await bot.say("/table roll box3 2")).data["rolls"]) == 2
    assert "20" in await bot.refusal("/table roll box3 21")


async def test_add_keeps_the_rows(bot):
    await bot.say("/table add loot gold, [[2d6]] gems")
    await bot.say("/table add loot sword, shield")
    reply = await bot.say("/随机表 添加 loot wand")
    rows = ["gold", "[[2d6]] gems", "sword", "shield", "wand"]
    assert reply.data["outcomes"] == pytest.approx(dict.fromkeys(rows, 0.2))
    assert "Only whoever saved" in await bot.refusal("/table add loot x", user="Bob")


async def test_a_table_with_ranges_needs_numbers_on_new_rows(bot):
    await bot.say("/table save t 1-3 a; 4 b")
    assert "has no number" in await bot.refusal("/table add t c")
    assert "overlap" in await bot.refusal("/table add t 4-5 c")
    reply = await bot.say("/table add t 5-8 c")
    assert reply.data["outcomes"] == pytest.approx({"a": 3 / 8, "b": 1 / 8, "c": 4 / 8})
    await bot.say("/table save sky 2d6 2-7 rain; 8-12 sun")
    assert "never give" in await bot.refusal("/table add sky 13-14 snow")


async def test_undo_restores_a_replaced_table(bot):
    await bot.say("/table save t 1-3 a; 4 b")
    restored = await bot.press(await bot.say("/table save t c, d"), "Undo")
    assert restored.data["outcomes"] == pytest.approx({"a": 0.75, "b": 0.25})
    assert "/help table" in await bot.refusal("/table undo")


@pytest.mark.parametrize("typed", ["loot treasure", "loot to treasure", "LOOT 改为 treasure"])
async def test_rename(bot, typed):
    await bot.say("/table save loot a, b")
    await bot.say("/table save chest [[loot]], nothing")
    assert "already" in await bot.refusal("/table rename loot chest")
    assert "chest" in await bot.text(f"/table rename {typed}")
    assert (await bot.say("/table list")).data["tables"] == ["chest", "treasure"]
    assert (await bot.say("/table treasure")).data["name"] == "treasure"


@pytest.mark.parametrize(
    ("typed", "meant"), [("loot", "loot"), ("on the loot table", "loot"), ("loot x3", "3#loot")]
)
async def test_roll_points_to_a_table(bot, typed, meant):
    await bot.say("/table save loot a, b")
    assert (await bot.say(f"/roll {typed}")).data["offers"] == [f"/table roll {meant}"]


async def test_deleting_a_row_never_offers_to_delete_the_table(bot):
    await bot.say("/table save treasure gem, orb")
    reply = await bot.say("/table delete treasure gem")
    assert "without it" in cause(reply)
    assert "offers" not in reply.data
