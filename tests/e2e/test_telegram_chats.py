"""Invitations, forwarded messages, groups that forbid files, and a channel's direct messages."""

import asyncio

import pytest

from tests.standins.base import eventually
from tests.standins.process import serving
from tests.standins.telegram import DIRECT_MESSAGES, GROUP, Telegram, membership_change

SILENCE = 0.5
GREETING = "I am Oddsbot"
MACROS = ("macros.txt", b"axe = 1d12")


def greeted(telegram):
    return [seen.message["chat"]["id"] for seen in telegram.seen if GREETING in seen.text]


async def test_an_invite_link_greets_once(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        for chat, seconds_apart in ((-1, 0), (-2, 1), (-3, 10)):
            await telegram.invite_by_link(seconds_apart, chat=chat)
        await eventually(lambda: len(telegram.seen) >= 3)
        await asyncio.sleep(SILENCE)
        assert sorted(greeted(telegram)) == [-3, -2, -1]

        assert GREETING in (await telegram.say("/start@Odds_Bot", chat=-1)).text
        telegram.clock_ahead = 60  # the link again, to a group that already has the bot
        assert GREETING in (await telegram.say("/start@Odds_Bot hello", chat=-1)).text
        for _ in range(2):
            assert GREETING in (await telegram.say("/start hello", private=True)).text


async def test_an_invitation_that_reaches_two_processes_greets_once(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        joining = telegram.compose("")
        await telegram.deliver(my_chat_member=membership_change(joining, "left", "member"))
        await eventually(lambda: telegram.seen)
    async with serving(tmp_path, telegram):
        await telegram.say("/start@Odds_Bot hello", date=joining["date"] + 1, patience=SILENCE)
    assert greeted(telegram) == [GROUP]


async def test_a_forwarded_command_does_not_run_but_a_forwarded_file_can_be_used(tmp_path):
    async with Telegram(privacy_mode=False) as telegram, serving(tmp_path, telegram):
        for private in (False, True):
            for text in ("/roll d20", "roll d20", "/升级 7局5胜", "/macro save axe d4"):
                await telegram.say(text, forwarded=True, private=private, patience=0)
        await telegram.say("/macro import", file=MACROS, forwarded=True, patience=SILENCE)
        assert not telegram.seen

        hint = await telegram.say("/macro import", file=MACROS, forwarded=True, private=True)
        assert hint.text.startswith("To use this file, reply to it")
        file = telegram.last_update["message"]
        imported = await telegram.say("/macro import", private=True, reply_to_message=file)
        assert imported.text == "Imported 1 macro."


async def test_where_uploads_are_forbidden_the_answer_comes_without_them(tmp_path, telegram):
    async with serving(tmp_path, telegram):
        whole = await telegram.say("/odds 2d6>=10", topic=9)
        assert whole.files

        telegram.forbidden = {"photos"}
        bare = await telegram.say("/odds 2d6>=10", topic=9)
        assert bare.text.startswith(whole.text)
        assert "does not let me send pictures" in bare.text
        assert bare.message["message_thread_id"] == 9
        assert bare.buttons.keys() == whole.buttons.keys()
        assert "rolls 2d6" in (await telegram.press(bare, "Roll")).text
        card = await telegram.say("/promote 5of7", language="zh")
        assert "不允许我发送图片" in (await telegram.press(card, "图表", language="zh")).text

        await telegram.say("/macro save axe 1d12")
        assert (await telegram.say("/macro export")).files
        telegram.forbidden = {"documents"}
        assert "does not let me send files" in (await telegram.say("/macro export")).text


@pytest.mark.parametrize(
    "fault", [("Bad Request: IMAGE_PROCESS_FAILED", 400), ("Request Entity Too Large", 413)]
)
async def test_an_upload_that_telegram_turns_down_leaves_the_answer(tmp_path, telegram, fault):
    telegram.upload_fault = fault
    async with serving(tmp_path, telegram):
        answer = await telegram.say("/odds 2d6>=10", private=True)
    assert "16.67%" in answer.text
    assert "Telegram did not take odds.png" in answer.text


async def test_each_subscriber_has_a_topic_in_a_channels_direct_messages(tmp_path, telegram):
    async def say(text, user):
        return await telegram.say(text, user=user, chat=DIRECT_MESSAGES)

    async with serving(tmp_path, telegram):
        joining = telegram.compose("", chat=DIRECT_MESSAGES)
        await telegram.deliver(my_chat_member=membership_change(joining, "left", "member"))
        roll = await say("/roll d20 mine", user=5)
        assert roll.audience == 5
        assert (await telegram.press(roll, "Again", user=5)).audience == 5
        chart = await say("/odds 300d1000kh150", user=6)  # slow enough to show typing elsewhere
        assert chart.files
        assert chart.audience == 6
        assert "mine" in (await say("/history", user=5)).text
        assert "mine" not in (await say("/history", user=6)).text
        assert "rolls 1d20" in (await say("/secret d20", user=5)).text
    assert not telegram.refusals
