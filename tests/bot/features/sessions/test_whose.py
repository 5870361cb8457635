import pytest

from tests.bot.harness import text


@pytest.fixture
async def evening(bot):
    await bot.say("/session start")
    await bot.say("/roll 1d4")
    await bot.say("/char new Harvey coc")
    await bot.say("/roll 1d6")
    await bot.say("/cthulhu bout")
    await bot.say("/roll 1d8", user="Tom")
    await bot.say("/roll 1d10", user="Tommy")
    return bot


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("Tom", ["1d8"]),
        ("for Tom's rolls", ["1d8"]),
        ("tomm", ["1d10"]),
        ("me", ["1d4", "1d6", "1d10", "1d10"]),
        ("我的", ["1d4", "1d6", "1d10", "1d10"]),
        ("Harvey 2", ["1d10", "1d10"]),
        ("last 2", ["1d8", "1d10"]),
    ],
)
async def test_one_persons_history(evening, typed, dice):
    rolls = (await evening.say(f"/history {typed}")).data["rolls"]
    assert [roll["expression"] for roll in rolls] == dice


async def test_luck_has_each_person_once_and_accounts_for_every_roll(evening):
    reply = await evening.say("/luck")
    rolls = {player["name"]: player["rolls"] for player in reply.data["players"]}
    assert rolls == {"Ana": 2, "Tom": 1, "Tommy": 1}
    assert "Ana (Harvey)" in text(reply)
    assert "This session, 6 rolls" in text(reply)
    assert "Not judged: 2" in text(reply)
    assert "6 rolls" in await evening.text("/session end")


async def test_one_persons_luck(evening):
    for typed, name in (("me", "Ana"), ("Harvey", "Ana"), ("Tom", "Tom")):
        players = (await evening.say(f"/luck {typed}")).data["players"]
        assert [player["name"] for player in players] == [name]
    assert "no recent rolls by “Zoe”" in await evening.text("/luck Zoe")
    assert "no recent rolls by “Zoe”" in await evening.refusal("/history Zoe")
