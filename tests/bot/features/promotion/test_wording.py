from bot.features.promotion.wording import mistakes
from core.promotion.query import PlanMistake
from grammar.promotion.parts import PhrasingMistake


def test_every_mistake_has_a_sentence():
    assert set(mistakes.CAUSES) == {*PhrasingMistake, *PlanMistake}
