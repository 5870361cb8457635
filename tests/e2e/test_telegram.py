import asyncio
import re
import time

import pytest

from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import BOT, GROUP, Telegram, membership_change

SILENCE = 0.5
ADMINS_ONLY = "Only this chat's admins"


async def test_what_is_particular_to_telegram(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        listed = {entry["command"] for entry in telegram.menus[None]}
        assert listed >= {"roll", "odds", "promote", "help"}
        assert "掷骰" in telegram.menus["zh"][0]["description"]
        assert "edited_message" not in telegram.allowed_updates

        assert "/roll 2d20kh1" in (await telegram.say("/start", private=True)).text
        assert "rolls 2d6" in (await telegram.say("roll 2d6", private=True)).text
        assert "50.0%" in (await telegram.say("7局5胜 3胜1负", private=True)).text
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

        assert ADMINS_ONLY in (await telegram.say("/language zh", user=2)).text
        channel = {"id": -7, "type": "channel"}
        group = {"id": GROUP, "type": "supergroup"}
        assert ADMINS_ONLY in (await telegram.say("/language zh", user=1, sender_chat=channel)).text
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
        await group.deliver(my_chat_member=membership_change(joining, "left", "member"))
        await group.deliver(message=joining)
        assert "隐私模式" in (await eventually(lambda: group.seen))[0].text

        for alias in ("/升级 7局5胜", "／promote 七局五胜", "/promote7局5胜"):
            answer = await group.say(alias)
            if privacy_mode:
                assert answer is None
            else:
                assert "22.7%" in answer.text
        assert await group.say("7局5胜，今天几点开始？", patience=SILENCE) is None
        assert sum("隐私模式" in seen.text for seen in group.seen) == 1

        question = await group.say("/promote@Odds_Bot 5局7胜", user=5)
        suggested = re.search(r"<code>(.+?)</code>", question.raw["text"])[1]
        card = await group.say(f"{suggested}，胜率六成", user=5)
        assert card.text.startswith("7盘5胜：42.0%")
        assert "User5" in card.text
        card = await group.press(await group.press(card, "赢了", user=5), "输了", user=5)
        assert "目前1胜1负" in card.text
        refusal = await group.press(card, "赢了", user=6, language="zh")
        assert refusal.audience == 6
        assert "只有 User5" in refusal.text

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


async def test_an_app_in_traditional_chinese_is_answered_in_it(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        assert set(telegram.menus) == {None, "zh"}  # Telegram has one menu for both scripts
        roll = await telegram.say("/roll d1", language="zh-hant")
        assert roll.text.startswith("User1 擲 1d1")
        again = await telegram.press(roll, "再擲一次", user=2, language="zh-hans")
        assert again.text.startswith("User2 掷 1d1")

        card = await telegram.say("/升級 7局5勝", private=True, language="zh-hant")
        assert card.text.startswith("7盤5勝：22.7%")
        card = await telegram.press(card, "贏了", language="zh-hant")
        assert "目前1勝0敗" in card.text
        refusal = await telegram.say("/language en", user=2, language="zh-hant")
        assert refusal.text == "只有這個群組的管理員可以修改。"
    assert not telegram.refusals
