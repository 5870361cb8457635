import asyncio

from tests.standins.process import serving


async def test_commands_are_localised_installable_and_uploaded_once(tmp_path, discord):
    for _ in range(2):
        async with serving(tmp_path, discord):
            assert discord.intents == 0
    assert discord.uploads_of_commands == 1
    roll = next(command for command in discord.commands if command["name"] == "roll")
    assert roll["name_localizations"] == {"zh-CN": "掷骰", "zh-TW": "擲骰"}
    assert (roll["integration_types"], roll["contexts"]) == ([0, 1], [0, 1, 2])
    assert roll["options"][0]["max_length"] == 1000


async def test_what_is_particular_to_discord(tmp_path, discord):
    async with serving(tmp_path, discord):
        assert (await discord.complete("/roll 2d2"))[:2] == ["2d2", "2d20kh1+5"]
        assert await discord.complete("/roll " + "1" * 200) == []
        mistake = await discord.say("/roll 2d6+")
        assert mistake.audience == 1
        assert "missing after “+”" in mistake.text

        assert "Only this chat's admins" in (await discord.say("/language zh", user=2)).text
        assert "中文" in (await discord.say("/language zh", user=2, private=True)).text

        markup = (await discord.say("/roll d1 # **a** [b](c) <@1> `d`")).raw["content"]
        assert r"\*\*a\*\* [b]\(c) \<@1> \`d\`" in markup
    assert not discord.refusals


async def test_an_app_in_traditional_chinese_has_its_own_menu_and_answers(tmp_path, discord):
    async with serving(tmp_path, discord):
        odds = await discord.say("/odds 2d6>=10", language="zh-TW")
        assert "精確計算" in odds.text
        assert odds.files
        assert (await discord.press(odds, "擲骰", language="zh-TW")).text.startswith("User1 擲 2d6")
        assert "精确计算" in (await discord.say("/odds 2d6>=10", language="zh-CN")).text
        mistake = await discord.say("/roll 2d6+", language="zh-TW")
        assert mistake.text.startswith("「+」後面少了內容。")
    assert not discord.refusals

    commands = {command["name"]: command for command in discord.commands}
    assert commands["odds"]["name_localizations"] == {"zh-CN": "概率", "zh-TW": "機率"}
    assert commands["macro"]["name_localizations"]["zh-TW"] == "巨集"
    assert commands["macro"]["options"][0]["name_localizations"]["zh-TW"] == "儲存"
    assert "機率" in commands["roll"]["description_localizations"]["zh-TW"]


async def test_every_command_of_a_flood_is_answered_but_only_its_sender_sees_the_refusals(
    tmp_path, discord
):
    async with serving(tmp_path, discord, ODDSBOT_RATE_LIMITS="on"):
        card = await discord.say("/roll d6", user=2)
        commands = [discord.say("/roll", patience=5) for _ in range(30)]
        presses = [discord.press(card, "Again", patience=5) for _ in range(5)]
        answers = await asyncio.gather(*commands, *presses)
        await discord.redeliver()
        assert "rolls" in (await discord.say("/roll", user=2)).text
    assert None not in answers
    refused = [seen for seen in answers if "User1 rolls" not in seen.text]
    assert len(answers) - len(refused) in (20, 21)  # one a second
    assert {(seen.text[:9], seen.audience) for seen in refused} == {("Too fast!", 1)}
    assert not discord.refusals


async def test_only_the_owner_of_a_group_chat_is_its_admin(tmp_path, discord):
    group = {"between": [3, 4, 5], "channel": 900}
    async with serving(tmp_path, discord):
        await discord.say("/league load demo", user=5, **group)
        for change in (
            "/language zh",
            "/ladder reset",
            "/macro chat save a d6",
            "/league load demo",
        ):
            assert "admins" in (await discord.say(change, user=4, **group)).text
        assert "中文" in (await discord.say("/language zh", user=3, **group)).text
        assert "中文" in (await discord.say("/language zh", user=4, between=[3, 4])).text
    assert not discord.refusals
