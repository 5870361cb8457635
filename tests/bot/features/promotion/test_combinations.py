"""Whatever is asked together is answered whole, or refused."""

import json

from hypothesis import given
from hypothesis import strategies as st

from bot.chat.translator import IN_ENGLISH
from bot.features.promotion.state import STATE_FORMAT, PromotionState
from bot.features.promotion.wording import mistakes, replies
from core.promotion.answers import answer
from core.promotion.event import Form, PerGame, Record, RoundResult, Rule, Steady, Window
from core.promotion.ladder import PlaceRule, Rung, TierRule, WindowRule
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.outcomes import Among, Bound, Outcome
from core.promotion.planning import plan
from core.promotion.query import Query

LADDER = (
    Rung(4, 4, PlaceRule(0.25, 5, players=8)),
    Rung(3, 3, WindowRule((Window(2, 2), Window(3, 4)), 5)),
    Rung(2, 2, TierRule((3, 4, 5), 5)),
    Rung(1, 1, Rule(6, 5)),
)
KEYS = {
    "suppose": "probability_now",
    "asks_failing": "probability_of_failing",
    "asks_wait": "expected_events",
    "failures": "probability_of_failures",
    "other_rule": "other_probability",
    "pupils": "passed_mean",
    "outcome": "probability_of_outcome",
    "target": "win_rate_needed",
}
games = st.lists(st.sampled_from("wwwllldb").map(RoundResult), min_size=1, max_size=5).map(tuple)
EXTRAS = {
    "goal": st.integers(2, 5),
    "suppose": games,
    "draw": st.just(0.2),
    "tries": st.integers(1, 3),
    "target": st.sampled_from([0.8, 1]),
    "by_round": st.just(True),
    "players": st.just(12),
    "spread": st.just(200),
    "asks_failing": st.just(True),
    "asks_wait": st.just(True),
    "failures": st.integers(1, 3),
    "other_rule": st.sampled_from([Rule(8, 5), Rule(4, 3)]),
    "pupils": st.integers(1, 12),
    "outcome": st.builds(
        Outcome,
        st.sampled_from([RoundResult.WIN, RoundResult.LOSS]),
        st.none() | st.integers(0, 6),
        st.sampled_from(Bound),
        st.sampled_from(Among),
        st.integers(0, 6),
    ),
}


@st.composite
def questions(draw):
    played = draw(st.just(()) | games)
    per_game = PerGame((0.7, 1, 0.4, 0.5, 0)[len(played) :])
    strengths = [None, Steady(0), Steady(0.6), Steady(1), Form(3, 5), per_game]
    extras = draw(st.lists(st.sampled_from(list(EXTRAS)), max_size=3))
    query = Query(rank=draw(st.integers(1, 4))).after(*played)
    said = query.said() | {name: draw(EXTRAS[name]) for name in extras}
    if draw(st.booleans()):
        said["order"] = None
    return Query(**said, strength=draw(st.sampled_from(strengths)))


@given(questions())
def test_no_part_of_a_question_is_dropped_and_its_buttons_work(query):
    try:
        planned = plan(query, LADDER)
    except ImpossibleQuery as mistake:
        IN_ENGLISH(mistakes.CAUSES[mistake.kind], **mistake.values)  # raises if a value is missing
        return
    found = answer(planned, seed=1, seconds=0.001)
    data = replies.word(IN_ENGLISH, "Ana", planned, found, LADDER, is_update=False).data
    assert {KEYS[name] for name in query.said() if name in KEYS} <= data.keys()
    assert 0 <= data["probability"] <= 1
    json.dumps(data, allow_nan=False)

    state = PromotionState(query=planned.query.without_asides(), name="Ana", own_ladder=LADDER)
    assert STATE_FORMAT.from_json(json.loads(json.dumps(STATE_FORMAT.to_json(state)))) == state
    if planned.takes_results:
        for result in (RoundResult.WIN, RoundResult.LOSS):
            later = plan(state.query.after(result), LADDER)
            assert later.event.record == (query.record or Record()).after(result)
