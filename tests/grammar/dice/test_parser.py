import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mistakes import Mistake
from grammar.dice.parser import parse_dice
from tests.strategies import expressions, parsed

READINGS = {
    "": "1d20",
    "+5": "1d20+5",
    "-1 dis dc 10": "2d20kl1-1 >= 10",
    "adv": "2d20kh1",
    "# luck": "1d20 # luck",
    "２Ｄ２０ＫＨ＋５　Ｓｗｏｒｄ": "2d20kh1+5 # Ｓｗｏｒｄ",
    "3d6 × 5 ÷ 2 − 1 ≥ 7": "3d6*5/2-1 >= 7",
    "d% ≤ 45": "1d100 <= 45",
    "4d6 k3": "4d6kh3",
    "4d6 d1": "4d6dl1",
    "6d6 t4 f1": "6d6cs>=4f<=1",
    "4d6ir2": "4d6rr<=2",
    "1d10ie9": "1d10!>=9",
    "2d6!pl1": "2d6!dl1",
    "1d6!>4": "1d6!>4",
    "1d6! > 4": "1d6! > 4",
    "2d6 != 7": "2d6 != 7",
    "2d20kh>15": "2d20kh1 > 15",
    "3d6x10+2": "3d6*10+2",
    "(2d6+6)x5": "(2d6+6)*5",
    "(1d4)d(1d6)kh1": "(1d4)d(1d6)kh1",
    "2d(1d4)d1": "2d(1d4)dl1",
    "1d4+1d20+1d20 adv": "1d4+2d20kh1+1d20",
    "1d20+5 adv dis": "1d20+5",
    "d20+4优势>=15": "2d20kh1+4 >= 15",
    "d20+4 隐匿优势": "2d20kh1+4 # 隐匿",
    "1d20侦查": "1d20 # 侦查",
    "1d20+4 Stealth, with advantage DC15": "2d20kh1+4 >= 15 # Stealth",
    "1d20 dc 15 stealth": "1d20 >= 15 # stealth",
    "1d20 save vs poison": "1d20 # save vs poison",
    "1d20 dex": "1d20 # dex",
    "1d20 ex": "1d20 # ex",
    "1d20 x-ray": "1d20 # x-ray",
    "1d20 level 3 spell": "1d20 # level 3 spell",
    "1d20 @everyone": "1d20 # @everyone",
    "1d20 **bold**": "1d20 # **bold**",
    "1d20 <b>hi</b>": "1d20 # <b>hi</b>",
    "1d20 ! +5; 2d6": "1d20 # +5; 2d6",
    "2d6[Fire; #1]+1d4 [cold]": "2d6[Fire; #1]+1d4[cold]",
    "6#4d6dl1": "6#4d6dl1",
    "6x 4d6dl1": "6#4d6dl1",
    "6 4d6dl1": "6#4d6dl1",
    "1d20+5 hit; 2d6+3 damage;": "1d20+5 # hit | 2d6+3 # damage",
    "2d6 vs d12": "2d6 vs 1d12",
    "d20 vs 15": "1d20 >= 15",
    "1d20+5 x2": "2#1d20+5",
    "2d6=7 or 11": "2d6 = 7 or 11",
    "not 3d6 between 8 and 12": "not 3d6 between 8 and 12",
    "2.5% in exactly 2 of 50": "2.5% in exactly 2of50",
    "1/4096 in 300": "1/4096 in 300",
    "d20>=11 in 3 of 5": "1d20 >= 11 in 3of5",
}

