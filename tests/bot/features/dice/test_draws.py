import pytest

from tests.bot.harness import text


async def rolled(bot, message):
    return (await bot.say(message)).data["rolls"][0]


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("1-100", "1d100"),
        ("1-100 loot", "1d100"),
        ("0-9 # digit", "1d10-1"),
        ("a number from 1 to 100", "1d100"),
        ("random number between five and nine", "1d5+4"),
        ("1到20的隨機數", "1d20"),
        ("10-3", "10-3"),
    ],
)
async def test_a_range_is_a_die(bot, typed, dice):
    assert (await rolled(bot, f"/roll {typed}"))["expression"] == dice


async def test_the_other_reading_of_a_dash_is_a_button(bot):
    assert "= -99" in text(await bot.press(await bot.say("/roll 1-100"), "1 - 100"))
    subtracted = await bot.say("/roll 50-100")
    assert "= -50" in text(subtracted)
    assert "rolls 1d51+49" in text(await bot.press(subtracted, "1d51+49"))


async def test_a_coin_is_heads_or_tails(bot):
    first, seen = await bot.say("/roll flip a coin"), set()
    for _ in range(16):
        reply = await bot.press(first, "Again")
        seen.add((reply.data["rolls"][0]["total"], text(reply).splitlines()[0].split(": ")[1]))
    assert seen == {(1, "heads"), (2, "tails")}
    assert "面" in (await bot.text("/roll 擲三枚硬幣")).splitlines()[0]
    assert (await bot.say("/luck")).data["players"] == []


async def test_a_macro_wins_over_the_word(bot):
    await bot.say("/macro save coin 3d6")
    assert (await rolled(bot, "/roll coin"))["expression"] == "3d6"


async def test_again_offers_the_askers_last_roll(bot):
    assert "press Again" in await bot.refusal("/roll again")
    await bot.say("/roll 2d6+1")
    await bot.say("/roll 1d4", user="Bob")
    assert (await bot.say("/roll 再來一次")).data["offers"] == ["/roll 2d6+1"]


async def test_a_skill_without_a_character_has_no_bonus_and_says_so(bot):
    assert "no bonus" in await bot.text("/roll stealth adv dc 15")
    assert "沒有加值" in await bot.text("/roll 隱匿 優勢")
    for typed in ("stealth +3 adv", "stealth 1d20", "sneaking adv"):
        assert "no bonus" not in await bot.text(f"/roll {typed}")


@pytest.mark.parametrize(
    ("typed", "held"), [("2d6+1", "2d6+1"), ("d20-2 adv", "2d20kh1-2"), ("3d7", ""), ("what", "")]
)
async def test_a_tray_starts_with_typed_dice(bot, typed, held):
    reply = await bot.say(f"/tray {typed}")
    assert reply.data["expression"] == held
    assert ("left out" in text(reply)) == (not held)
