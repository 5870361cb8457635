import pytest
from hypothesis import example, given

from bot.chat.translator import IN_ENGLISH, Translator
from bot.features.promotion.wording import mistakes, suggestions
from bot.locales.languages import LANGUAGES
from core.promotion.ladder import SHANGHAI
from core.promotion.mistakes import PlanMistake
from core.promotion.planning import plan
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.parser import parse_promotion
from tests.core.promotion.strategies import plans


def test_every_mistake_has_a_sentence():
    assert set(mistakes.CAUSES) == {*PhrasingMistake, *PlanMistake}


@given(planned=plans())
@example(planned=plan(parse_promotion("9 dan 5of7 5-0"), SHANGHAI))
def test_the_next_question_is_understood_and_the_same_in_every_language(planned):
    def suggested(t):
        command = suggestions.next_question(t, planned).parts[-1].text
        return parse_promotion(command.removeprefix("/promote "))

    for language in LANGUAGES:
        assert suggested(Translator(language)) == suggested(IN_ENGLISH)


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
