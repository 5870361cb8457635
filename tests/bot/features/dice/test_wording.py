import random

import pytest

from bot.adapters.layout import plain_text
from bot.features.dice.wording import mistakes as dice_problems
from bot.features.dice.wording import rolls
from bot.features.promotion.wording import mistakes as problems
from bot.locales import ENGLISH
from core.dice.answers import throw
from core.dice.limits import Fault
from core.promotion.query import Flaw
from grammar.dice.mistakes import Remark, Slip
from grammar.dice.parser import parse_dice
from grammar.promotion.parts import Doubt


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
