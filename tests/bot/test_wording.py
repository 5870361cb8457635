import random
import re
from string import Formatter

import pytest

from bot.adapters.layout import plain_text
from bot.chat.wording.numbers import number, percent
from bot.features.dice.wording import mistakes as dice_problems
from bot.features.dice.wording import rolls
from bot.features.promotion.wording import mistakes as problems
from bot.locales import ENGLISH
from core.chance import Chance
from core.dice.answers import throw
from core.dice.limits import Fault
from core.promotion.query import Flaw
from grammar.dice.parser import parse_dice
from grammar.dice.slips import Remark, Slip
from grammar.promotion.parts import Doubt
from tests import catalogue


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


class Loaded(random.Random):
    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def randint(self, low, high):
        return next(self.faces)


@pytest.mark.parametrize(
    ("dice", "faces", "expected"),
    [
        ("2d20kh1+5", [4, 20], "[~~4~~, 20] + 5 = 25 🌟 natural 20"),
        ("2d20kh1", [1, 7], "[~~1~~, 7] = 7"),
        ("1d20min20", [3], "[~~3~~→20] = 20"),
        ("1d20>=2", [1], "[1] = 1 💀 natural 1 · ❌ failure"),
        ("2d6ro1", [1, 1, 4], "[~~1~~→1, 4] = 5"),
        ("2d6!", [6, 2, 6, 1], "[6!, 6!, 1, 2] = 15"),
        ("1d6!!", [6, 6, 2], "[6!+6!+2] = 14"),
        ("1d6!p", [6, 6, 1], "[6!, 5!, 0] = 11"),
        ("3d6kh2!", [6, 1, 3, 2], "[6!, 2, ~~1~~, 3] = 11"),
        ("4d10t7f1ds10", [10, 7, 1, 3], "[10✓✓, 7✓, 1✗, 3] = 2"),
        ("{1d6,1d8+1}kh1*2", [2, 5], "{~~[2] = 2~~, [5] + 1 = 6} × 2 = 12"),
    ],
)
def test_a_roll_shows_what_happened_to_each_die(dice, faces, expected):
    (question,) = parse_dice(dice).questions
    reply = rolls.section(
        ENGLISH, rolls.understood(question), question, throw(question, Loaded(faces)), None
    )
    assert plain_text(reply.blocks[:1]).partition(": ")[2] == expected


def test_every_problem_has_a_sentence():
    assert set(dice_problems.CAUSES) == {*Slip, *Fault}
    assert set(dice_problems.REMARKS) == set(Remark)
    assert set(problems.CAUSES) == {*Doubt, *Flaw}


def test_the_chinese_catalogue_is_complete_and_keeps_every_value():
    def shape(message):
        names = {name for _, name, _, _ in Formatter().parse(message) if name}
        return names, len(re.findall(r"\*\*", message)), message.count("`")

    translations = catalogue.translations()
    assert set(translations) == set(catalogue.messages()), "run: make catalogue"
    for message, translation in translations.items():
        assert translation, message
        assert shape(translation) == shape(message), message
