import pytest
from hypothesis import example, given

from core.promotion.event import Form, Record, Rule, Steady
from core.promotion.ladder import kyu
from core.promotion.query import Query
from grammar.promotion.ladders import parse_ladder
from grammar.promotion.parser import parse_promotion
from grammar.promotion.spelling import spell, spell_ladder
from grammar.vocabulary import VOCABULARIES, Vocabulary
from tests.core.promotion.strategies import ladders, queries

FIVE_OF_SEVEN = Rule(halves=10, games=7)


@given(query=queries())
@example(query=Query(rank=2, rule=FIVE_OF_SEVEN))
@example(query=Query(rank=2, goal=4, rule=FIVE_OF_SEVEN))
@example(query=Query(rank=kyu(31), rule=FIVE_OF_SEVEN))
@example(query=Query(rule=FIVE_OF_SEVEN, rounds=7))
@example(query=Query(rule=FIVE_OF_SEVEN, rounds=7, draw=0.3))
@example(query=Query(rank=kyu(5), strength=Form(12, 20), rounds=7))
@example(query=Query(rule=FIVE_OF_SEVEN, strength=Form(999_999_999, 1_000_000_000)))
@example(query=Query(rule=FIVE_OF_SEVEN, target=1e-15))
def test_a_question_reads_back_as_itself(query):
    for vocabulary in VOCABULARIES.values():
        spelling = spell(query, vocabulary)
        assert parse_promotion(spelling) == query, spelling


@given(ladder=ladders())
def test_a_ladder_reads_back_as_itself(ladder):
    for vocabulary in VOCABULARIES.values():
        spelling = spell_ladder(ladder, vocabulary)
        assert parse_ladder(spelling) == ladder, spelling


@pytest.mark.parametrize(
    ("vocabulary", "spelling"),
    [
        (VOCABULARIES["en"], "5k 3-1 60% draw 30%"),
        (VOCABULARIES["zh_Hans"], "5级 3胜1负 胜率60% 和棋率30%"),
        (VOCABULARIES["zh_Hant"], "5級 3勝1敗 勝率60% 和局率30%"),
        (Vocabulary("without templates", {}), "5k 3-1 60% draw 30%"),
    ],
)
def test_a_language_has_its_own_spelling_or_else_english(vocabulary, spelling):
    query = Query(rank=kyu(5), record=Record(3, 1), strength=Steady(0.6), draw=0.3)
    assert spell(query, vocabulary) == spelling
