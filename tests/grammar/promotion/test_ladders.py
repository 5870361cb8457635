import pytest

from core.mistakes import Mistake
from core.promotion.event import Window
from core.promotion.ladder import SHANGHAI, PlaceRule, Rung, TierRule, WindowRule, kyu
from grammar.promotion.ladders import parse_ladder
from grammar.promotion.spelling import spell_ladder
from grammar.vocabulary import VOCABULARIES

EVERY_KIND = (
    Rung(5, 5, PlaceRule(3, 9, players=40)),
    Rung(1, 4, PlaceRule(0.2, 7)),
    Rung(kyu(2), kyu(1), WindowRule((Window(6, 6), Window(9, 12)), 20)),
    Rung(kyu(9), kyu(3), TierRule((3, 4, 5), 5)),
)


@pytest.mark.parametrize("vocabulary", VOCABULARIES.values(), ids=VOCABULARIES)
def test_every_kind_of_rung_reads_back_as_itself(vocabulary):
    assert parse_ladder(spell_ladder(EVERY_KIND, vocabulary)) == EVERY_KIND


def test_going_up_one_rank_does_not_start_a_rung():
    assert parse_ladder("1-2级7局5胜升一级，3级至5级7局4胜升一级") == SHANGHAI[:2]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1-4d top 20%", "NO_ROUNDS"),
        ("1-4d top 10 rounds 7", "NO_PLAYERS"),
        ("1-4d top 20% rounds 7 3-1", "LADDER_RUNG"),
        ("1k 3 in a row", "WITHIN_HOW_MANY"),
        ("1k 14 of any 20 within 900 games", "WINDOW_TOO_COSTLY"),
        ("5of7 1k 4of7", "UNEXPECTED"),
    ],
)
def test_a_rung_that_could_not_be_answered_is_refused(text, kind):
    with pytest.raises(Mistake) as raised:
        parse_ladder(text)
    assert raised.value.kind.name == kind
