import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from core.promotion.answers import answer
from core.promotion.chances import chance, endings
from core.promotion.event import Event, Form, PerGame, Record, RoundResult, Rule, Steady, Window
from core.promotion.ladder import SHANGHAI
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.planning import plan
from core.promotion.query import Query

THREE_IN_A_ROW = (Window(3, 3),)
NINE_OF_TWELVE = (Window(9, 12),)


def results(letters):
    return tuple(map(RoundResult, letters))


def reaches(windows, letters):
    games = letters.replace("b", "w")
    return any(
        games[start : start + window.games].count("w") >= window.wins
        for window in windows
        for start in range(len(games))
    )


def play_every_way(windows, played, ps):
    """(round, passed) -> chance, stopping as soon as the event is decided."""
    found = {}
    for games in map("".join, product("wl", repeat=len(ps))):
        weight = math.prod(p if game == "w" else 1 - p for p, game in zip(ps, games, strict=True))
        for count in range(len(ps) + 1):
            so_far = played + games[:count]
            passed = reaches(windows, so_far)
            if passed or not reaches(windows, so_far + "w" * (len(ps) - count)):
                found[len(so_far), passed] = found.get((len(so_far), passed), 0) + weight
                break
    return found


def passing(windows, played, ps):
    return sum(p for (_, passed), p in play_every_way(windows, played, ps).items() if passed)


def asked(**said):
    return answer(plan(Query(**said), SHANGHAI), seed=1)


one_window = st.integers(1, 7).flatmap(
    lambda games: st.builds(Window, st.integers(1, games), st.just(games))
)
any_windows = st.lists(one_window, min_size=1, max_size=3).map(tuple)
shares = st.sampled_from([0, 0.1, 0.35, 0.5, 0.8, 1])


@given(any_windows, st.text("wllb", max_size=6), st.lists(shares, max_size=7), st.booleans())
def test_windows_match_every_way_of_playing_them_out(windows, played, ps, steady):
    strength = PerGame(tuple(ps))
    if steady and ps:
        ps = ps[:1] * len(ps)
        strength = Steady(ps[0])
    order = results(played)
    rule = Rule(2, len(played) + len(ps))
    event = Event(rule, Record().after(*order), strength, windows=windows, order=order)
    ways = play_every_way(windows, played, ps)
    up = sum(p for (_, passed), p in ways.items() if passed)
    out = sum(p for (_, passed), p in ways.items() if not passed)
    got = chance(event)
    assert (got.p, got.q) == pytest.approx((up, out), abs=1e-13)
    assert (got.possible, got.certain) == (up > 0, out == 0)
    assert event.is_over == all(games == len(played) for games, _ in ways)
    if not event.is_over:
        found = {(ending.round, True): ending.passes for ending in endings(event)}
        found |= {(ending.round, False): ending.fails for ending in endings(event)}
        for key in found.keys() | ways.keys():
            assert found.get(key, 0) == pytest.approx(ways.get(key, 0), abs=1e-13)


@given(any_windows, st.integers(0, 3), st.integers(0, 3), st.integers(0, 4))
def test_an_unknown_order_is_asked_for_or_makes_no_difference(windows, wins, losses, left):
    query = Query(windows=windows, rounds=wins + losses + left, record=Record(wins, losses))
    try:
        got = chance(plan(query, SHANGHAI).event).p
    except ImpossibleQuery as mistake:
        kind = mistake.kind
    else:
        for played in map("".join, product("wl", repeat=wins + losses)):
            if played.count("w") == wins:
                assert got == pytest.approx(passing(windows, played, [0.5] * left))
        return
    assert kind is PlanMistake.MORE_WINS_THAN_GAMES or (
        kind is PlanMistake.WHICH_ORDER and wins and losses
    )


def test_the_longest_window_over_its_own_length_is_a_binomial_tail():
    found = asked(windows=(Window(14, 20),), rounds=20, strength=Steady(0.6))
    assert found.chance.p == pytest.approx(stats.binom.sf(13, 20, 0.6), rel=1e-12)


def test_the_longest_window_rolls():
    """One more game helps only after a first loss and 13 wins in the next 19."""
    expected = stats.binom.sf(13, 20, 0.5) + stats.binom.pmf(13, 19, 0.5) / 4
    event = plan(Query(windows=(Window(14, 20),), rounds=21), SHANGHAI).event
    assert chance(event).p == pytest.approx(expected, rel=1e-12)


def test_a_long_wait_for_two_in_a_row_follows_fibonacci():
    without, next_without = 1, 2
    for _ in range(1000):
        without, next_without = next_without, without + next_without
    found = asked(windows=(Window(2, 2),), rounds=1000)
    assert found.chance.q == pytest.approx(without / 2**1000, rel=1e-9)


def test_form_and_tries_average_over_the_unknown_strength():
    def weighted(p):
        now = passing(THREE_IN_A_ROW, "lw", [p] * 4)
        later = passing(THREE_IN_A_ROW, "", [p] * 6)
        return (1 - (1 - now) * (1 - later) ** 2) * stats.beta.pdf(p, 14, 10)

    found = asked(
        windows=THREE_IN_A_ROW,
        rounds=6,
        record=Record(1, 1),
        order=results("lw"),
        strength=Form(12, 20),
        tries=3,
    )
    assert found.chance.p == pytest.approx(integrate.quad(weighted, 0, 1)[0], rel=1e-9)


def test_the_win_rate_needed_gives_the_target():
    needed = asked(windows=THREE_IN_A_ROW, rounds=7, target=0.8).strength_needed
    assert passing(THREE_IN_A_ROW, "", [needed] * 7) == pytest.approx(0.8)


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ({"rounds": None}, "WITHIN_HOW_MANY"),
        ({"rounds": 8}, "MORE_WINS_THAN_GAMES"),
        ({"rounds": 1001}, "TOO_MANY_GAMES"),
        ({"windows": (Window(15, 21),)}, "WINDOW_TOO_LONG"),
        ({"windows": (Window(0, 5),)}, "NOTHING_TO_WIN"),
        ({"windows": NINE_OF_TWELVE * 4}, "TOO_MANY_WINDOWS"),
        ({"rule": Rule(10, 7)}, "WINDOW_AND_RULE"),
        ({"draw": 0.2}, "DRAWS_IN_WINDOW"),
        ({"players": 40}, "FIELD_NEEDS_PLAIN_RULE"),
        ({"record": Record(3, 1), "order": results("ww")}, "WHICH_ORDER"),
    ],
)
def test_what_cannot_be_counted_is_refused(said, kind):
    with pytest.raises(ImpossibleQuery) as raised:
        plan(Query(**{"windows": NINE_OF_TWELVE, "rounds": 20, **said}), SHANGHAI)
    assert raised.value.kind.name == kind


@pytest.mark.parametrize(("window", "rounds"), [(Window(9, 16), 1000), (Window(11, 20), 100)])
def test_the_stated_limits_hold_for_the_costliest_windows(window, rounds):
    assert plan(Query(windows=(window,), rounds=rounds), SHANGHAI).event.left == rounds


def test_too_many_games_for_a_window_names_the_most_that_work():
    with pytest.raises(ImpossibleQuery) as raised:
        plan(Query(windows=(Window(14, 20),), rounds=1000), SHANGHAI)
    assert raised.value.kind is PlanMistake.WINDOW_TOO_COSTLY
    assert plan(*raised.value.likely, SHANGHAI).event.left == raised.value.values["limit"] == 257
