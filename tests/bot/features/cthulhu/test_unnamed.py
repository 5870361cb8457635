import pytest


@pytest.fixture
async def harvey(bot):
    await bot.say("/char new Harvey coc")
    await bot.say("/cthulhu set luck 45 san 60 listen 50 hp 12")
    return bot


async def values(bot):
    return (await bot.say("/char show")).data["values"]


@pytest.mark.parametrize(
    ("message", "changed"),
    [
        ("/cthulhu spend luck 5", {"luck": 40}),
        ("/cthulhu I spend five points of luck", {"luck": 40}),
        ("/cthulhu set spend 5 luck", {"luck": 40}),
        ("/克蘇魯 花費5點幸運", {"luck": 40}),
        ("/克苏鲁 理智 恢复3点", {"san": 63}),
        ("/cthulhu hp -3", {"hp": 9}),
        ("/克苏鲁 理智 2/2", {"san": 58}),
        ("/克蘇魯 設定 聆聽70", {"listen": 70}),
        ("/cthulhu use listen 60", {}),
        ("/cthulhu listen+10", {}),
        ("/cthulhu show", {}),
        ("/克蘇魯 查看", {}),
    ],
)
async def test_what_changes_the_sheet(harvey, message, changed):
    before = await values(harvey)
    assert (await harvey.say(message)).ok
    after = await values(harvey)
    assert {name: after[name] for name in before if after[name] != before[name]} == changed


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("san -3", ["set san -3", "check san -3"]),
        ("add 10 to listen", ["set listen+10", "check listen+10"]),
        ("brawl 60 dodge 45", ["set brawl 60 dodge 45", "versus brawl 60 dodge 45"]),
        ("check spend 5 luck", ["set luck-5"]),
    ],
)
async def test_a_doubt_changes_nothing(harvey, typed, offers):
    before = await values(harvey)
    reply = await harvey.say(f"/cthulhu {typed}")
    assert reply.data["offers"] == [f"/cthulhu {offer}" for offer in offers]
    assert await values(harvey) == before
    for offer in reply.data["offers"]:
        assert (await harvey.say(offer)).ok


async def test_an_action_is_never_taken_for_a_skill(harvey):
    assert "press Push" in await harvey.refusal("/cthulhu push")
    assert "no undo" in await harvey.refusal("/cthulhu undo")
    assert "/help cthulhu" in await harvey.refusal("/cthulhu frobnicate")
    assert (await harvey.say("/cthulhu rename Harvey to Walters")).data["name"] == "Walters"
    await harvey.say("/cthulhu delete listen")
    assert "listen" not in await values(harvey)


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("yze 1 brawl", "yze 1", "brawl"),
        ("yze 3 stress 1 brawl the thug", "yze 3 stress 1", "brawl the thug"),
        ("blades 2 stealth", "blades 2", "stealth"),
        ("pbta 1 listen", "pbta +1", "listen"),
    ],
)
async def test_a_skill_beside_another_games_number_is_a_label(harvey, typed, dice, label):
    assert (await harvey.text(f"/roll {typed}")).startswith(f"Harvey rolls {label}, {dice}:")


async def test_nobody_spends_more_than_they_have(harvey):
    assert "luck is only 45" in await harvey.refusal("/cthulhu spend 46 luck")
    assert (await harvey.say("/cthulhu spend 45 luck")).data["values"] == {"luck": 0}
