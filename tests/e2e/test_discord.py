import asyncio

from bot.chat.command import Command, Commands
from bot.chat.reply import File, Reply, line_of
from tests.standins.base import eventually
from tests.standins.in_process import connected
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


async def test_a_slow_answer_is_deferred_and_a_slow_secret_stays_hidden(tmp_path, discord):
    def all_deferred():
        return all(pending.answered for pending in discord.pending.values())

    async def roll(request, services):
        await eventually(all_deferred)
        return Reply([line_of("17")], files=[File("odds.png", b"chart")])

    async def roll_secretly(request, services):
        await eventually(all_deferred)
        return Reply([line_of("A secret roll")], secret=[line_of("20")])

    commands = [
        Command("roll", "Slow", roll),
        Command("secret", "Slow", roll_secretly, secret=True),
    ]
    async with connected(tmp_path, discord, Commands(commands)):
        answer, _ = await asyncio.gather(discord.say("/roll"), discord.say("/secret", user=2))
    assert answer.files == {"odds.png": b"chart"}
    audiences = {seen.text: seen.audience for seen in discord.seen}
    assert audiences == {"17": None, "20": 2, "A secret roll": None}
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
    assert commands["roll"]["options"][0]["name_localizations"]["zh-TW"] == "內容"
    assert "機率" in commands["roll"]["description_localizations"]["zh-TW"]
    for command in discord.commands:  # Discord does not fall back from one script on the other
        for part in (command, *command.get("options", [])):
            assert part["description_localizations"].keys() >= {"zh-CN", "zh-TW"}


async def test_a_flood_is_told_to_slow_down_once(tmp_path, discord):
    async with serving(tmp_path, discord, ODDSBOT_RATE_LIMITS="on"):
        await asyncio.gather(*(discord.say("/roll", patience=2) for _ in range(30)))
        assert "rolls" in (await discord.say("/roll", user=2)).text
    assert sum("Too fast" in seen.text for seen in discord.seen) == 1
    assert sum("User1 rolls" in seen.text for seen in discord.seen) in (20, 21)  # one a second
