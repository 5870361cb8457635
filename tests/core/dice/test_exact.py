"""Large and awkward expressions, against icepool and exact integers."""

import math
from fractions import Fraction

import icepool
import numpy as np
import pytest
from icepool import d

from core.budget import Budget, TooCostly
from core.dice.answers import report
from core.dice.exact import count_exactly
from core.dice.odds import Effort
from core.dice.wide import as_wide_sum
from grammar.dice.parser import parse_dice


def question(text):
    return parse_dice(text).questions[0]


def counted(text):
    totals = count_exactly(question(text).expressions[0], Budget(2))
    return dict(zip(totals.values.tolist(), totals.probs.tolist(), strict=True))


def answer(text):
    return report(question(text), [], Effort(seed=1))


ORACLES = {
    "40d6": lambda: 40 @ d(6),
    "3d400": lambda: 3 @ d(400),
    "2d300+2d290kh1": lambda: 2 @ d(300) + d(290).highest(2),
    "20d20kh10": lambda: d(20).highest(20, 10),
    "30d6dl2": lambda: d(6).highest(30, 28),
    "150d4dh1": lambda: d(4).lowest(150, 149),
    "12d10kl4": lambda: d(10).lowest(12, 4),
    "15d8km5": lambda: d(8).middle(15, 5),
    "9d12dl1dh3": lambda: d(12).pool(9)[1:-3].sum(),
    "200d6kl1": lambda: d(6).lowest(200),
    "6d{1,7,1000000000}kh3": lambda: icepool.Die([1, 7, 10**9]).highest(6, 3),
    "7d{1,7,1000000000}km3": lambda: icepool.Die([1, 7, 10**9]).middle(7, 3),
    "20d10kh8cs=7": lambda: d(10).pool(20).highest(8).keep_outcomes([7]).size(),
    "(2d6)d8": lambda: (2 @ d(6)) @ d(8),
    "{1d4,1d6,1d8,1d10,1d12}kh3": lambda: icepool.highest(*map(d, (4, 6, 8, 10, 12)), keep=3),
    "1d100*1d100/1d6": lambda: d(100) * d(100) // d(6),
}


@pytest.mark.parametrize("text", ORACLES)
def test_matches_icepool(text):
    die = ORACLES[text]()
    expected = {total: ways / die.denominator() for total, ways in die.items() if ways}
    assert counted(text) == pytest.approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("4d6!", lambda: 4 @ d(6).explode(depth=25)),
        ("5d10!!kh3", lambda: d(10).explode(depth=18).highest(5, 3)),
        (
            "6d10!>=9cs>=8",
            lambda: (
                6 @ d(10).explode_to_pool(1, [9, 10], depth=26).keep_outcomes([8, 9, 10]).size()
            ),
        ),
        ("3d10!kh2", lambda: d(10).explode_to_pool(3, depth=17).highest(2).sum()),
    ],
)
def test_unlimited_explosions_match_icepool(text, oracle):
    die, got = oracle(), counted(text)
    for total, ways in die.items():
        assert got.get(total, 0) == pytest.approx(ways / die.denominator(), rel=0, abs=1e-15)


