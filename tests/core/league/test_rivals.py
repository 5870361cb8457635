"""Finishing above a rival, and what a total is worth, against a plain simulation."""

import datetime as dt
import random
from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from core.league.aims import Aim
from core.league.goal_counts import both_score, more_goals_than
from core.league.mistakes import LeagueMistake
from core.league.rivals import finishes_above
from core.league.simulation import simulate
from core.league.since import Since, as_it_stood
from core.league.state import Group
from core.league.table import league_table
from core.league.totals import reaches, worth_of_totals
from tests.core.league.made_up import finished, mistake_of, random_state, round_robin
from tests.core.league.plain_season import PlainSeason, agree, forecast_of

TRIALS = 6_000
STRENGTHS = dict(zip("ABCDE", [0.3, 0.1, 0, -0.1, -0.3], strict=True))


def simulated(state, seasons=0):
    return simulate(state, forecast_of(state, STRENGTHS), 1, seasons=seasons)


@pytest.fixture(scope="module")
def plain():
    state, rng = random_state(2, left=10), random.Random(1)
    seasons = [PlainSeason(state, STRENGTHS, rng) for _ in range(TRIALS)]
    return state, [(season.order(state.teams), season.points) for season in seasons]


def test_finishing_above_agrees_with_a_plain_simulation(plain):
    state, seasons = plain
    ours = simulated(state)
    for team, rival in permutations(state.teams, 2):
        count = sum(order.index(team) < order.index(rival) for order, _ in seasons)
        assert agree(finishes_above(state, ours, team, rival).p, count, TRIALS)


@pytest.mark.parametrize("teams", ["B", "ABCDE"])
def test_the_worth_of_a_total_agrees_with_a_plain_simulation(plain, teams):
    state, seasons = plain
    ours = simulated(state)
    chances = worth_of_totals(state, ours, dict.fromkeys(teams, Aim("", 3)))
    ends = [(points[team], team in order[:3]) for order, points in seasons for team in teams]
    often = {total: count for total, count in Counter(t for t, _ in ends).items() if count > 300}
    assert any(0.1 < chances[total].p < 0.9 for total in often)
    for total, count in often.items():
        assert agree(chances[total].p, ends.count((total, True)), count)
        at_least = sum(points["C"] >= total for _, points in seasons)
        assert agree(reaches(state, ours, "C", total).p, at_least, TRIALS)


def test_an_order_is_certain_only_if_no_results_can_upset_it():
    proved = 0
    for seed in range(6):
        state = random_state(seed, left=3)
        ours = simulated(state)
        ends = product([(9, 0), (0, 0), (0, 9)], repeat=3)
        orders = [[row.team for row in league_table(finished(state, end))] for end in ends]
        for team, rival in permutations(state.teams, 2):
            chance = finishes_above(state, ours, team, rival)
            assert chance.possible != finishes_above(state, ours, rival, team).certain
            if chance.certain:
                proved += 1
                assert all(order.index(team) < order.index(rival) for order in orders)
                assumed = replace(state, format_is_assumed=True)
                assert not finishes_above(assumed, ours, team, rival).certain
    assert proved > 10


def test_teams_of_different_groups_are_not_ranked():
    state = random_state(1, teams=4)
    groups = Group("1", ("A", "B"), {}), Group("2", ("C", "D"), {})
    assert finishes_above(replace(state, groups=groups), simulated(state), "A", "C") is None


def test_goals_are_counted_from_the_table_of_scores():
    scores = np.array([[0.1, 0.05, 0.05], [0.2, 0.15, 0.1], [0.2, 0.1, 0.05]])
    assert more_goals_than(scores, 2) == pytest.approx(0.25)
    assert both_score(scores) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("since", "date"),
    [
        (Since(7), dt.date(2024, 3, 23)),
        (Since(month=12, day=25), dt.date(2023, 12, 25)),
        (Since(month=1, day=1), dt.date(2024, 1, 1)),
        (Since(day=1), dt.date(2024, 3, 1)),
        (Since(), None),
    ],
)
def test_the_day_that_is_meant(since, date):
    assert since.date(dt.date(2024, 3, 30)) == date


def test_the_league_on_the_morning_of_a_day():
    undated = random_state(1, teams=4)
    state = replace(undated, played=round_robin("2024-09-01"), left=())
    earlier = as_it_stood(state, dt.date(2024, 9, 15))
    assert (earlier.played, len(earlier.left)) == (state.played[:2], 10)
    assert as_it_stood(state, None).played == state.played[:-1]
    assert (
        mistake_of(as_it_stood, undated, dt.date(2024, 9, 15)).kind is LeagueMistake.UNDATED_RESULTS
    )
