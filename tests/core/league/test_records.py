"""A supposed record, against every way of reaching it."""

from itertools import product

import numpy as np
import pytest

from core.league.finding import MatchForm
from core.league.models import season_forecast
from core.league.outcomes import Outcome
from core.league.records import Bound, Record, RecordOdds, Tally
from core.league.rules import LeagueRules
from core.league.supposing import Excluded, results_for
from tests.core.league.test_rooting import STATE, title_chances, what_if

CHANCES = np.random.default_rng(1).dirichlet([3, 2, 2], 4)


@pytest.mark.parametrize(
    ("tally", "fits"),
    [
        (Tally(results=((MatchForm.WIN, 2),)), lambda run: run.count(0) == 2),
        (Tally(results=((MatchForm.LOSS, 1),), bound=Bound.MOST), lambda run: run.count(2) <= 1),
        (Tally(points=7, bound=Bound.LEAST), lambda run: 3 * run.count(0) + run.count(1) >= 7),
        (Tally(points=16, is_total=True), lambda run: 3 * run.count(0) + run.count(1) == 6),
    ],
)
def test_results_are_drawn_as_often_as_the_model_makes_them(tally, fits):
    runs = list(product(range(3), repeat=4))
    weights = np.array([fits(run) * CHANCES[range(4), run].prod() for run in runs])
    weights /= weights.sum()
    odds = RecordOdds(CHANCES, tally.met_by(4, LeagueRules(), points_now=10))
    assert odds.by_game() == pytest.approx(np.tensordot(weights, np.eye(3)[runs], 1))
    drawn = np.ravel_multi_index(odds.drawn(50_000, np.random.default_rng(2)), (3,) * 4)
    shares = np.bincount(drawn, minlength=len(runs)) / 50_000
    assert shares == pytest.approx(weights, abs=0.008)
    assert not shares[weights == 0].any()


def favourite_and_games(count):
    chances = title_chances(what_if({}))
    team = max(chances, key=chances.get)
    games = [index for index, match in enumerate(STATE.left) if team in match.sides][:count]
    return team, games, [results_for(team, STATE.left[index]) for index in games]


def test_a_record_is_the_average_of_the_ways_to_reach_it():
    team, games, results = favourite_and_games(2)
    odds = season_forecast(STATE).of(games).outcomes()
    ways = [(results[0][one], results[1][other]) for one, other in ((0, 1), (0, 2), (1, 0), (2, 0))]
    each = [title_chances(what_if(dict(zip(games, way, strict=True))))[team] for way in ways]
    expected = np.average(each, weights=[odds[0, one] * odds[1, other] for one, other in ways])
    allowed = Tally(results=((MatchForm.WIN, 1),)).met_by(2, STATE.rules, 0)
    found = title_chances(what_if({}, records=[Record(team, games, allowed)]))[team]
    assert found == pytest.approx(expected, abs=0.012)


def test_a_denied_result_is_the_average_of_the_other_two():
    team, (game,), ((win, *others),) = favourite_and_games(1)
    odds = season_forecast(STATE).of([game]).outcomes()[0]
    each = [title_chances(what_if({game: Outcome(other)}))[team] for other in others]
    found = title_chances(what_if({game: Excluded(win)}))[team]
    assert found == pytest.approx(np.average(each, weights=odds[others]), abs=0.012)
