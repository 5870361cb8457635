import math
import random
import statistics
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from core.promotion.answers import answer, chart_figures
from core.promotion.chances import chance, endings
from core.promotion.event import Event, PerGame, Record, Rule, Steady
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import plan
from grammar.promotion.parser import parse_promotion
from tests.core.promotion.plain_field import play_event


def planned(text):
    return plan(parse_promotion(text), SHANGHAI)


def asked(text):
    return answer(planned(text), seed=1)


def play_every_way(event, ps):
    """(round, passed) -> chance, stopping as soon as the event is decided."""
    found = {}
    for games in product((0, 1, 2), repeat=event.left):
        weights = [((1 - event.draw) * (1 - p), event.draw, (1 - event.draw) * p) for p in ps]
        weight = math.prod(odds[game] for odds, game in zip(weights, games, strict=True))
        for played in range(event.left + 1):
            score = event.record.halves + sum(games[:played])
            if score >= event.rule.halves or score + 2 * (event.left - played) < event.rule.halves:
                key = event.record.games + played, score >= event.rule.halves
                found[key] = found.get(key, 0) + weight
                break
    return found


shares = st.sampled_from([0, 0.1, 0.35, 0.5, 0.8, 1])


@given(
    st.data(), st.integers(1, 5), st.builds(Record, *[st.integers(0, 1)] * 4), shares, st.booleans()
)
def test_one_child_matches_every_way_of_playing_it_out(data, left, record, draw, steady):
    games = left + record.games
    ps = [data.draw(shares)] * left if steady else [data.draw(shares) for _ in range(left)]
    rule = Rule(data.draw(st.integers(1, 2 * games)), games)
    event = Event(rule, record, Steady(ps[0]) if steady else PerGame(tuple(ps)), draw)
    ways = play_every_way(event, ps)
    got = chance(event)
    passing, failing = (
        sum(p for (_, up), p in ways.items() if up is side) for side in (True, False)
    )
    assert (got.p, got.q) == pytest.approx((passing, failing), abs=1e-13)
    assert (got.possible, got.certain) == (passing > 0, failing == 0)
    for ending in [] if event.is_over else endings(event):
        expected = ways.get((ending.round, True), 0), ways.get((ending.round, False), 0)
        assert (ending.passes, ending.fails) == pytest.approx(expected, abs=1e-13)


def test_five_of_seven_is_29_in_128():
    assert asked("5of7").chance.fraction == Fraction(29, 128)


def test_a_long_event_keeps_its_tail():
    expected = sum(math.comb(1000, k) for k in range(900, 1001)) / 2**1000
    assert asked("900of1000").chance.p == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("text", "a", "b", "given_strength"),
    [
        ("5of7 form 12/20", 13, 9, lambda p: stats.binom.sf(4, 7, p)),
        ("5of7 form 0/1", 1, 2, lambda p: stats.binom.sf(4, 7, p)),
        ("5of7 form 12/20 3-1", 16, 10, lambda p: stats.binom.sf(1, 3, p)),
        ("5of7 form 12/20 bye", 13, 9, lambda p: stats.binom.sf(3, 6, p)),
        ("5of7 form 12/20 tries 3", 13, 9, lambda p: 1 - stats.binom.cdf(4, 7, p) ** 3),
        ("5of7 form 1/2 0-3 tries 2", 2, 5, lambda p: stats.binom.sf(4, 7, p)),
        ("600of1000 form 1/2 tries 100", 2, 2, lambda p: 1 - stats.binom.cdf(599, 1000, p) ** 100),
    ],
)
def test_form_averages_over_the_unknown_strength(text, a, b, given_strength):
    expected, _ = integrate.quad(
        lambda p: given_strength(p) * stats.beta.pdf(p, a, b), 0, 1, points=[0.56]
    )
    assert asked(text).chance.p == pytest.approx(expected, rel=1e-6 if "1000" in text else 1e-10)


