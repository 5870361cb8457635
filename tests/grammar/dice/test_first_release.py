"""Macros that commit 338c3a3 stored as text, each beside the roll that it gave there."""

import pytest

from grammar.dice.names import Macro
from grammar.dice.parser import parse_dice

OTHERS = {"sword": "1d20+7", "dex": "3", "bow": "attack +5 dmg 1d8+dex", "fate": "3d6"}


@pytest.mark.parametrize(
    ("stored", "rolls"),
    [
        ("8d6 halved", ["8d6 # halved"]),
        ("1d20+7 no advantage", ["2d20kh1+7 # no"]),
        ("2d6+4 reroll ones", ["2d6+4 # reroll ones"]),
        ("+d20+2", ["1d20+2"]),
        ("-d20", ["-1d20"]),
        ("5d6k>4", ["5d6kh1 > 4"]),
        ("{4d6}kh1", ["{(4d6)}kh1"]),
        ("1d20cs20+3", ["1d20t=20+3"]),
        ("8d6 fireball dc 15", ["8d6 >= 15 # fireball"]),
        ("attack +7 ac 15+2", ["attack +9 ac 15"]),
        ("attack vs troll", ["attack # vs troll"]),
        ("pbta x2", ["pbta # x2"]),
        ("fate +2", ["fate +2"]),
        ("bow adv", ["attack +5 adv dmg 1d8+3"]),
        ("sword twice; 1d8+dex 减半", ["1d20+7 # twice", "1d8+3 # 减半"]),
        ("4dF : 31 days", ["4dF # 31 days"]),
    ],
)
def test_it_keeps_the_roll_that_it_gave(stored, rolls):
    macros = {name: Macro(text, None) for name, text in (OTHERS | {"old": stored}).items()}
    assert list(map(str, parse_dice("old", macros).questions)) == rolls
