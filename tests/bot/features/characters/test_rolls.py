import pytest

from tests.bot.harness import cause, suggested, text


async def rolled(bot, message, **who):
    reply = await bot.say(message, **who)
    assert reply.ok, text(reply)
    return " ; ".join(f"{roll['label']}: {roll['expression']}" for roll in reply.data["rolls"])


FIFTH_EDITION = {
    "stealth": "stealth: 1d20+5",
    "stealth adv dc 15": "stealth: 2d20kh1+5 >= 15",
    "stealth+1d4": "stealth: 1d20+5+1d4",
    "stealth past the guards": "stealth past the guards: 1d20+5",
    "dc 15 stealth check": "stealth check: 1d20+5 >= 15",
    "cha": "cha: 1d20-1",
    "1d8+cha": "None: 1d8-1",
    "dex+1d8": "None: 2+1d8",
    "(prof)d6": "None: 3d6",
    "con": "con: 1d20+2",
    "Constitution saving throw": "Constitution saving throw: 1d20+5",
    "save con": "save con: 1d20+5",
    "體質豁免 優勢": "體質豁免: 2d20kh1+5",
    "Dexterity (Stealth)": "Stealth: 1d20+5",
    "rapier ac 15": "rapier: attack +5 ac 15 dmg 1d8+2",
    "spell dc 8+prof+dex save +1 dmg 8d6": "None: spell dc 13 save +1 dmg 8d6",
    "let a = 1d20+stealth; a >= ac": "None: let a = 1d20+5; a >= 16",
    "1d20+1 stealth": "stealth: 1d20+1",
    "+11 sleight of hand": "sleight of hand: 1d20+11",
    "": "None: 1d20",
}
CTHULHU = {
    "": "None: 1d100",
    "# luck": "luck: 1d100",
    "侦查": "侦查: coc 65",
    "偵察 困難": "偵察: coc 65 hard",
    "极难侦查 奖励骰2": "侦查: coc 65 bonus 2 extreme",
    "Spot Hidden penalty": "Spot Hidden: coc 65 penalty",
    "侦查+10": "侦查: coc 75",
    "侦查/2": "侦查: coc 32",
    "coc 侦查": "侦查: coc 65",
    "coc 侦查 40": "侦查: coc 40",
    "外貌 40": "外貌: coc 40",
    "1d100 <= 侦查": "None: 1d100 <= 65",
    "1d3+db": "None: 1d3+1d4",
    "理智 1/1d6": "None: san 55 1/1d6",
    "san 40 0/1d3": "None: san 40 0/1d3",
}


async def test_a_value_alone_is_a_d20_check_and_elsewhere_a_number(thorin):
    assert {said: await rolled(thorin, f"/roll {said}") for said in FIFTH_EDITION} == FIFTH_EDITION


async def test_a_cthulhu_value_is_rolled_under(bot):
    await bot.say("/char new 林默 coc 力量70体型70 侦查65 san55")
    assert {said: await rolled(bot, f"/roll {said}") for said in CTHULHU} == CTHULHU
    assert "325" in await bot.refusal("/roll spot*5")


async def test_a_base_value_is_said_to_be_one_and_yields_to_a_macro(bot):
    await bot.say("/char new Harvey coc spot hidden 65")
    assert "base value: listen 20" in await bot.text("/roll listen")
    for message in ("/roll spot hidden", "/roll coc 50 listen", "/roll spot hidden # listen"):
        assert "base" not in await bot.text(message)
    await bot.say("/macro save listen coc 70")
    assert await rolled(bot, "/roll listen") == "None: coc 70"


async def test_values_follow_a_change_and_a_sweep(thorin):
    swept = (await thorin.say("/odds stealth dc 15 for dex 0..1")).data["sweep"]
    assert [chance for _, chance in swept] == pytest.approx([0.45, 0.5])
    assert "rapier attack +7 dmg 1d8+4" in await thorin.text("/char set dex 18")
    assert await rolled(thorin, "/roll stealth") == "stealth: 1d20+7"


