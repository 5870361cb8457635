"""The range of an expression, and the price of finding it."""

import pytest
from hypothesis import assume, given

from core.budget import Budget, TooCostly
from core.dice.expression import Dice, Number
from core.dice.pool import Die, TermRules
from core.dice.pool_reach import ExtraDiceSearch, pool_range
from core.dice.reach import reach_of
from grammar.dice.parser import parse_dice
from tests.costly import DEEP_SEARCH
from tests.strategies import counting, expressions, keep, maybe, one_of, parsed, spelled

exploding_pools = spelled(
    "{}d{}{}{}{}{}",
    one_of("1 2 3 7"),
    one_of("2 6 10"),
    one_of("! !o !p !1 !p<2 !o>1"),
    maybe(keep),
    maybe(keep),
    maybe(counting),
)


@given(exploding_pools)
def test_loose_ends_hold_the_true_ones(text):
    match parsed(text):
        case Dice(Number(count), Number(sides)) as term:
            search = pool_range(Die.of(term, TermRules.of(term), sides), count)
    assume(isinstance(search, ExtraDiceSearch))
    (low, high), (loose_low, loose_high) = search.ends(), search.loose_ends()
    assert loose_low <= low <= high <= loose_high


def test_a_search_too_deep_to_make_gives_bounds_that_are_not_called_tight():
    (expression,) = parse_dice(DEEP_SEARCH).questions[0].expressions
    reach = reach_of(expression)
    assert not reach.tight
    assert reach.low <= 0 < reach.high


def test_finding_a_range_is_paid_for():
    (expression,) = parse_dice(DEEP_SEARCH).questions[0].expressions
    with pytest.raises(TooCostly):
        reach_of(expression, Budget(0.001))


@given(expressions)
def test_a_budget_never_changes_the_range(text):
    expression = parsed(text)
    assert reach_of(expression, Budget(1)) == reach_of(expression)
