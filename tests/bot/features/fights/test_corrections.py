import pytest

from tests.bot.features.fights.helpers import entry, give_character, secret
from tests.bot.harness import text


def names(reply):
    return [fighter["name"] for fighter in reply.data["order"]]


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("3 goblins +2 hp 7", ["goblin 1", "goblin 2", "goblin 3"]),
        ("two goblin archers", ["goblin archer 1", "goblin archer 2"]),
        ("2 wolves", ["wolves 1", "wolves 2"]),
        ("兩個獸人", ["獸人 1", "獸人 2"]),
        ("兽人2只 +1", ["兽人 1", "兽人 2"]),
        ("15 Legolas", ["15 Legolas"]),
        ("三头犬", ["三头犬"]),
        ("7 of Nine +2", ["7 of Nine"]),
        ('"Three Fingers"', ["Three Fingers"]),
    ],
)
async def test_a_count_beside_the_name(bot, typed, added):
    assert sorted(names(await bot.say(f"/init add {typed}"))) == added


async def test_other_readings_of_one_monster_are_named(bot):
    assert "Ogre x15" in await bot.text("/init add 15 Ogre")
    await bot.say("/init add Troll 5")
    assert "/init set Troll init 20" in await bot.text("/init add Troll 20")


async def test_initiative_is_corrected_and_the_turn_stays(bot):
    for monster in ("A 15", "B 10", "Ogre 5 hp 9"):
        await bot.say(f"/init add {monster}")
    await bot.say("/init next")
    assert (await bot.say("/init set Ogre 20")).data["offers"][0] == "/init set Ogre init 20"
    assert "Only whoever added" in await bot.refusal("/init set Ogre init 20", user="Bob")
    reply = await bot.say("/init set Ogre init 20")
    assert (names(reply), reply.data["current"]) == (["Ogre", "A", "B"], "A")
    assert entry(reply, "Ogre")["hp"] == 9


async def test_an_ended_fight_comes_back_with_the_sheets_as_they_are_now(bot):
    await give_character(bot, "Ana", "Thorin", "hp 44")
    for line in ("/init join 12", "/init add Ogre 5 hp 59", "/init next", "/hp Ogre -9"):
        await bot.say(line)
    ended = await bot.say("/init end")
    await bot.say("/hp -4")
    await bot.say("/init add Spy 1 hidden")
    assert (await bot.say("/init back")).data["offers"] == ["/init undo"]
    assert "Only those in the fight" in await bot.refusal("/init undo", user="Bob")
    reply = await bot.press(ended, "Undo")
    assert (names(reply), reply.data["current"]) == (["Thorin", "Ogre", "Spy"], "Thorin")
    assert (entry(reply, "Thorin")["hp"], entry(reply, "Ogre")["hp"]) == (40, 50)
    assert "Spy" not in text(reply)
    assert "no ended fight" in await bot.refusal("/init undo")


async def test_a_new_fight_or_forget_deletes_the_ended_one(bot):
    for line in ("/init join 12", "/init end", "/init join 3"):
        await bot.say(line)
    assert "no ended fight" in await bot.refusal("/init undo")
    await bot.say("/init join 9", user="Bob")
    await bot.say("/init end")
    asked = await bot.say("/forget", user="Bob")
    await bot.press(asked, asked.buttons[0][0].label, user="Bob")
    assert "no ended fight" in await bot.refusal("/init undo")


async def test_initiative_is_labelled_in_the_chats_language(bot):
    await give_character(bot, "Ana", "Thorin", "dex 14")
    assert "掷 先攻，1d20+2" in await bot.text("/先攻 加入")


async def test_initiative_that_is_rolled_again_shows_its_dice_unless_hidden(bot):
    await bot.say("/init add Ogre 5")
    await bot.say("/init add Spy 5 hidden")
    assert "Ogre rolls 1d20+2" in await bot.text("/init set Ogre init +2")
    reply = await bot.say("/init set Spy init +7")
    assert "Spy rolls 1d20+7" in secret(reply)
    assert "Spy" not in (text(reply) or "") + await bot.text("/history")
