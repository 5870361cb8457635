import pytest

from tests.bot.harness import Bot, cause, text


async def mean(bot, dice, **who):
    return (await bot.say(f"/odds {dice}", **who)).data["mean"]


async def test_admins_choose_for_their_chat_alone(bot):
    assert "Only this chat's admins" in await bot.refusal("/settings notation roll20", user="Bob")
    assert (await bot.say("/settings notation Roll 20")).data["notation"] == "roll20"
    assert await mean(bot, "1d6r1") == pytest.approx(4)
    assert await mean(bot, "1d6r1", chat="other") == pytest.approx(3 + 11 / 12)
    assert "Roll20" not in await bot.text("/roll 1d6r1")


async def test_alone_it_shows_the_choices_with_buttons(bot):
    card = await bot.say("/settings", user="Bob")
    assert card.data == {"notation": "default", "odds": "full", "listen": "off", "timezone": "UTC"}
    assert "Only this chat's admins" in cause(await bot.press(card, "off", user="Bob"))
    changed = await bot.press(card, "off")
    assert changed.edits
    assert [button.label for button in changed.buttons[1]] == ["full", "short", "✓ off"]
    rolled = await bot.say("/roll 2d6")
    assert "%" not in text(rolled)
    assert rolled.data["rolls"][0]["at_least"] > 0


async def test_a_wrong_name_or_value_lists_the_right_ones(bot):
    assert "/settings notation foundry" in await bot.refusal("/settings notation avrae")
    assert "/settings odds" in await bot.refusal("/settings colour red")
    assert (await bot.say("/设置 概率 简短")).data["odds"] == "short"


async def test_macros_and_buttons_keep_the_meaning_that_they_had(bot):
    await bot.say("/macro save old 2d6ro<3")
    rolled = await bot.say("/roll 2d6ro<3")
    await bot.say("/settings notation roll20")
    await bot.say("/macro save new 2d6ro<3")
    again = (await bot.press(rolled, "Again")).data["rolls"][0]["expression"]
    assert await mean(bot, "old") == await mean(bot, again) == pytest.approx(25 / 3)
    await bot.say("/settings notation default")
    assert await mean(bot, "new") == pytest.approx(8.5)


async def test_a_choice_made_in_another_process_holds_at_the_next_roll(bot, workers):
    await bot.say("/roll")
    other = Bot(bot.services.database.url, workers)
    await other.say("/settings notation roll20")
    other.services.database.close()
    assert (await bot.say("/roll 5d10>7")).data["rolls"][0]["expression"] == "5d10cs>=7"
    assert len((await bot.say("/history")).data["rolls"]) == 2


async def test_the_language_is_a_setting_too_and_the_buttons_follow_it(bot):
    assert (await bot.say("/settings language zh")).data == {"language": "zh"}
    card = await bot.say("/settings")
    assert (await bot.press(card, "简短")).data["odds"] == "short"
