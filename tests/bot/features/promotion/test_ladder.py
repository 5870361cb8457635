import pytest

from tests.bot.harness import cause, suggested, text

BUILT_IN = [("1-2k", 5, 7), ("3-5k", 4, 7), ("6-8k", 3, 6), ("9-10k", 2, 5)]


def rungs(reply):
    return [(rung["ranks"], rung["wins"], rung["games"]) for rung in reply.data["ladder"]]


@pytest.mark.parametrize("command", ["/ladder", "/promote"])
async def test_alone_either_command_shows_the_built_in_rules(bot, command):
    table = await bot.say(command, user="Bob")
    assert rungs(table) == BUILT_IN
    assert "Shanghai's rules" in text(table)


async def test_a_ladder_belongs_to_its_chat(bot):
    saved = await bot.say("/ladder 3-9k 2.5of4; 1-2k 6of8")
    assert text(saved).startswith("Saved.")
    assert rungs(saved) == rungs(await bot.say("/promote")) == [("1-2k", 6, 8), ("3-9k", 2.5, 4)]
    answer = await bot.text("/promote 2k")
    assert "6 wins in 8 games" in answer
    assert "this chat's own ladder" in answer
    assert "10 kyu is not on the ladder" in await bot.refusal("/promote 10k")
    assert rungs(await bot.say("/ladder", chat="another")) == BUILT_IN


async def test_only_admins_change_it(bot):
    assert "Only this chat's admins" in await bot.refusal("/ladder 1k 1of3", user="Bob")
    assert rungs(await bot.say("/ladder")) == BUILT_IN


@pytest.mark.parametrize("word", ["reset", "重置", "重設"])
async def test_it_can_be_reset(bot, word):
    await bot.say("/ladder 1k 1of3")
    assert rungs(await bot.say(f"/ladder {word}")) == BUILT_IN
    assert rungs(await bot.say("/ladder")) == BUILT_IN


async def test_an_event_under_way_keeps_its_rule(bot):
    await bot.say("/ladder 1-2d 6of9")
    asked = await bot.say("/promote 2 dan")
    await bot.say("/ladder 1-2d 1of3")
    assert "6 wins in 9 games" in text(await bot.press(asked, "Won"))


@pytest.mark.parametrize(
    ("locale", "copy", "example"),
    [
        ("en", "/ladder 2-4d 6of9; 2k-1d 4.5of7", "/promote 4 dan"),
        ("zh-CN", "/ladder 2-4段 9局6胜; 2级-1段 7局4.5分", "/promote 4段"),
        ("zh-TW", "/ladder 2-4段 9局6勝; 2級-1段 7局4.5分", "/promote 4段"),
    ],
)
async def test_its_commands_are_in_the_readers_language_and_work(bot, locale, copy, example):
    saved = await bot.say("/ladder 2k-1d 4.5of7; 2-4d 6of9", locale=locale)
    assert suggested(saved)[0] == example
    assert (await bot.say(example)).data["probability"] == 65 / 256
    assert suggested(await bot.say("/ladder", locale=locale)) == [copy]
    assert rungs(await bot.say(copy, chat="another")) == rungs(saved)


@pytest.mark.parametrize(
    ("ladder", "why", "example"),
    [
        ("1-3k 5of7; 3-5k 4of7", "“3-5k” holds a rank that already", "1-2k 5of7; 3-5k 4of7"),
        ("1k 8of7", "Nobody can win 8 of 7 games", "1-2k 5of7; 3-5k 4of7"),
        ("1级 胜率60%", "“1级”后面应该只跟一条规则", "1-2级 7局5胜; 3-5级 7局4胜"),
        ("1級 勝率60%", "「1級」後面只能接一條規則", "1-2級 7局5勝; 3-5級 7局4勝"),
    ],
)
async def test_a_bad_ladder_is_refused_and_changes_nothing(bot, ladder, why, example):
    await bot.say("/ladder 1k 1of3")
    refusal = await bot.say(f"/ladder {ladder}")
    assert why in cause(refusal)
    assert suggested(refusal) == ["/ladder", f"/ladder {example}"]
    assert rungs(await bot.say("/ladder")) == [("1k", 1, 3)]


@pytest.mark.parametrize("word", ["show", "list", "show me the rules", "查看", "顯示", "規則"])
async def test_anyone_may_ask_to_see_it(bot, word):
    assert rungs(await bot.say(f"/ladder {word}", user="Bob")) == BUILT_IN


async def test_a_change_names_the_ranks_dropped_and_both_ways_back(bot):
    await bot.say("/ladder 1-9k 4of7")
    saved = await bot.say("/ladder 4-5k 6of7")
    assert "no rule: 1–3k, 6–9k" in text(saved)
    *_, keep, back = suggested(saved)
    kept = await bot.say(keep)
    assert rungs(kept) == [("1-3k", 4, 7), ("4-5k", 6, 7), ("6-9k", 4, 7)]
    assert "no rule" not in text(kept)
    assert rungs(await bot.say(back)) == [("1-9k", 4, 7)]
