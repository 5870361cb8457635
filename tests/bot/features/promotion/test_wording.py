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
