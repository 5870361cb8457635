"""Hypothesis strategies that write dice notation."""

from hypothesis import reject
from hypothesis import strategies as st

from core.mistakes import Mistake
from grammar.dice.parser import parse_notation


def spelled(template, *parts):
    return st.tuples(*parts).map(lambda values: template.format(*values))


def one_of(words):
    return st.sampled_from(words.split())


face = st.integers(1, 6)
condition = spelled("{}{}", st.sampled_from(["", "", "<", ">", "<=", ">="]), face)
keep = spelled("{}{}", one_of("kh kl km dh dl k pl"), st.integers(0, 4))
adjustment = spelled("{}{}", one_of("r ro rr"), condition) | spelled(
    "{}{}", one_of("min max"), face
)
explosion = spelled("{}{}", one_of("! !o !! !p"), st.just("") | condition)
counting = spelled("cs{}{}", condition, st.sampled_from(["", "", "f1", "f2", "ds6", "ds4f1"]))


def maybe(strategy):
    return st.just("") | strategy


sides = one_of("2 3 4 4 6 6 8 F {1,1,2,5} {-2,0,3} {0,10,1000} (1d3+1)")
counts = one_of("0 1 2 2 3 3 4 (1d3-1) (1d2+1)")
modifiers = st.tuples(
    maybe(adjustment), maybe(keep), maybe(explosion), maybe(keep), maybe(keep), maybe(counting)
).map("".join)
matching = spelled("{}k{}{}", maybe(adjustment), one_of("< > = <= >="), face)
terms = spelled(
    "{}d{}{}{}",
    counts,
    sides,
    st.one_of(modifiers, modifiers, modifiers, matching),
    st.sampled_from(["", "", "sd"]),
)
small_terms = spelled("{}d{}{}", one_of("1 1 2"), one_of("2 4 6 F"), maybe(keep | explosion))


def _combined(inner):
    members = st.lists(inner, min_size=2, max_size=3).map(",".join)
    return st.one_of(
        spelled("{}{}{}", inner, one_of("+ - * /"), inner),
        spelled("({}){}{}", inner, one_of("+ - * / %"), st.integers(1, 5)),
        spelled("-({})", inner),
        spelled("{}({})", one_of("min max"), members),
        spelled("{}({}/{})", one_of("floor ceil round"), inner, one_of("2 3 -2 1d3")),
        spelled("abs({}-{})", inner, st.integers(0, 6)),
        spelled("{{{}}}{}{}", members, maybe(keep), maybe(counting)),
        spelled("({})[fire]", inner),
    )


expressions = terms | st.recursive(small_terms, _combined, max_leaves=4)


def parsed(text):
    """The expression, skipping the examples that the language refuses."""
    try:
        return parse_notation(text).questions[0].expressions[0]
    except Mistake:
        reject()
