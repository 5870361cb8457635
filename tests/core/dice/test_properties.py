"""The counter, the roller and the simulator agree with brute force and with each other."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, reject
from scipy import stats

from core.budget import TooCostly
from core.dice.odds import Calculator, Effort
from core.dice.roller import roll_expression
from core.dice.simulator import simulate
from core.dice.source import RandomDice
from grammar.dice.parser import parse_dice
from tests.core.dice import brute_force
from tests.strategies import expressions, parsed


def counted(expression):
    try:
        return Calculator(Effort(0.2), []).odds(expression)
    except TooCostly:
        reject()


def fit(samples, totals):
    """The p-value of a chi-squared test, on stretches that each expect at least 10 samples."""
    seen, observed, expected = Counter(samples), [0], [0.0]
    for value, p in zip(totals.values.tolist(), totals.probs.tolist(), strict=True):
        if expected[-1] >= 10:
            observed.append(0)
            expected.append(0.0)
        observed[-1] += seen.pop(value, 0)
        expected[-1] += p * len(samples)
    assert not seen, "rolled a total that the odds call impossible"
    if len(expected) > 1 and expected[-1] < 10:
        observed[-2:], expected[-2:] = [sum(observed[-2:])], [sum(expected[-2:])]
    return stats.chisquare(observed, expected).pvalue if len(expected) > 1 else 1.0


@given(expressions)
def test_odds_match_brute_force(text):
    expression = parsed(text)
    odds = counted(expression)
    try:
        expected = brute_force.chances(expression)
    except brute_force.TooBig:
        reject()
    got = dict(zip(odds.totals.values.tolist(), odds.totals.probs.tolist(), strict=True))
    unfollowed = abs(1 - math.fsum(expected.values()))
    assert math.fsum(got.values()) == pytest.approx(1, abs=1e-13)
    for total in got.keys() | expected.keys():
        assert got.get(total, 0) == pytest.approx(expected.get(total, 0), abs=unfollowed + 1e-12)
    assert odds.low <= min(expected)
    assert odds.high >= max(expected)
    if odds.resolution == 1e-300:  # no unlimited explosion, so brute force saw everything
        assert (odds.low, odds.high) == (min(expected), max(expected))


@given(expressions)
def test_roller_and_simulator_match_the_odds(text):
    expression = parsed(text)
    totals, rng = counted(expression).totals, random.Random(text)
    assert (
        fit([roll_expression(expression, RandomDice(rng)).total for _ in range(300)], totals) > 1e-7
    )
    assert fit(simulate(expression, 20_000, np.random.default_rng(1)).tolist(), totals) > 1e-7


@pytest.mark.parametrize(
    "text", ["1d20", "2d20kh1", "4d6dl1", "4dF", "2d6!pkh2", "3d6kh2!!", "2d6ro<3", "1d30rr>2"]
)
def test_many_rolls_match_the_odds(text):
    expression, rng = parse_dice(text).questions[0].expressions[0], random.Random(7)
    samples = [roll_expression(expression, RandomDice(rng)).total for _ in range(10_000)]
    assert fit(samples, counted(expression).totals) > 0.001


def test_the_fit_notices_a_loaded_die():
    fair, rng = counted(parse_dice("1d20").questions[0].expressions[0]).totals, random.Random(7)
    assert fit(rng.choices(range(1, 21), [1] * 19 + [1.4], k=10_000), fair) < 0.001
