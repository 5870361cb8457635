import asyncio
import re
import time

import pytest

from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import BOT, GROUP, Telegram, account

SILENCE = 0.5


async def test_what_is_particular_to_telegram(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        assert {each["command"] for each in telegram.menus[None]} >= {
            "roll",
            "odds",
            "promote",
            "help",
        }
        assert "掷骰" in telegram.menus["zh"][0]["description"]
        assert "edited_message" not in telegram.allowed_updates

        assert "/roll 2d20kh1" in (await telegram.say("/start", private=True)).text
        assert "rolls 2d6" in (await telegram.say("roll 2d6", private=True)).text
        card = await telegram.say("/promote@odds_bot 5of7", topic=9)
        assert "<code>/promote@Odds_Bot 5of7 3-1</code>" in card.raw["text"]
        assert card.message["message_thread_id"] == 9
        assert (await telegram.press(card, "Chart")).message["message_thread_id"] == 9

        await asyncio.sleep(SILENCE)
        before = len(telegram.seen)
        await telegram.deliver(edited_message=telegram.compose("/roll d20"))
        await telegram.say("/roll@other_bot d20", patience=0)
        await telegram.say("/weather", patience=0)
        await telegram.say("/roll d20", date=int(time.time()) - 3600, patience=SILENCE)
        assert len(telegram.seen) == before

        assert "admins" in (await telegram.say("/language zh", user=2)).text
        channel, group = {"id": -7, "type": "channel"}, {"id": GROUP, "type": "supergroup"}
        assert "admins" in (await telegram.say("/language zh", user=1, sender_chat=channel)).text
        assert (
            "中文" in (await telegram.say("/language zh", user=1087968824, sender_chat=group)).text
        )
        await telegram.deliver(message=telegram.compose("", migrate_to_chat_id=-42))
        await asyncio.sleep(SILENCE)
        assert "掷" in (await telegram.say("/roll", chat=-42)).text
    assert not telegram.refusals


@pytest.mark.parametrize("privacy_mode", [True, False])
async def test_an_event_day_in_chinese(tmp_path, privacy_mode):
    async with Telegram(privacy_mode) as group, serving(tmp_path, group):
        joining = group.compose("", language="zh", new_chat_members=[BOT])
        states = [{"user": BOT, "status": status} for status in ("left", "member")]
        change = {"chat": joining["chat"], "from": account(1, "zh"), "date": joining["date"]}
        await group.deliver(
            my_chat_member=change | {"old_chat_member": states[0], "new_chat_member": states[1]}
        )
        await group.deliver(message=joining)
        assert "隐私模式" in (await eventually(lambda: group.seen))[0].text

        for alias in ("/升级 7局5胜", "／promote 七局五胜", "/promote7局5胜"):
            answer = await group.say(alias)
            assert answer is None if privacy_mode else "22.7%" in answer.text
        assert await group.say("今天几点开始？", patience=SILENCE) is None
        assert sum("隐私模式" in seen.text for seen in group.seen) == 1

        question = await group.say("/promote@Odds_Bot 5胜", user=5)
        suggested = re.search(r"<code>(.+?)</code>", question.raw["text"])[1]
        card = await group.say(f"{suggested}，胜率六成", user=5)
        assert card.text.startswith("7局5胜：42.0%")
        assert "User5" in card.text
        card = await group.press(await group.press(card, "赢了", user=5), "输了", user=5)
        assert "目前1胜1负" in card.text
        assert (await group.press(card, "赢了", user=6, language="zh")).audience == 6

        card = await group.say("3胜1负", user=5, reply_to=card)
        assert "64.8%" in card.text
        assert await group.say("加油！666", user=6, reply_to=card, patience=SILENCE) is None
        others = await group.say("0胜3负", user=6, reply_to=card)
        assert "下次再来" in others.text
        card = await group.say("又赢了", user=5, reply_to=card)
        assert (await group.press(card, "图表", user=5)).files
        await eventually(lambda: "records.png" in group.seen[-1].files)
        assert "恭喜" in (await group.press(card, "赢了", user=5)).text
    assert not group.refusals


async def test_sixty_parents_in_one_minute(tmp_path):
    """In real time, against the real limit of 20 messages a minute."""
    async with (
        Telegram(group_limit=(20, 60)) as group,
        serving(tmp_path, group, ODDSBOT_RATE_LIMITS="on"),
    ):
        first = await group.say("/promote 7局5胜", user=100)
        parents = []
        for user in range(101, 160):
            parents.append(asyncio.create_task(group.say("/promote 5级", user=user, patience=240)))
            await asyncio.sleep(0.1)
        for _ in range(2):
            toast = await group.press(first, "赢了", user=100)
            assert (toast.kind, "1胜0负" in toast.text) == ("toast", True)
        assert "rolls" in (await group.say("/roll", user=200, private=True)).text
        assert "rolls" in (await group.say("/roll", user=201, chat=-77)).text
        assert sum(parent.done() for parent in parents) == 18

        answers = await asyncio.gather(*parents)
        await eventually(lambda: group.seen[-1].kind == "edit")
    assert all(f"User{user}：" in answer.text for user, answer in enumerate(answers, 101))
    assert sum(seen.kind == "edit" for seen in group.seen) == 1
    assert sum("t.me/Odds_Bot?start=" in seen.text for seen in group.seen) == 1
    assert not group.refusals
