import asyncio

from tests.standins.process import serving


async def test_commands_are_localised_installable_and_uploaded_once(tmp_path, discord):
    for _ in range(2):
        async with serving(tmp_path, discord):
            assert discord.intents == 0
    assert discord.uploads_of_commands == 1
    roll = next(each for each in discord.commands if each["name"] == "roll")
    assert roll["name_localizations"] == {"zh-CN": "掷骰", "zh-TW": "擲骰"}
    assert (roll["integration_types"], roll["contexts"]) == ([0, 1], [0, 1, 2])
    assert roll["options"][0]["max_length"] == 1000


async def test_what_is_particular_to_discord(tmp_path, discord):
    async with serving(tmp_path, discord):
        assert (await discord.complete("/roll 2d2"))[:2] == ["2d2", "2d20kh1+5"]
        assert await discord.complete("/roll " + "1" * 200) == []
        assert "擲" in (await discord.say("/roll d6", language="zh-TW")).text
        assert (await discord.say("/roll 2d6+")).audience == 1

        assert "admins" in (await discord.say("/language zh", user=2)).text
        assert "中文" in (await discord.say("/language zh", user=2, private=True)).text

        slow = await discord.say("/odds 1000d1000kh500")  # deferred, then filled in
        assert slow.files
        assert slow.audience is None

        markup = (await discord.say("/roll d1 # **a** [b](c) <@1> `d`")).raw["content"]
        assert r"\*\*a\*\* [b]\(c) \<@1> \`d\`" in markup
    assert not discord.refusals


async def test_a_flood_is_told_to_slow_down_once(tmp_path, discord):
    async with serving(tmp_path, discord, ODDSBOT_RATE_LIMITS="on"):
        await asyncio.gather(*(discord.say("/roll", patience=2) for _ in range(30)))
        assert "rolls" in (await discord.say("/roll", user=2)).text
    assert sum("Too fast" in seen.text for seen in discord.seen) == 1
    assert sum("User1 rolls" in seen.text for seen in discord.seen) in (20, 21)  # one a second
