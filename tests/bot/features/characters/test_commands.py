import pytest

from core.tabletop.character import MAX_CHARACTERS, MAX_VALUES
from tests.bot.harness import text


async def values(bot, **who):
    return (await bot.say("/char show", **who)).data["values"]


async def test_a_score_and_a_modifier_are_both_shown(thorin):
    assert "dex 8 (-1) · wis 16–17 (+3)" in await thorin.text("/char set dex 8 wis +3")
    sheet = await thorin.say("/char show")
    assert sheet.data["scores"]["dex"] == 8
    shown = [sheet.data["values"][key] for key in ("dex", "stealth", "passive_perception")]
    assert shown == [-1, 2, 13]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("set one two+1 two one+1", "circle: one → two → one"),
        ("set prof stealth+1", "circle"),
        ("set hp 9 swing might+prof", "“might” is not a number"),
        ("set dex 50", "a score is from 1 to 30"),
        ("set dex 4d6", "needs a plain number"),
        ("set level +16", "from 1 to 20"),
        ("set d6 4", "cannot name a value"),
        ("set long " + "1+" * 150 + "1", "limit is 300"),
        ("unset dex arcana", "never given “arcana”"),
        ("new thorin", "already have a character called Thorin"),
        ("new " + "a" * 31, "up to 30"),
        ("new None", "playing as yourself"),
        ("delete Thor", "no character called “Thor”"),
        ("use Balin", "no character called “Balin”"),
        ("dance", "Say what to do"),
    ],
)
async def test_a_refusal_changes_nothing(thorin, message, cause):
    before = await values(thorin)
    assert cause in await thorin.refusal(f"/char {message}")
    assert await values(thorin) == before


async def test_hit_points_move_between_nothing_and_the_maximum(thorin):
    assert "hp 37/44" in await thorin.text("/char set hp -7")
    assert "hp 0/44" in await thorin.text("/char set hp-99")
    await thorin.say("/char set hp +99")
    assert (await values(thorin))["hp"] == 44
    await thorin.say("/char set hp 52")
    assert "hp 51/52" in await thorin.text("/char set hp -1")
    assert "hp 5/60" in await thorin.text("/char set hp 5/60")


async def test_unsetting_names_what_it_breaks_and_brings_back_what_is_derived(thorin):
    await thorin.say("/char set sleight of hand +9")
    await thorin.say("/char unset sleight of hand, stealth")
    assert [(await values(thorin))[key] for key in ("sleight_of_hand", "stealth")] == [2, 2]
    assert "cannot be worked out now: rapier" in await thorin.text("/char unset dex")


async def test_each_chat_has_its_own_and_follows_a_rename(thorin):
    await thorin.say("/char new Mira", chat="other")
    await thorin.say("/char use thor", chat="third")
    assert "already have" in await thorin.refusal("/char rename mira")
    await thorin.say("/char rename Thorin to Balin")
    assert (await thorin.text("/roll", chat="third")).startswith("Balin rolls")
    listed = (await thorin.say("/char list", chat="other")).data
    assert listed == {"characters": ["Balin", "Mira"], "active": "Mira"}
    assert "no character yet" in await thorin.refusal("/char show Balin", user="Bob")
    assert "your own account" in await thorin.refusal("/char new Us", user="Channel")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
async def test_a_deleted_character_comes_back_whole_from_its_file(thorin, encoding):
    await thorin.say("/macro save sneak 3d6")
    await thorin.say(
        "/char set 长剑 = 1d20+dex 命中; 1d8+sneak 伤害\nname 3 expertise arcana hp -4"
    )
    before = await thorin.text("/char show")
    (file,) = (await thorin.say("/char delete Thorin")).files
    assert (await thorin.text("/roll")).startswith("Ana rolls")
    files = [(file.name, file.content.decode("utf-8-sig").encode(encoding))]
    assert (await thorin.say("/char import", files=files)).ok
    assert await thorin.text("/char show") == before
    assert "cannot be worked out" in await thorin.text("/char import", files=files, user="Bob")
    await thorin.say("/char set dex 20")
    assert "already have" in await thorin.refusal("/char import", files=files)
    assert (await thorin.say("/char import Twin", files=files)).data["values"]["dex"] == 2


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("Name: Harvey\nGame: CoC\nSTR 50 DEX 60\nSpot Hidden\t65", "Spot Hidden 65"),
        ("name = A\ndex 14\nwis", "Line 3: “wis” has no value"),
        ("name = A\ngame = chess", "not “chess”"),
        ("dex 14", "Give the character a name"),
        ("", "no character in that file"),
        ("# Oddsbot character, version 2\nname = A", "newer Oddsbot"),
        ("# Oddsbot character, version 1\nname = A\none = two\ntwo = one", "circle"),
        ("name = A\n" + "".join(f"v{n} = 1\n" for n in range(MAX_VALUES + 1)), "at most 300"),
    ],
    ids=range(8),
)
async def test_a_file_written_by_hand(bot, content, said):
    assert said in text(await bot.say("/char import", files=[("a.txt", content.encode())]))


async def test_there_is_a_limit_on_characters(bot):
    for number in range(MAX_CHARACTERS):
        assert (await bot.say(f"/char new Clone {number}")).ok
    assert "at most 30" in await bot.refusal("/char new One more")


async def test_percentiles_make_a_blank_character_a_cthulhu_one(bot):
    assert (await bot.say("/char new 小李 侦查65")).data["game"] == "coc"
    await bot.say("/char new Harvey")
    assert "Harvey · Call of Cthulhu" in await bot.text("/char set str 50 dex 60")
    assert (await bot.say("/char new Mira hp 90 age 120 spell dc 13")).data["game"] == "5e"


async def test_a_change_of_hit_points_reaches_the_tracker(thorin):
    await thorin.say("/init join")
    assert (await thorin.say("/char set hp -4")).outdates == "init"
    assert "40/44" in await thorin.text("/init list")


async def test_a_rename_with_two_names(bot):
    await bot.say("/角色 新增 Mira")
    await bot.say("/char new Thorin")
    offers = (await bot.say("/char rename Thorin Borin")).data["offers"]
    assert offers == ["/char rename Thorin to Borin", "/char rename Thorin to Thorin Borin"]
    assert "no character called “Zed”" in await bot.refusal("/char rename Zed to Borin")
    await bot.say(offers[1])
    await bot.say("/角色 改名 Mira改為米拉")
    assert set((await bot.say("/角色 清單")).data["characters"]) == {"Thorin Borin", "米拉"}


async def test_a_maximum_that_moves_is_named(bot):
    await bot.say("/char new Thorin dex 14 hp 44")
    await bot.say("/hp -10")
    assert "maximum" not in await bot.text("/char set hp 40")
    assert "maximum went from 44 to 50" in await bot.text("/char set hp 50")
    assert "/char set wis 14" in await bot.refusal("/roll perception")