REFUSALS = {
    "1d20 d4": ("DROP_OR_ADD", "1d20+d4"),
    "1d6!>1d4": ("DROP_OR_ADD", "1d6!>1+d4"),
    "2 d6": ("SPLIT_DICE", "2#d6"),
    "20": ("LONE_NUMBER", "d20"),
    "3d6*5#3": ("REPEAT_LAST", "3#3d6*5"),
    "2d6+5 x2": ("REPEAT_OR_TIMES", "2#2d6+5"),
    "6x4d6": ("REPEAT_OR_TIMES", "6#4d6"),
    "3d6 between 8": ("UNCLEAR", None),
    "3d6x5": ("TIMES_OR_EXPLODE", "3d6!5"),
    "1d6!=3": ("UNEQUAL_OR_EXPLODE", "1d6 != 3"),
    "4d6+5 kh3": ("MODIFIER_WITHOUT_DICE", "4d6kh3+5"),
    "3d6+1 t4": ("TOTAL_OR_EACH", "3d6+1 >= 4"),
    "5d10cs": ("MODIFIER_WITHOUT_NUMBER", None),
    "2d6+": ("UNFINISHED", None),
    "max(2d6,(3": ("UNCLOSED", "max(2d6,(3))"),
    "2d": ("MISSING_FACES", None),
    "1/2d6": ("FRACTION", "1d6/2"),
    "d6=6 in 5of3": ("IMPOSSIBLE_TRIES", "d6=6 in 3of5"),
    "1.5d6": ("FRACTION", None),
    "1d6²": ("UNCLEAR", None),
    "2d6 + str": ("UNKNOWN_WORD", None),
    "2d6 adv": ("NO_PLAIN_D20", None),
    "1d0": ("NO_FACES", None),
    "1d(1d2-1)": ("NO_FACES", None),
    "(1d4-2)d6": ("NEGATIVE_COUNT", None),
    "1d6/(1d2-1)": ("ZERO_DIVISOR", None),
    "1/(1000d6-1001)": ("ZERO_DIVISOR", None),
    "1d6rr<7": ("ENDLESS_REROLL", None),
    "1d8rr<8!": ("ENDLESS_EXPLOSION", None),
    "1d6min6!": ("ENDLESS_EXPLOSION", None),
    "2d(1d4)!": ("ENDLESS_EXPLOSION", None),
    "1d6!!!": ("TWO_EXPLOSIONS", None),
    "{1d6,1d8}!": ("GROUP_MODIFIER", None),
    "5d10f1": ("NO_SUCCESS_TARGET", None),
    "1001d6": ("TOO_MANY_DICE", None),
    "(1d6!)d6": ("TOO_MANY_DICE", None),
    "11#1000d6": ("TOO_MANY_DICE_IN_ALL", None),
    "1d1000000!>1": ("TOO_MANY_EXPLOSIONS", None),
    "d1000000001": ("TOO_MANY_FACES", None),
    "30#d6; 30#d6": ("TOO_MANY_REPEATS", None),
    "d1000000000*d1000000000/d2": ("TOO_LARGE", None),
    "1d6kh" + "9" * 900: ("TOO_LARGE", None),
    "(" * 33 + "d6" + ")" * 33: ("TOO_DEEP", None),
    "-" * 900 + "d6": ("TOO_DEEP", None),
}


@pytest.mark.parametrize("text", READINGS)
def test_reads(text):
    assert " | ".join(map(str, parse_dice(text).questions)) == READINGS[text]


@pytest.mark.parametrize("text", REFUSALS, ids=lambda text: text[:30])
def test_refuses_with_the_cause_and_a_command_that_works(text):
    kind, offer = REFUSALS[text]
    with pytest.raises(Mistake) as raised:
        parse_dice(text)
    assert raised.value.kind.name == kind
    if offer:
        assert offer in raised.value.offers
        assert parse_dice(offer).questions


@pytest.mark.parametrize(
    "text", ["(" * 32 + "d6" + ")" * 32, "+".join(["d6"] * 333), "10#1000d1000000000", "50#d6"]
)
def test_the_limits_themselves_are_allowed(text):
    assert parse_dice(text).rolling_seconds > 0


@given(expressions)
def test_printing_and_parsing_again_gives_the_same_expression(text):
    expression = parsed(text)
    assert parse_dice(str(expression)).questions[0].expressions[0] == expression


PIECES = (
    "d 2d6 d20 1 0 9999 ( ) { } [ ] , ; # ! !! kh dl r cs x e < > = + - * / . % f adv dc vs in of"
)
fragments = st.lists(st.sampled_from([*PIECES.split(), " ", " ", "max(", "力", "\n"]), max_size=14)


@given(fragments.map("".join) | st.text(max_size=40))
def test_any_text_gives_questions_or_a_problem(text):
    with contextlib.suppress(Mistake):
        assert parse_dice(text).questions