def test_the_win_rate_needed_gives_the_target():
    assert stats.binom.sf(4, 7, asked("5of7 target 80%").strength_needed) == pytest.approx(0.8)
    assert stats.binom.sf(1, 3, asked("5of7 3-1 target 30%").strength_needed) == pytest.approx(0.3)
    assert asked("5of7 0-3 target 80%").strength_needed is None


def test_a_climb_under_one_rule_is_negative_binomial():
    climb = asked("5k to 1d 5of7 tries 20").climb
    waits = stats.nbinom(5, 29 / 128, loc=5)
    assert climb.expected == pytest.approx(waits.mean())
    assert climb.likely == tuple(waits.ppf([0.1, 0.9]))
    assert climb.chance_within.p == pytest.approx(waits.cdf(20))


def test_the_grid_holds_the_chance_from_each_record():
    grid = chart_figures(planned("5of7 60%").event).grid
    assert grid[1][3].p == pytest.approx(0.648)
    assert (grid[0][5].p, grid[3][0].p, grid[3][5]) == (1, 0, None)


@pytest.mark.parametrize(
    ("text", "players", "swiss", "spread"),
    [
        ("adjacent", 30, False, 0),
        ("swiss", 31, True, 0),
        ("spread 300 adjacent", 31, False, 300),
        ("spread 300", 30, True, 300),
    ],
)
def test_the_field_matches_a_plain_loop(text, players, swiss, spread):
    rng = random.Random(5)
    counts = []
    for _ in range(3000):
        ratings = [rng.gauss(0, spread) for _ in range(players)]
        counts.append(sum(wins >= 5 for wins in play_event(rng, players, 7, 5, swiss, ratings)[0]))
    passed = asked(f"5of7 players {players} {text}").field.passed
    assert passed.mean == pytest.approx(statistics.mean(counts), abs=0.08 * passed.sd + 0.01)
    assert passed.sd == pytest.approx(statistics.stdev(counts), rel=0.08)


def test_a_strong_child_does_worse_when_winners_meet_winners():
    rng = random.Random(5)
    passes = 0
    for _ in range(4000):
        ratings = [150, *(rng.gauss(0, 200) for _ in range(39))]
        passes += play_event(rng, 40, 7, 5, True, ratings)[0][0] >= 5
    result = asked("5of7 elo 1650 vs 1500 players 40 spread 200")
    assert result.chance.p == pytest.approx(passes / 4000, abs=0.03)
    assert result.chance.p < result.simple.p - 0.15


@pytest.mark.parametrize(
    "text", ["5of7 60%", "5of7 60% 3-1", "5of7 form 12/20", "4.5of7 70% draw 30% WD"]
)
def test_in_an_even_field_the_simulated_child_has_the_exact_chance(text):
    result = asked(f"{text} players 600 spread 1")
    assert result.chance.trials == 10_000
    assert result.chance.p == pytest.approx(result.simple.p, abs=2 * result.chance.margin)


def test_the_cut_matches_a_plain_loop():
    rng = random.Random(5)
    made = [0] * 6
    had = [0] * 6
    for _ in range(3000):
        ratings = [200] + [0] * 20
        wins, met = play_event(rng, 21, 5, None, True, ratings)
        order = sorted(
            range(21), key=lambda p: (wins[p], sum(wins[o] for o in met[p]), rng.random())
        )
        had[wins[0]] += 1
        made[wins[0]] += 0 in order[-6:]
    result = asked("top 6 players 21 rounds 5 elo 1700 vs 1500")
    assert result.chance.p == pytest.approx(sum(made) / 3000, abs=0.03)
    by_wins = {score.halves // 2: score.chance.p for score in result.field.by_score}
    assert (by_wins[5], by_wins[4], by_wins[2]) == (1, 1, 0)
    assert 0.2 < by_wins[3] < 0.4
    assert result.field.passed.values.tolist() == [6]


def test_a_huge_field_gets_fewer_events_and_says_how_many():
    huge = planned("500of1000 players 2000")
    assert huge.field.trials(1000) == 50
