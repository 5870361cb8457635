import pytest
from scipy.stats import binom

from core.promotion.day import day
from core.promotion.event import PerGame, Record, RoundResult, Rule, Steady
from core.promotion.ladder import SHANGHAI
from core.promotion.query import Query

WIN, LOSS = RoundResult.WIN, RoundResult.LOSS
FIVE_OF_SEVEN = Query(rule=Rule(10, 7), strength=Steady(0.6))


def day_of(query, *earlier):
    return day(query, earlier, SHANGHAI, seed=0, seconds=1)


def scores(moments):
    return [(moment.record.wins, moment.record.losses, moment.result) for moment in moments]


def test_each_round_has_the_chance_as_it_stood_then():
    so_far = day_of(FIVE_OF_SEVEN.after(WIN, LOSS, WIN))
    assert scores(so_far.moments) == [(0, 0, None), (1, 0, WIN), (1, 1, LOSS), (2, 1, WIN)]
    assert scores(so_far.next_game) == [(3, 1, WIN), (2, 2, LOSS)]
    for record, found, _ in (*so_far.moments, *so_far.next_game):
        assert found.p == pytest.approx(binom.sf(4 - record.wins, 7 - record.games, 0.6))


def test_no_order_is_made_up_and_a_corrected_record_is_left_out():
    mistaken = FIVE_OF_SEVEN.updated(Query(record=Record(1, 2)))
    told = FIVE_OF_SEVEN.updated(Query(record=Record(2, 1)))
    so_far = day_of(told.after(WIN), mistaken, told)
    assert scores(so_far.moments) == [(0, 0, None), (2, 1, None), (3, 1, WIN)]


def test_figures_for_each_game_are_used_up_in_turn():
    asked = Query(rule=Rule(4, 3), strength=PerGame((0.7, 0.6, 0.4)))
    chances = [moment.chance.p for moment in day_of(asked.after(LOSS), asked).moments]
    assert chances == pytest.approx([0.7 * (1 - 0.4 * 0.6) + 0.3 * 0.24, 0.24])


def test_a_long_event_shows_its_latest_games():
    so_far = day_of(Query(rule=Rule(1000, 1000)).after(*[WIN, LOSS] * 200))
    assert [moment.record.games for moment in so_far.moments] == list(range(390, 401))


def test_a_finished_event_has_no_next_game():
    assert day_of(FIVE_OF_SEVEN.after(*[WIN] * 5)).next_game == []