@pytest.mark.parametrize(
    "question", ["fireball 8d6 dex save +1 dc 15 half", "dc 15 dex save +1, 8d6 half on success"]
)
async def test_the_save_against_a_spell_is_the_targets(thorin, question):
    assert "spell dc 15 save +1 dmg 8d6" in await thorin.text(f"/odds {question}")


async def test_what_cannot_be_rolled_says_why(thorin):
    assert "“hp” comes to 44" in await thorin.refusal("/roll hp")
    assert "/char use Thorin" in suggested(await thorin.say("/roll stealth", chat="other"))
    assert "“stealth” is not one of" in await thorin.refusal("/roll stealth", user="Bob")
    await thorin.say("/char new Blank")
    assert "Blank has no “athletics”" in await thorin.refusal("/roll athletics adv")
    assert await rolled(thorin, "/roll athletics +3") == "athletics: 1d20+3"


async def test_rolls_carry_the_name_into_history_and_luck(thorin):
    first = await thorin.say("/roll 1d20")
    secret = await thorin.say("/secret stealth")
    assert "Thorin made a secret roll" in text(secret)
    await thorin.say("/char new Mira")
    await thorin.press(secret, "Reveal")
    assert text(await thorin.press(first, "Again")).startswith("Thorin rolls")
    assert text(await thorin.press(first, "Again", user="Bob")).startswith("Bob rolls")
    await thorin.say("/roll")
    await thorin.say("/char use none")
    await thorin.say("/roll")
    names = [roll["name"] for roll in (await thorin.say("/history")).data["rolls"]]
    assert names == ["Thorin"] * 3 + ["Bob", "Mira", "Ana"]
    players = (await thorin.say("/luck")).data["players"]
    assert {player["name"]: player["rolls"] for player in players} == {
        "Ana": 5,
        "Bob": 1,
    }


async def test_a_sheets_buttons_roll_for_its_owner_with_the_values_of_the_moment(thorin):
    sheet = await thorin.say("/char show")
    await thorin.say("/char set dex 18")
    await thorin.say("/char new Mira dex 8")
    roll = await thorin.press(sheet, "stealth")
    assert text(roll).startswith("Thorin rolls stealth, 1d20+7")
    assert text(await thorin.press(roll, "Again")).startswith("Thorin rolls stealth, 1d20+7")
    assert "Thorin's" in cause(await thorin.press(sheet, "rapier", user="Bob"))
    await thorin.say("/char delete Thorin")
    assert "out of date" in cause(await thorin.press(sheet, "rapier"))


@pytest.mark.parametrize("locale", ["en", "zh-CN", "zh-TW"])
@pytest.mark.parametrize("made", ["A 9 9 9 9 9 9 proficient animal handling", "A coc dex 9 pow 9"])
async def test_every_button_of_a_sheet_rolls(bot, locale, made):
    sheet = await bot.say(f"/char new {made}", locale=locale)
    labels = [button.label for row in sheet.buttons for button in row]
    assert len(labels) >= 6
    for label in labels:
        assert (await bot.press(sheet, label)).data["rolls"][0]["label"] == label


async def test_values_are_completed_once_each(thorin):
    assert (await thorin.complete("/roll 1d20+ste"))[1:] == ["1d20+stealth"]
    assert "rapier" in await thorin.complete("/secret ra")
    assert "use Thorin" in await thorin.complete("/char use t")
    assert "unset rapier" in await thorin.complete("/char unset r")


async def test_a_value_named_like_the_start_of_a_game_leaves_the_game_alone(thorin):
    assert "spell_dc = 8+prof+wis → 12" in await thorin.text("/char set spell dc = 8+prof+wis")
    roll = await rolled(thorin, "/roll spell dc spell_dc save +1 dmg 8d6")
    assert roll == "None: spell dc 12 save +1 dmg 8d6"
