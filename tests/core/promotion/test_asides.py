"""Tiers, cuts with a record, what-ifs and the further questions."""

from itertools import pairwise

import pytest
from scipy import integrate, stats

from core.promotion.answers import answer
from core.promotion.event import Form, PerGame, Record, RoundResult, Rule, Steady, Window
from core.promotion.ladder import PlaceRule, Rung, TierRule, WindowRule, kyu
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import plan
from core.promotion.query import Query

FIVE_OF_SEVEN = Rule(10, 7)
EVENS = 29 / 128
WIN = RoundResult.WIN
LOSS = RoundResult.LOSS
LADDER = (
    Rung(1, 4, PlaceRule(0.2, 7)),
    Rung(kyu(1), kyu(1), WindowRule((Window(3, 3),), 7)),
    Rung(kyu(9), kyu(2), TierRule((3, 4, 5), 5)),
)


def asked(**said):
    return answer(plan(Query(**said), LADDER), seed=1)


def test_each_tier_is_a_binomial_tail_from_the_record():
    found = asked(rank=kyu(5), record=Record(1, 1), strength=Steady(0.6))
    expected = [stats.binom.sf(wins - 2, 3, 0.6) for wins in (3, 4, 5)]
    assert [tier.chance.p for tier in found.tiers] == pytest.approx(expected)
    assert found.chance.p == pytest.approx(expected[0])


@pytest.mark.parametrize(
    ("record", "is_over", "ranks"),
    [
        (Record(3, 0), False, 1),
        (Record(3, 2), True, 1),
        (Record(5, 0), True, 3),
        (Record(0, 3), True, 0),
    ],
)
def test_tiers_are_played_on_while_a_higher_one_is_open(record, is_over, ranks):
    event = plan(Query(rank=kyu(5), record=record), LADDER).event
    assert (event.is_over, event.ranks_gained) == (is_over, ranks)


def test_a_climb_by_tiers_can_skip_ranks():
    climb = asked(rank=kyu(5), goal=kyu(3), tries=1).climb
    assert climb.chance_within.p == pytest.approx(6 / 32)
    assert climb.expected == pytest.approx((1 + 10 / 32 * 2) / 0.5)
    assert not asked(rank=kyu(6), goal=kyu(2), tries=1).chance.possible


def test_a_climb_goes_through_streaks_and_places():
    assert asked(rank=kyu(1), goal=3).climb.expected == pytest.approx(128 / 47 + 5 + 5)


def test_a_climb_by_place_simulates_a_stronger_child():
    once = asked(rank=1, strength=Steady(0.6)).chance
    climb = asked(rank=1, goal=3, strength=Steady(0.6)).climb
    assert climb.expected == pytest.approx(2 / once.p)
    assert climb.chance_within.p == pytest.approx(once.p**2)
    assert climb.chance_within.margin == pytest.approx(2 * once.p * once.margin, rel=0.05)


