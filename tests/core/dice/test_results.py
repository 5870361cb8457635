import pickle
import random

import pytest
from hypothesis import given

from core.dice.expression import children
from core.dice.roller import roll_expression, roll_question
from core.dice.source import RandomDice
from grammar.dice.parser import parse_dice
from tests.core.dice.loaded import LoadedDice
from tests.strategies import expressions, parsed


@given(expressions)
def test_a_result_has_the_shape_of_its_expression(text):
    result = roll_expression(parsed(text), RandomDice(random.Random(1)))
    for node in result.walk():
        assert tuple(child.expression for child in node.children) == children(node.expression)


@pytest.mark.parametrize(
    ("text", "faces", "natural"),
    [
        ("1d20+1d4", [20, 1], 20),
        ("2d20kl1", [20, 1], 1),
        ("1d20ro1", [1, 20], 20),
        ("1d20", [19], None),
        ("2d20", [20, 20], None),
        ("1d20min20", [3], None),
        ("1d20!!", [20, 1], None),
        ("1d100", [20], None),
        ("{1d20,1d4}kl1", [20, 3], None),
    ],
)
def test_a_natural_is_the_face_of_the_only_d20_that_counts(text, faces, natural):
    found = roll_expression(parsed(text), LoadedDice(faces)).natural
    assert (found and found.face) == natural


def test_a_big_roll_is_small_without_its_dice():
    (question,) = parse_dice("10#1000d6 >= 3500").questions
    rolled = roll_question(question, RandomDice(random.Random(1)))
    pruned = rolled.totals_only()
    assert (pruned.totals, pruned.times("success")) == (rolled.totals, rolled.times("success"))
    assert len(pickle.dumps(pruned)) < len(pickle.dumps(rolled)) / 50
