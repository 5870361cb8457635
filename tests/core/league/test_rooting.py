"""A result means the same in `root`, in `team`, in a what-if, and once it is recorded."""

import datetime as dt
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bot.features.league.demo import demo_league
from core.league import learning
from core.league.aims import Aim, achieved_in, chances_after
from core.league.data import Deduction, Match
from core.league.finding import MatchForm, TypedMatch
from core.league.focus import focus
from core.league.forecast import Forecast
from core.league.models import season_forecast
from core.league.outcomes import Outcome
from core.league.projection import project
from core.league.results import TypedResult, record_results
from core.league.rooting import rooting
from core.league.rules import LeagueRules
from core.league.simulation import simulate
from core.league.state import LeagueState
from core.league.supposing import InPlay, Suppositions, supposing
from core.league.view import view_of
from tests.core.league.made_up import random_state
from tests.core.league.plain_season import PlainSeason, agree, forecast_of

TODAY = dt.date(2026, 12, 25)
VIEW = view_of(demo_league(TODAY))
STATE = VIEW.state


def title_chances(projection):
    return {outlook.row.team: outlook.zones["title"].p for outlook in projection.teams}


def what_if(games, state=STATE, **more):
    return supposing(state, Suppositions(games, **more), 1, TODAY).after


@pytest.fixture(scope="module")
def leader():
    chances = title_chances(project(STATE, 1))
    return max(chances, key=chances.get)


def test_chances_after_an_outcome_agree_with_a_plain_simulation():
    state = random_state(5, teams=5, left=14)
    strengths = dict.fromkeys(state.teams, 0.0)
    game, rest = state.left[0], replace(state, left=state.left[1:])
    rng = random.Random(1)
    seasons, titles = Counter(), Counter()
    for _ in range(15_000):
        season = PlainSeason(rest, strengths, rng)
        home, away = season.play(*game.sides)
        season.record(*game.sides, home, away)
        outcome = 0 if home > away else 1 if home == away else 2
        seasons[outcome] += 1
        titles[outcome] += season.order(state.teams)[0] == game.home
    simulated = simulate(state, forecast_of(state, strengths), 1, keep_goals=True)
    achieved = achieved_in(state, simulated, game.home, Aim("title", 1))
    for outcome, chance in enumerate(chances_after(simulated, 0, achieved, learning=1)):
        assert agree(chance.p, titles[outcome], seasons[outcome])


def test_learning_from_an_outcome_is_bayes_rule():
    rng = np.random.default_rng(1)
    before = Forecast(np.full((1, 2, 2), 0.3), rng.normal(0, 0.2, (1, 2, 2, 3)))
    draws = rng.normal(size=(3, 400_000))
    logs = before.logs[0, :, :, None] + before.loadings[0] @ draws
    home, away = rng.poisson(np.exp(logs[0]))
    seen = logs[1][:, home > away]
    wins = np.tril(before.scores()[0], -1)
    after = learning.after(before, 0, wins / wins.sum())
    assert after.logs[0, 1] == pytest.approx(seen.mean(axis=1), abs=0.004)
    assert after.loadings[0, 1] @ after.loadings[0, 1].T == pytest.approx(np.cov(seen), abs=0.003)


def test_root_team_and_what_if_agree(leader):
    found = rooting(STATE, leader, 1, TODAY)
    assert found.aim.name == "title"
    assert [swing.size for swing in found.swings] == sorted(
        (swing.size for swing in found.swings), reverse=True
    )
    decider = focus(STATE, leader, 1).decider
    for match, chances in (found.swings[0][:2], decider):
        for outcome in Outcome:
            after = what_if({STATE.left.index(match): outcome})
            assert title_chances(after)[leader] == pytest.approx(chances[outcome].p, abs=0.012)


def test_a_supposed_score_is_what_recording_it_gives(leader):
    match = STATE.left_for(leader)[0]
    typed = TypedMatch(
        line="", first=match.home, second=match.away, form=MatchForm.SCORE, goals=(0, 4)
    )
    recorded, _ = record_results(VIEW, [TypedResult(None, typed)], TODAY)
    assert title_chances(what_if({STATE.left.index(match): (0, 4)})) == pytest.approx(
        title_chances(project(view_of(recorded).state, 1)), abs=1e-3
    )


def test_an_outcome_is_the_mean_of_recording_its_scores(leader):
    match = STATE.left_for(leader)[0]
    index = STATE.left.index(match)
    outcome = Outcome.AWAY if match.home == leader else Outcome.HOME
    scores = season_forecast(STATE).of([index]).scores()[0]
    losses = {
        (x, y): scores[x, y]
        for x, y in np.ndindex(5, 5)
        if (x < y if outcome is Outcome.AWAY else x > y)
    }
    chances = [title_chances(what_if({index: score}))[leader] for score in losses]
    assert title_chances(what_if({index: outcome}))[leader] == pytest.approx(
        np.average(chances, weights=list(losses.values())), abs=0.008
    )


def test_a_game_in_play_that_cannot_change_is_its_score(leader):
    index = STATE.left.index(STATE.left_for(leader)[0])
    final = np.zeros((3, 2))
    final[2, 1] = 1
    after = what_if({index: InPlay(final)})
    assert after.fixtures[index].outcomes.tolist() == [1, 0, 0]
    assert title_chances(after) == pytest.approx(title_chances(what_if({index: (2, 1)})), abs=0.012)


def test_a_deduction_can_be_supposed(leader):
    after = what_if({}, deductions=[Deduction(leader, 30)])
    assert title_chances(after)[leader] == 0


def last_day(*played):
    return LeagueState(
        teams=tuple("ABC"),
        rules=LeagueRules(),
        played=tuple(Match(home, away, goals=(x, y)) for home, away, x, y in played),
        left=(Match("A", "C"),),
    )


def test_a_win_settles_the_points_but_not_the_goal_difference():
    def title(*played):
        teams = what_if({0: Outcome.HOME}, last_day(*played)).teams
        return next(outlook for outlook in teams if outlook.row.team == "A").zones["title"]

    assert title(("A", "B", 0, 0), ("B", "C", 0, 0)).certain
    level_on_points = title(("A", "B", 0, 0), ("B", "C", 2, 0))
    assert level_on_points.trials
    assert 0.1 < level_on_points.p < 0.9


def test_a_game_that_cannot_matter_is_left_out():
    groups = random_state(1, teams=4, left=11)
    far_below = tuple(Deduction(team, 400) for team in "YZ")
    state = replace(
        groups,
        teams=(*groups.teams, "Y", "Z"),
        left=(Match("Y", "Z"), *groups.left),
        deductions=far_below,
        model="simple",
    )
    for seed in range(5):
        found = rooting(state, groups.left[0].home, seed, TODAY)
        assert Match("Y", "Z") in found.games
        assert [swing.match for swing in found.swings][:1] == [groups.left[0]]
        assert Match("Y", "Z") not in [swing.match for swing in found.swings]
