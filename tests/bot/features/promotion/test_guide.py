from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.chat.translator import IN_ENGLISH
from bot.features.promotion import guide_steps
from bot.features.promotion.guide import lead_on
from bot.features.promotion.guide_steps import Topic
from core.promotion.event import Record, Rule, Steady
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from core.promotion.query import Query
from tests.bot.features.promotion.test_promote import at_least, labels, reply_to
from tests.bot.harness import cause, text
from tests.core.promotion.strategies import queries

NOT_SURE = "About half, or not sure"


async def pressing(bot, reply, *presses, **who):
    for label in presses:
        assert len(reply.buttons) <= 5
        assert all(len(row) <= 5 for row in reply.buttons)
        reply = await bot.press(reply, label, **who)
    return reply


async def test_nobody_needs_to_type(bot):
    opening = await bot.say("/promote")
    assert opening.ok
    assert opening.data["ladder"]
    card = await pressing(bot, opening, "2 kyu", "3", "1", "60%")
    assert card.edits
    assert text(card) == await bot.text("/promote 2k 3-1 60%")
    assert (await bot.press(card, "Won")).data["probability"] == at_least(1, 2, 0.6)


@pytest.mark.parametrize(
    ("question", "asks", "presses", "whole"),
    [
        ("3-1", "What is the rule", ["5 of 7", NOT_SURE], "5of7 3-1"),
        ("3-1 60%", "What is the rule", ["By rank", "5 kyu"], "5k 3-1 60%"),
        ("60%", "What is the rule", ["Another rule", "9", "7", "Not started yet"], "7of9 60%"),
        ("rounds 9 2-0", "How many wins does it take", ["6", "70%"], "6of9 2-0 70%"),
        ("3 dan", "3 dan is not on the ladder", ["6 of 9", "0", "2", "40%"], "3 dan 6of9 0-2 40%"),
        ("20k to 8k", "not on the ladder", ["3 of 5", NOT_SURE], "20k to 8k 3of5"),
        ("5-1", "What is the rule", ["5 of 7"], "5of7 5-1"),
        ("7of5 3-1", "the other way round", ["/promote 5of7 3-1"], "5of7 3-1"),
        ("5of7 6-4 60%", "That record has 10 games", ["4", "2"], "5of7 4-2 60%"),
        ("5of7 3-1 60% tries 101", "the limit of 100", ["Work it out"], "5of7 3-1 60%"),
        ("3胜1负", "几盘几胜", ["7盘5胜", "60%"], "7局5胜 3胜1负 胜率60%"),
        ("3勝1敗", "幾盤幾勝", ["7盤5勝", "60%"], "7局5勝 3勝1敗 勝率60%"),
    ],
)
async def test_what_is_missing_is_asked_for_and_the_rest_is_kept(
    bot, question, asks, presses, whole
):
    refusal = await bot.say(f"/promote {question}")
    assert asks in cause(refusal)
    assert text(await pressing(bot, refusal, *presses)) == await bot.text(f"/promote {whole}")


@pytest.mark.parametrize(
    ("question", "presses"),
    [
        ("top 5", ["5", "20"]),
        ("top 5 players 20", ["5"]),
        ("players 20", ["By place", "25%", "5"]),
    ],
)
async def test_an_event_by_place_is_asked_for_its_rounds_and_players(bot, question, presses):
    refusal = await bot.say(f"/promote {question}")
    card = await pressing(bot, refusal, *presses, "Not started yet", NOT_SURE)
    assert text(card).startswith("Top 5 of 20 after 5 rounds: 25.0%")


async def test_only_rules_that_hold_the_record_are_offered(bot):
    assert labels(await bot.say("/promote 4-4"))[:2] == ["6 of 9", "Another rule"]


async def test_the_ranks_are_the_chats_own_and_come_in_pages(bot):
    await bot.say("/ladder 1-30k 2of3")
    card = await pressing(bot, await bot.say("/promote"), "More", "1 kyu", "1", "0", NOT_SURE)
    assert card.data["probability"] == 0.75


async def test_back_takes_a_press_back_and_a_double_tap_counts_once(bot):
    wins = await pressing(bot, await bot.say("/promote"), "2 kyu")
    await bot.press(wins, "3")
    losses = await bot.press(wins, "3")
    assert "3 wins so far. And how many games lost?" in text(losses)
    strength = await pressing(bot, losses, "Back", "2", "1")
    await bot.press(strength, "60%")
    assert "2–1 so far" in text(await bot.press(strength, "60%"))


async def test_another_parent_starts_their_own_but_cannot_change_one_under_way(bot):
    opening = await bot.say("/promote")
    bobs = await bot.press(opening, "5 kyu", user="Bob")
    assert not bobs.edits
    assert "whoever asked" in cause(await bot.press(bobs, "2"))
    assert "Asked by Bob" in text(await pressing(bot, bobs, "Not started yet", "60%", user="Bob"))
    assert "2k" in text(await bot.press(opening, "2 kyu"))


async def test_the_answer_can_be_typed_instead(bot):
    refusal = await bot.say("/promote 3-1 60%")
    assert await reply_to(bot, refusal, "thanks") is None
    assert (await reply_to(bot, refusal, "5of7")).data["probability"] == at_least(2, 3, 0.6)
    players = await bot.say("/promote top 5 rounds 5")
    assert "players 57" in text(await reply_to(bot, players, "57"))


def test_a_refusal_with_nothing_understood_still_leads_on():
    said = IN_ENGLISH.line("I did not understand “{found}”.", found="banana")
    reply = lead_on(IN_ENGLISH, Query(), said).reply
    assert cause(reply).startswith("I did not understand “banana”.\nWhat is the rule")
    assert "5 of 7" in labels(reply)


SPOILERS = [
    {"rule": None},
    {"rule": None, "rank": None, "rounds": None, "players": None},
    {"rule": None, "rank": None, "rounds": 5000},
    {"rule": None, "rank": None, "record": Record(20, 20)},
    {"rule": Rule(20, 3)},
    {"record": Record(9, 9)},
    {"top": 500},
    {"tries": 0, "strength": Steady(0.6)},
]


@settings(max_examples=200)
@given(query=queries(), spoiler=st.sampled_from(SPOILERS))
@example(query=Query(goal=1), spoiler={"record": Record(20, 20)})
def test_buttons_lead_from_any_question_to_an_answer(query, spoiler):
    stage = guide_steps.first_stage(replace(query, **spoiler), SHANGHAI)
    for _ in range(10):
        if stage.topic is Topic.READY:
            break
        if numbers := guide_steps.numbers_offered(stage, SHANGHAI):
            stage = guide_steps.after_number(stage, numbers[0], SHANGHAI)
        elif detours := guide_steps.detours(stage, SHANGHAI):
            stage = replace(stage, topic=detours[0])
        else:
            stage = guide_steps.after_skip(stage, SHANGHAI)
    assert stage.topic is Topic.READY
    assert plan(stage.understood, SHANGHAI)