def ways_to_total(count, sides, total):
    spare = total - count
    return sum(
        (-1) ** k * math.comb(count, k) * math.comb(spare - k * sides + count - 1, count - 1)
        for k in range(spare // sides + 1)
    )


@pytest.mark.parametrize(
    ("count", "sides"), [(1000, 6), (2, 5001), (7, 30000), (100, 100), (1000, 100), (1000, 1000)]
)
def test_big_sums_keep_their_relative_accuracy_into_the_tails(count, sides):
    got = counted(f"{count}d{sides}")
    totals = [total for total, p in got.items() if p > 1e-300]
    for total in [*totals[:: len(totals) // 6], totals[-1]]:
        mirrored = min(total, count * (sides + 1) - total)
        expected = ways_to_total(count, sides, mirrored) / sides**count
        assert got[total] == pytest.approx(expected, rel=1e-11, abs=0)


@pytest.mark.parametrize(("count", "kept"), [(1000, 500), (1000, 990), (900, 7)])
def test_big_keeps_keep_their_relative_accuracy_into_the_tails(count, kept):
    expected = dict.fromkeys(range(kept, 3 * kept + 1), 0)
    for threes in range(count + 1):
        ways = math.comb(count, threes)
        for twos in range(count - threes + 1):
            expected[kept + min(threes, kept) + min(threes + twos, kept)] += ways
            ways = ways * (count - threes - twos) // (twos + 1)
    got, throws = counted(f"{count}d3kh{kept}"), 3**count
    for total, ways in expected.items():
        assert got.get(total, 0) == pytest.approx(ways / throws, rel=1e-11, abs=1e-311)


@pytest.mark.parametrize("text", ["3d7-2d5+4", "-(2d9+1d3)*3", "1d30+1d4", "2d6*-2"])
def test_the_closed_form_for_wide_sums_matches_convolution(text):
    wide, listed = (
        as_wide_sum(question(text).expressions[0]),
        count_exactly(question(text).expressions[0], Budget(1)),
    )
    assert (wide.low, wide.high, list(wide.modes)) == (listed.low, listed.high, listed.modes)
    assert (wide.mean, wide.sd) == pytest.approx((listed.mean, listed.sd))
    assert wide.quantile(0.31) == listed.quantile(0.31)
    for value in range(listed.low - 2, listed.high + 3):
        assert wide.split(value) == pytest.approx(listed.split(value))


@pytest.mark.parametrize("text", ["d1000000000", "3d1000000000+5", "200d1000", "1d200000*7"])
def test_wide_ranges_are_exact_and_binned(text):
    result = answer(text)
    assert result.summaries[0].trials is None
    assert result.table.is_binned
    assert result.table.probs.sum() == pytest.approx(1)
    assert len(result.charts[0]) <= 101


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d1000000000>999999990", 1e-8),
        ("d1000000000=d1000000000", 1e-9),
        ("2d20kh1>=d1000000000", 13.825e-9),
        ("1d100*1000000>=95000000", 0.06),
        ("1000d1000000000cs>=2=1000", (1 - 1e-9) ** 1000),
        ("d1000000=1 in 1000000", -math.expm1(1e6 * math.log1p(-1e-6))),
    ],
)
def test_wide_comparisons_are_exact(text, expected):
    chance = answer(text).chance
    assert (chance.p, chance.trials) == (pytest.approx(expected, rel=1e-11), None)


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("1000d6", 1000, 6000),
        ("2d6!kl1", 1, 5),
        ("100d20!kh100", 100, 2000),
        ("3d6!dl1", 2, None),
        ("1d6!-1d6!", None, None),
        ("min(1d6!,10)", 1, 10),
        ("abs(2*1d6-7)", 1, 5),
        ("12/(2*1d2-3)", -12, 12),
        ("10/1d6!", 0, 10),
        ("1d6!*0", 0, 0),
        ("2d6!1kh1", 2, 6),
    ],
)
def test_the_range_is_what_can_really_be_rolled(text, low, high):
    summary = answer(text).summaries[0]
    assert (summary.low, summary.high) == (low, high)


@pytest.mark.parametrize(
    ("text", "possible", "certain"),
    [
        ("1000d6>=6000", True, False),
        ("1000d6>6000", False, False),
        ("1000d6>1000", True, False),
        ("1000d6>=1000", True, True),
        ("1d6! >= 500", True, False),
        ("1d6! = 6", False, False),
        ("2*1d6 != 7", True, True),
    ],
)
def test_what_can_happen_is_known_even_when_its_chance_underflows(text, possible, certain):
    chance = answer(text).chance
    assert (chance.possible, chance.certain) == (possible, certain)


def test_a_fraction_is_given_only_when_it_is_the_true_value():
    assert answer("2d6>=10").chance.fraction == Fraction(1, 6)
    assert answer("d6=6 in 4").chance.fraction == Fraction(671, 1296)
    assert answer("100d2kh1+1d2>=4").chance.fraction is None  # a hair under 1/2


def test_what_cannot_be_counted_is_simulated_and_says_so():
    with pytest.raises(TooCostly):
        report(question("2d1000000000kh1"), [], Effort())
    summary = answer("2d1000000000kh1").summaries[0]
    assert summary.trials == 200_000
    assert abs(summary.mean - 2e9 / 3) < 2 * summary.mean_margin
    chance = answer("2d1000000000kh1 > d1000000000").chance
    assert abs(chance.p - 2 / 3) < 2 * chance.margin


def test_bars_hold_equal_numbers_of_totals_and_split_at_the_target():
    chart = answer("1d1000*3>=1000").charts[0]
    assert 1002 in chart.lows
    assert np.allclose(chart.probs[1:-1], chart.probs[1])
    assert chart.probs.sum() == pytest.approx(1)
