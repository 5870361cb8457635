"""Sixty parents ask at once, in a group to which Telegram allows 20 messages a minute."""

import asyncio

import pytest

from bot.adapters.telegram.outbox import CROWDED_SECONDS, GROUP_PACE, Outbox, Pace
from tests.standins.base import eventually
from tests.standins.in_process import connected
from tests.standins.process import serving
from tests.standins.telegram import Telegram

FIRST_PARENT = 100
OTHER_PARENTS = range(101, 160)
SPEED_UP = 60


def ask(group, parent):
    return asyncio.create_task(group.say("/promote 5级", user=parent, patience=240))


def notices(group):
    return [seen for seen in group.seen if "t.me/Odds_Bot?start=" in seen.text]


def edits(group):
    return [seen for seen in group.seen if seen.kind == "edit"]


async def check_that_toasts_and_other_chats_do_not_wait(group, card):
    for _ in range(2):
        toast = await group.press(card, "赢了", user=FIRST_PARENT)
        assert toast.kind == "toast"
        assert "1胜0负" in toast.text
    assert "rolls" in (await group.say("/roll", user=200, private=True)).text
    assert "rolls" in (await group.say("/roll", user=201, chat=-77)).text


async def check_that_all_are_answered_within_the_limit(group, questions):
    answers = await asyncio.gather(*questions)
    for parent, answer in zip(OTHER_PARENTS, answers, strict=True):
        assert f"User{parent} 问的：" in answer.text
    await eventually(lambda: edits(group))
    assert len(edits(group)) == 1
    assert len(notices(group)) == 1
    assert not group.refusals


async def test_sixty_parents_with_a_second_for_each_minute(tmp_path):
    outbox = Outbox(
        limited=True,
        group_pace=Pace(GROUP_PACE.count, GROUP_PACE.seconds / SPEED_UP),
        crowded_seconds=CROWDED_SECONDS / SPEED_UP,
    )
    async with (
        Telegram(group_limit=(20, 60 / SPEED_UP)) as group,
        connected(tmp_path, group, outbox=outbox),
    ):
        card = await group.say("/promote 7局5胜", user=FIRST_PARENT)
        # The next answer is held up, so that the queue fills however slow this machine is.
        group.faults["sendMessage"].append("stall")
        questions = [ask(group, OTHER_PARENTS[0])]
        await eventually(lambda: not group.faults["sendMessage"])
        questions += [ask(group, parent) for parent in OTHER_PARENTS[1:]]
        await eventually(lambda: notices(group))
        await check_that_toasts_and_other_chats_do_not_wait(group, card)
        assert not any(question.done() for question in questions)

        await group.release_hung_requests()
        await check_that_all_are_answered_within_the_limit(group, questions)


@pytest.mark.realtime
async def test_sixty_parents_in_real_time(tmp_path):
    async with (
        Telegram(group_limit=(20, 60)) as group,
        serving(tmp_path, group, ODDSBOT_RATE_LIMITS="on"),
    ):
        card = await group.say("/promote 7局5胜", user=FIRST_PARENT)
        questions = []
        for parent in OTHER_PARENTS:
            questions.append(ask(group, parent))
            await asyncio.sleep(0.1)
        await check_that_toasts_and_other_chats_do_not_wait(group, card)
        assert sum(question.done() for question in questions) == GROUP_PACE.count - 1

        await check_that_all_are_answered_within_the_limit(group, questions)
