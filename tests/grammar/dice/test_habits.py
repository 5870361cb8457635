"""Other bots' notation."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.mistakes import Mistake
from grammar.dice.habits import Dialect
from grammar.dice.mistakes import Remark
from grammar.dice.parser import parse_dice, parse_notation
from tests.strategies import expressions, parsed

EVERYWHERE = {
    "+d20+7": "2d20kh1+7",
    "-d20+2": "2d20kl1+2",
    "-1d20": "-1d20",
    "(Longbow) 1d20+6": "1d20+6",
    "1d12 // rope": "1d12",
    "7d10 tl3": "7d10cs<=3",
    "7d10 t8ds": "7d10cs>=8ds>=8",
    "3d8 rg7": "3d8ro>=7",
    "3d8 irg7": "3d8rr>=7",
    "1d20+5 t12": "1d20+5 >= 12",
    "{1d6+2d8}kh2": "{1d6,1d8,1d8}kh2",
    "{5d6}dl2": "5d6dl2",
    "7d10x10cs>=8": "7d10!10cs>=8",
    "7d10cs>=6df=1": "7d10cs>=6f=1",
    "5d10cf<=2": "5d10cs<=2",
    "(1d8,1d12)kh1": "{1d8,1d12}kh1",
    "5d6k>=5": "5d6k>=5",
    "5d6//2": "5d6/2",
    "1d20%5": "1d20%5",
    "5d8kh(2)": "5d8kh2",
    "3d20cs<=(7+4)": "3d20cs<=11",
    "4d6-L": "4d6dl1",
    "4d8*1.5": "4d8*3/2",
}
# Its meaning by default, in Dice Maiden, in Roll20 and in Foundry.
CLASHES = {
    "3d8r2": ("3d8ro2", "3d8ro<=2", "3d8rr2", "3d8ro2"),
    "2d10e9": ("2d10!9", "2d10!o>=9", "2d10!9", "2d10!9"),
    "2d6ro<3": ("2d6ro<3", "2d6ro<3", "2d6ro<=3", "2d6ro<3"),
    "5d10>7": ("5d10 > 7", "5d10 > 7", "5d10cs>=7", "5d10 > 7"),
    "1d20cs>19+5": ("1d20crit>19+5", "1d20crit>19+5", "1d20crit>=19+5", "1d20t>19+5"),
    "6d10cs>=7f2": ("6d10cs>=7f<=2", "6d10cs>=7f<=2", "6d10cs>=7f=2", "6d10cs>=7f<=2"),
}
TOOLS = {
    Remark.IN_DICE_MAIDEN: Dialect.DICEMAIDEN,
    Remark.IN_ROLL20: Dialect.ROLL20,
    Remark.IN_FOUNDRY: Dialect.FOUNDRY,
}


@pytest.mark.parametrize("dialect", Dialect)
def test_what_has_one_reading_has_it_everywhere(dialect):
    assert {text: parse_dice(text, dialect=dialect).mechanics for text in EVERYWHERE} == EVERYWHERE


@pytest.mark.parametrize("text", CLASHES)
def test_a_clash_follows_the_setting(text):
    assert (
        tuple(parse_dice(text, dialect=dialect).mechanics for dialect in Dialect) == CLASHES[text]
    )


@pytest.mark.parametrize("text", CLASHES)
def test_a_hint_rolls_what_that_tool_would(text):
    meanings = dict(zip(Dialect, CLASHES[text], strict=True))
    notes = parse_dice(text).notes
    for note in notes:
        if note.remark in TOOLS:
            assert parse_dice(note.other).mechanics == meanings[TOOLS[note.remark]]
    assert {parse_dice(text).mechanics, *(note.other for note in notes)} == set(CLASHES[text])


@pytest.mark.parametrize("dice", ["1d20", "{1d20+5}", "2d20kh1"])
def test_in_roll20_a_touching_comparison_includes_its_number(dice):
    assert parse_dice(f"{dice}>15", dialect=Dialect.ROLL20).questions[0].form.relation == ">="
    assert parse_dice(f"{dice}>15").questions[0].form.relation == ">"
    assert not parse_dice(f"{dice}>15").notes


def test_an_x_before_a_face_explodes_only_in_foundry():
    assert parse_dice("5d10x10", dialect=Dialect.FOUNDRY).mechanics == "5d10!10"
    with pytest.raises(Mistake) as raised:
        parse_dice("5d10x10")
    assert list(raised.value.offers) == ["5d10*10", "5d10!10"]


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("+d20", "1d20"),
        ("-d20", "-1d20"),
        ("5d6k>4", "5d6kh1 > 4"),
        ("{4d6}kh1", "{(4d6)}kh1"),
        ("1d20cs20+3", "1d20t=20+3"),
        ("d100 vs 55", "1d100 <= 55"),
        ("d66", "1d6*10+1d6"),
        ("2d6!kh1", "2d6!!kh1"),
    ],
)
def test_the_reading_that_was_not_taken_is_offered(text, other):
    assert parse_dice(text).notes[0].other == other


@given(expressions, st.sampled_from(Dialect))
def test_what_is_shown_reads_back_the_same_in_that_chat(text, dialect):
    shown = parse_notation(str(parsed(text)), dialect=dialect).questions
    assert parse_dice(str(shown[0]), dialect=dialect).questions == shown
