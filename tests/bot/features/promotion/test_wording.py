import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bot.chat.translator import Translator
from bot.features.promotion.wording import mistakes, suggestions
from bot.locales.languages import LANGUAGES
from core.promotion.completing import can_be_answered
from core.promotion.event import RoundResult, Window
from core.promotion.ladder import SHANGHAI, PlaceRule, TierRule, WindowRule
from core.promotion.mistakes import PlanMistake
from core.promotion.planning import plan
from core.promotion.query import Query
from core.promotion.rules import as_query
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.parser import parse_promotion
from tests.bot.features.promotion.test_promote import reply_to
from tests.bot.harness import suggested, text
from tests.core.promotion.strategies import ladders, queries


def test_every_mistake_has_a_sentence():
    assert set(mistakes.CAUSES) == {*PhrasingMistake, *PlanMistake}


OTHER_RULES = [
    as_query(WindowRule(windows=(Window(3, 3),), games=7)),
    as_query(WindowRule(windows=(Window(4, 4), Window(5, 7)), games=10)),
    as_query(TierRule(tiers=(3, 4, 5), games=5)),
    as_query(PlaceRule(top=0.2, games=7, players=None)),
    Query(rank=0),
    Query(rank=-3),
]
games = st.lists(st.sampled_from([RoundResult.WIN, RoundResult.LOSS, RoundResult.BYE]), max_size=5)
under_way = st.builds(
    lambda rule, results: rule.after(*results), st.sampled_from(OTHER_RULES), games
)


def rounds_lost(event):
    """Where the order matters."""
    return event.windows and [result is RoundResult.LOSS for result in event.order]


@settings(max_examples=400)
@given(query=queries() | under_way, ladder=st.just(SHANGHAI) | ladders())
@example(query=parse_promotion("9 dan 5of7 5-0"), ladder=SHANGHAI)
@example(query=OTHER_RULES[0].after(RoundResult.WIN, RoundResult.LOSS), ladder=SHANGHAI)
@example(query=OTHER_RULES[1].after(RoundResult.WIN), ladder=SHANGHAI)
@example(query=parse_promotion("1k 5-0"), ladder=SHANGHAI)
@example(query=parse_promotion("5of7 60% 3-1"), ladder=SHANGHAI)
def test_every_hint_keeps_the_record_and_works_in_every_language(query, ladder):
    assume(can_be_answered(query, ladder))
    asked = plan(query, ladder)
    hints = [
        suggestions.next_question(Translator(language), asked, ladder) for language in LANGUAGES
    ]
    commands = [hint.parts[-1].text.removeprefix("/promote ") for hint in hints if hint]
    hinted = [plan(parse_promotion(command), ladder) for command in commands]
    for following in hinted:
        assert following.event == hinted[0].event
        if asked.event.record.games and not asked.event.passed:  # a pass leads to a new event
            assert following.event.record.halves == asked.event.record.halves
            assert following.event.record.losses == asked.event.record.losses
            assert following.event.left == asked.event.left
            assert following.event.rule == asked.event.rule
            assert rounds_lost(following.event) == rounds_lost(asked.event)


@pytest.mark.parametrize("question", ["4of7 0-3", "5k 1-2"])
async def test_a_child_who_is_behind_is_not_taken_for_the_stronger(bot, question):
    answer = await bot.say(f"/promote {question}")
    assert "Stronger" not in text(answer)
    (hint,) = suggested(answer)
    assert (await bot.say(hint)).data["probability"] > answer.data["probability"]


async def test_the_caveat_about_shanghai_comes_once(bot):
    asked = await bot.say("/promote 2k 1-0")
    assert "Shanghai" in text(asked)
    won = await bot.press(asked, "Won")
    assert "Shanghai" not in text(won)
    assert "Shanghai" not in text(await reply_to(bot, won, "3-1"))
    await bot.say("/child add Emma 2k")
    assert "Shanghai" in await bot.text("/promote Emma 1-1")
    assert "Shanghai" not in await bot.text("/promote Emma won")


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("7局5胜", "7盘5胜：22.7%（29/128，大约每四五个孩子过一个）"),
        ("7局5勝", "假設每盤輸贏各半。"),
        ("5of7 3-2", "(1/4, about one child in four)"),
        ("5of7 30%", "(about one child in 35)"),
        ("7局5胜 0胜3负", "这次胜局不够了"),
        ("1级 5胜1负", "定段成功"),
        ("2段 7局5胜 5胜1负", "升段成功"),
        ("2级 5胜1负", "升级成功"),
    ],
)
async def test_it_speaks_as_a_parent_would(bot, question, said):
    assert said in await bot.text(f"/promote {question}")
