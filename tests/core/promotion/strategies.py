"""Questions that can be answered and ladders that can be set, of every shape."""

from hypothesis import assume
from hypothesis import strategies as st

from core.mistakes import Mistake
from core.promotion.event import Form, PerGame, Rated, Record, Rule, Steady
from core.promotion.ladder import HIGHEST_DAN, LOWEST_KYU, Rung, kyu
from core.promotion.planning import plan
from core.promotion.query import Query

ranks = st.integers(kyu(LOWEST_KYU), HIGHEST_DAN)
shares = st.integers(0, 1000).map(lambda thousandths: thousandths / 1000)
ratings = st.integers(0, 6000).map(lambda halves: halves / 2)
forms = st.integers(1, 50).flatmap(
    lambda games: st.builds(Form, st.integers(0, games), st.just(games))
)
records = st.builds(Record, *[st.integers(0, 2)] * 4)


def rules_of(games):
    return st.builds(Rule, st.integers(1, 2 * games), st.just(games))


def strengths(games_left):
    choices = [
        st.builds(Steady, shares),
        st.builds(Rated, st.sampled_from(["elo", "gor"]), ratings, ratings),
        forms,
    ]
    if games_left > 1:  # one figure alone is a steady rate
        choices.append(st.builds(PerGame, st.tuples(*[shares] * games_left)))
    return st.one_of(choices)


@st.composite
def plans(draw):
    def perhaps(strategy):
        return draw(st.none() | strategy)

    games = draw(st.integers(1, 12))
    rule = draw(rules_of(games))
    record = perhaps(records)
    said = {
        "rank": perhaps(ranks),
        "rule": perhaps(st.just(rule)),
        "strength": perhaps(strengths(games - (record or Record()).games)),
        "draw": perhaps(shares),
        "tries": perhaps(st.integers(1, 4)),
    }
    kind = draw(st.sampled_from(["child", "child", "field", "cut", "climb"]))
    if kind == "climb":
        said |= {"rank": draw(ranks), "goal": draw(ranks)}
    else:
        said |= {"record": record, "rounds": perhaps(st.just(games))}
    if kind == "child":
        said |= {"target": perhaps(shares.filter(bool)), "by_round": perhaps(st.just(True))}
    if kind in ("field", "cut"):
        said |= {
            "players": perhaps(st.integers(2, 200)),
            "swiss": perhaps(st.booleans()),
            "spread": perhaps(st.integers(0, 400)),
        }
    if kind == "cut":
        said |= {"rule": None, "rounds": games, "top": draw(st.integers(1, 20) | shares)}
    try:
        return plan(Query(**said), (Rung(kyu(LOWEST_KYU), HIGHEST_DAN, rule),))
    except Mistake:
        assume(False)


def queries():
    return plans().map(lambda planned: planned.query)


@st.composite
def ladders(draw):
    ends = sorted(draw(st.sets(ranks, min_size=1, max_size=8)))
    rungs = []
    while ends:
        lowest = ends.pop(0)
        highest = ends.pop(0) if ends and draw(st.booleans()) else lowest
        rungs.append(Rung(lowest, highest, draw(st.integers(1, 12).flatmap(rules_of))))
    return tuple(reversed(rungs))
