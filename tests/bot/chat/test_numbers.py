import pytest

from bot.chat.wording.numbers import number, percent
from core.chance import Chance


@pytest.mark.parametrize(
    ("chance", "decimals", "expected"),
    [
        (0.65625, 2, "65.63%"),
        (0.125, 0, "13%"),
        (0.004, 0, "0.4%"),
        (0.9975, 0, "99.8%"),
        (0.99979, 2, "99.98%"),
        (0.0, 0, "0%"),
        (1.0, 2, "100%"),
        (2.749e-38, 2, "2.7×10⁻³⁶%"),
        (Chance(1.0, 1e-30), 2, ">99.9999%"),
        (Chance(0.0, 1.0), 2, "<1×10⁻²⁹⁸%"),
        (Chance.of(0.0, 200_000), 0, "<0.1%"),
        (Chance.of(1.0, 10_000), 1, ">99.9%"),
        (Chance.of(1.0, 100), 1, ">97.0%"),
    ],
)
def test_percentages(chance, decimals, expected):
    assert percent(chance, decimals) == expected


def test_halves_round_up_whatever_the_float_says():
    assert [number(each) for each in (13.825, 7.175, 7.174999999999999, -1e-17, 1e15)] == [
        "13.83",
        "7.18",
        "7.18",
        "0",
        "1,000,000,000,000,000",
    ]
