import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.promotion.queries import LADDER_FORMAT
from bot.features.promotion.state import STATE_FORMAT, PromotionState
from bot.storage.formats import UnreadableDocument
from core.promotion.event import Form, PerGame, Rated, Record, RoundResult, Rule, Steady
from core.promotion.ladder import SHANGHAI, Rung, kyu
from core.promotion.query import Query
from tests.core.promotion.strategies import ladders, queries

FIVE_OF_SEVEN = Rule(halves=10, games=7)


def stored_and_read(stored_format, value):
    return stored_format.from_json(json.loads(json.dumps(stored_format.to_json(value))))


def version_1(question, results="", ladder=None):
    document = {"question": question, "results": results, "name": "Ana", "ladder": ladder}
    return STATE_FORMAT.from_json(document)


@given(queries(), st.none() | ladders(), st.lists(st.sampled_from(RoundResult)).map(tuple))
def test_a_state_is_read_as_it_was_stored(query, ladder, results):
    state = PromotionState(query=query, name="Ana", own_ladder=ladder, results=results)
    read = stored_and_read(STATE_FORMAT, state)
    assert read == state
    assert type(read.query.top) is type(query.top)  # places, or a share


@pytest.mark.parametrize(
    ("question", "query"),
    [
        ("5k", Query(rank=kyu(5))),
        ("10k to 1d 60%", Query(rank=kyu(10), goal=1, strength=Steady(0.6))),
        ("5of7 0-0", Query(rule=FIVE_OF_SEVEN, record=Record())),
        ("5of7 2-1 bye bye", Query(rule=FIVE_OF_SEVEN, record=Record(2, 1, byes=2))),
        ("4.5of7 3W2L1D draw 0%", Query(rule=Rule(9, 7), record=Record(3, 2, 1), draw=0)),
        ("2of3 70% 62.5% 40%", Query(rule=Rule(4, 3), strength=PerGame((0.7, 0.625, 0.4)))),
        ("1k gor 2100.5 vs 2000", Query(rank=kyu(1), strength=Rated("gor", 2100.5, 2000))),
        ("1k form 12/20 tries 3", Query(rank=kyu(1), strength=Form(12, 20), tries=3)),
        ("1k target 80% by round", Query(rank=kyu(1), target=0.8, by_round=True)),
        ("top 12 rounds 7 players 100 swiss", Query(top=12, rounds=7, players=100, swiss=True)),
        ("top 20% rounds 7 spread 0 adjacent", Query(top=0.2, rounds=7, spread=0, swiss=False)),
        # Version 1 wrote these, but could not read them back.
        ("2d 6of9", Query(rank=2, rule=Rule(12, 9))),
        ("1d to 3d 5of7", Query(rank=1, goal=3, rule=FIVE_OF_SEVEN)),
        ("31k 5of7", Query(rank=kyu(31), rule=FIVE_OF_SEVEN)),
        ("5of7 rounds 7", Query(rule=FIVE_OF_SEVEN, rounds=7)),
        ("5k form 12/20 rounds 7", Query(rank=kyu(5), strength=Form(12, 20), rounds=7)),
    ],
)
def test_a_question_of_version_1_is_the_one_that_was_asked(question, query):
    assert version_1(question).query == query


def test_version_1_keeps_its_presses_and_its_ladder():
    state = version_1("5k", "wld", "3-4d 6of9; 2k-2d 4.5of7; 3-9k 4of7; 30k 1of3")
    assert state.results == (RoundResult.WIN, RoundResult.LOSS, RoundResult.DRAW)
    assert state.own_ladder == (
        Rung(3, 4, Rule(12, 9)),
        Rung(kyu(2), 2, Rule(9, 7)),
        Rung(kyu(9), kyu(3), Rule(8, 7)),
        Rung(kyu(30), kyu(30), Rule(2, 3)),
    )


def test_text_that_version_1_never_wrote_is_unreadable():
    with pytest.raises(UnreadableDocument, match="not a question of version 1"):
        version_1("five of seven")


def test_a_ladder_is_stored_with_its_version_and_bare_rows_still_open():
    assert LADDER_FORMAT.to_json(SHANGHAI)["version"] == 2
    assert stored_and_read(LADDER_FORMAT, SHANGHAI) == SHANGHAI
    assert LADDER_FORMAT.from_json([[-1, 0, 10, 7], [-4, -2, 8, 7]]) == SHANGHAI[:2]