def test_the_table_of_a_cut_adds_up_to_its_headline():
    found = asked(top=10, players=64, rounds=7, record=Record(4, 1))
    by_wins = {score.halves // 2: score.chance.p for score in found.field.by_score}
    assert list(by_wins) == [4, 5, 6]
    total = by_wins[4] / 4 + by_wins[5] / 2 + by_wins[6] / 4
    assert found.chance.p == pytest.approx(total, abs=0.015)


def test_early_wins_help_in_the_tie_break():
    cut = {"top": 10, "players": 64, "rounds": 7, "record": Record(5, 2)}
    early = asked(**cut, order=(WIN,) * 5 + (LOSS,) * 2)
    late = asked(**cut, order=(LOSS,) * 2 + (WIN,) * 5)
    assert early.chance.p > late.chance.p + 0.3


@pytest.mark.parametrize("seed", range(3))
def test_more_wins_never_make_the_cut_less_often(seed):
    query = Query(top=4, players=8, rounds=40, record=Record(1, 0), draw=0.3, swiss=False)
    scores = answer(plan(query, LADDER), seed, seconds=0.01).field.by_score
    assert all(lower.chance.p <= higher.chance.p for lower, higher in pairwise(scores))


def test_a_what_if_leaves_the_event_as_it_stands():
    planned = plan(Query(rule=FIVE_OF_SEVEN, record=Record(3, 1), suppose=(LOSS,)), LADDER)
    found = answer(planned, seed=1)
    assert planned.event.record == Record(3, 1)
    assert (found.chance.p, found.as_things_stand.p) == (0.25, 0.5)


def test_a_what_if_uses_up_its_games_figures():
    found = asked(rule=Rule(4, 3), strength=PerGame((0.7, 0.6, 0.4)), suppose=(LOSS,))
    assert found.chance.p == pytest.approx(0.6 * 0.4)


def test_the_wait_is_geometric():
    wait = asked(rule=FIVE_OF_SEVEN, asks_wait=True, tries=3).wait
    assert wait.expected == pytest.approx(1 / EVENS)
    assert [wait.low, wait.median, wait.high] == list(stats.geom.ppf([0.1, 0.5, 0.9], EVENS))


def test_the_wait_counts_the_event_under_way():
    wait = asked(rule=FIVE_OF_SEVEN, record=Record(3, 1), asks_wait=True).wait
    assert wait.expected == pytest.approx(1 + 0.5 / EVENS)
    assert (wait.median, wait.high) == (1, 1 + stats.geom.ppf(0.8, EVENS))
    assert asked(rule=FIVE_OF_SEVEN, strength=Steady(0), asks_wait=True).wait.expected is None


def test_failures_share_one_unknown_strength():
    expected, _ = integrate.quad(
        lambda p: stats.binom.cdf(4, 7, p) ** 4 * stats.beta.pdf(p, 13, 9), 0, 1
    )
    found = asked(rule=FIVE_OF_SEVEN, strength=Form(12, 20), failures=4)
    assert found.failing_every_time.p == pytest.approx(expected)
    assert asked(rank=2, failures=4).failing_every_time.p == pytest.approx(0.8**4)


def test_the_other_rule_meets_the_same_child():
    found = asked(rank=kyu(1), other_rule=Rule(12, 9), record=Record(2, 0), strength=Steady(0.6))
    assert found.under_other_rule.p == pytest.approx(stats.binom.sf(3, 7, 0.6))


def test_a_class_is_binomial():
    passes = asked(rule=FIVE_OF_SEVEN, pupils=12).pupils
    expected = stats.binom(12, EVENS)
    assert (passes.mean, passes.sd) == pytest.approx((expected.mean(), expected.std()))
    assert [passes.low, passes.high] == list(expected.ppf([0.1, 0.9]))
    assert passes.at_least_one.p == pytest.approx(expected.sf(0))


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ({"record": Record(4, 2), "suppose": (WIN, WIN)}, "NO_GAMES_TO_SUPPOSE"),
        ({"record": Record(5, 0), "suppose": (LOSS,)}, "NO_GAMES_TO_SUPPOSE"),
        ({"suppose": (WIN,), "asks_wait": True}, "TOO_MUCH_AT_ONCE"),
        ({"rank": kyu(9), "goal": kyu(5), "pupils": 3}, "TOO_MUCH_AT_ONCE"),
        ({"asks_wait": True, "strength": Form(12, 20)}, "NEEDS_ONE_RATE"),
        ({"failures": 101}, "TRIES"),
        ({"other_rule": Rule(12, 5)}, "MORE_WINS_THAN_GAMES"),
        ({"other_rule": Rule(4, 3), "record": Record(3, 1)}, "RECORD_TOO_LONG"),
        ({"pupils": 0}, "PUPILS"),
        ({"pupils": 12, "players": 100}, "PUPILS_IN_FIELD"),
        ({"pupils": 12, "record": Record(1, 0)}, "PUPILS_OR_CHILD"),
        ({"tiers": (5, 8)}, "TIERS"),
    ],
)
def test_what_does_not_go_together_is_refused_with_a_question_that_works(said, kind):
    with pytest.raises(ImpossibleQuery) as raised:
        plan(Query(**{"rule": FIVE_OF_SEVEN, **said}), LADDER)
    assert raised.value.kind.name == kind
    assert plan(raised.value.likely[0], LADDER).event.rule.games == 7
