"""The simulator and the table, against listing every outcome."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from scipy import stats

from core.league import scores
from core.league.competitions import COMPETITIONS
from core.league.data import Match
from core.league.forecast import Forecast
from core.league.models import MODELS, forecast
from core.league.projection import project, tally
from core.league.rating_draws import draw_ratings
from core.league.rules import LeagueRules
from core.league.sampling import sample
from core.league.simulation import simulate
from core.league.state import ActiveAdjustment, LeagueState
from core.league.table import league_table
from tests.core.league.made_up import finished, random_state


def sampled_goals(games, seasons, draws, seed=1):
    """Shaped (side, match, season)."""
    batches = sample(games, seasons, np.random.default_rng(seed), draw_ratings(games, draws, seed))
    return np.concatenate([some.goals.copy() for some in batches], axis=1)


@pytest.mark.parametrize(
    ("home", "away", "rho"), [(1.6, 1.1, -0.13), (0.4, 3.5, 0.0), (9.0, 0.05, -0.2)]
)
@pytest.mark.parametrize(
    ("matches", "seasons", "draws"), [(100, 4000, 4000), (1000, 400, 200), (4, 100_000, 4000)]
)
def test_sampled_scores_follow_dixon_and_coles(home, away, rho, matches, seasons, draws):
    expected = np.outer(stats.poisson.pmf(range(40), home), stats.poisson.pmf(range(40), away))
    safe = max(rho, -0.9 / max(home, away))
    expected[:2, :2] *= [[1 - home * away * safe, 1 + home * safe], [1 + away * safe, 1 - safe]]
    fixed = Forecast(np.log([[[home, away]]]), np.zeros((1, 1, 2, 0)), rho)
    assert fixed.outcomes()[0] == pytest.approx(
        [np.tril(expected, -1).sum(), expected.trace(), np.triu(expected, 1).sum()], abs=1e-6
    )
    h, a = sampled_goals(fixed.of([0] * matches), seasons, draws).reshape(2, -1)
    seen = np.histogram2d(h, a, [range(41)] * 2)[0] / 400_000
    assert (np.abs(seen - expected) <= 4.5 * np.sqrt(expected / 400_000) + 3e-4).all()


@pytest.mark.parametrize(("seasons", "draws"), [(100_000, 4000), (10_000, 400)])
def test_each_match_has_its_own_chances_and_is_independent_of_the_others(seasons, draws):
    rates = np.random.default_rng(2).uniform(0.3, 3.5, (23, 2))
    games = Forecast.without_doubt(np.log(rates))
    home, away = goals = sampled_goals(games, seasons, draws)
    seen = np.array([home > away, home == away, home < away]).mean(axis=2).T
    assert seen == pytest.approx(games.outcomes(), abs=4.5 * 0.5 / seasons**0.5)
    assert np.abs(np.corrcoef(goals.reshape(46, -1)) - np.eye(46)).max() < 5 / seasons**0.5


def test_rates_between_those_of_the_goal_table_are_not_rounded():
    rates = np.exp(np.linspace(0.3, 0.38, 9))
    games = Forecast.without_doubt(np.log(np.repeat(rates, 20).reshape(-1, 2)))
    goals = sampled_goals(games, 100_000, 4000)
    assert goals.reshape(2, 9, -1).mean(axis=(0, 2)) == pytest.approx(rates, abs=0.003)


def test_seasons_that_share_a_draw_vary_as_much_as_independent_ones():
    games = Forecast.without_doubt(np.log([[1.6, 1.1]] * 20))
    home, away = sampled_goals(games, 100_000, 4000)
    wins = (home > away).sum(axis=0)
    assert wins.reshape(4000, 25).mean(axis=1).var() == pytest.approx(wins.var() / 25, rel=0.15)


def test_each_draw_of_the_ratings_serves_one_run_of_seasons():
    state = random_state(5, teams=4, left=6)
    games = Forecast(np.zeros((1, 6, 2)), np.full((1, 6, 2, 1), 0.5))
    simulated = simulate(state, games, 1, keep_goals=True)
    high_scoring = simulated.count_by_draw(simulated.goals.sum(axis=(0, 1)) > 12)
    assert np.corrcoef(high_scoring, simulated.ratings[0])[0, 1] > 0.9


def test_few_draws_of_the_ratings_give_the_chances_that_plain_sampling_does():
    state = random_state(5, teams=8, left=50)
    games = replace(forecast(state), rho=0.0)
    rng = np.random.default_rng(3)
    ratings = rng.standard_normal((games.loadings.shape[-1], 60_000))
    goals = rng.poisson(np.exp(games.logs[0, :, :, None] + games.loadings[0] @ ratings))
    before = {row.team: row.totals for row in league_table(state)}
    keys = {
        team: 1e6 * of["points"] + 1e3 * of["gd"] + of["goals"] + rng.random(60_000)
        for team, of in before.items()
    }
    for match, (home, away) in zip(state.left, goals, strict=True):
        for team, own, other in ((match.home, home, away), (match.away, away, home)):
            keys[team] += 1e6 * (3 * (own > other) + (own == other)) + 1e3 * (own - other) + own
    places = np.argsort(np.argsort([-keys[team] for team in state.teams], axis=0), axis=0)
    expected = [np.bincount(own, minlength=8) / 60_000 for own in places]
    runs = [tally(simulate(state, games, seed, seasons=10_000, draws=400)) for seed in range(12)]
    assert np.mean([run.positions for run in runs], axis=0) == pytest.approx(
        np.array(expected), abs=0.008
    )


@pytest.mark.parametrize(
    "rules",
    [
        LeagueRules(),
        LeagueRules(win=2, tiebreaks=("wins", "away_goals")),
        LeagueRules(draw=2, loss=1, tiebreaks=("h2h_points", "gd")),
        *(
            replace(competition.rules, split=None, play_off_promotes=False)
            for competition in COMPETITIONS.values()
        ),
    ],
    ids=["plain", "two for a win", "one for a loss", *COMPETITIONS],
)
def test_each_simulated_season_is_ranked_as_the_table_would_be(rules):
    for seed in range(3):
        state = random_state(seed, rules=rules, most_goals=1)
        games = forecast(state)
        simulated = simulate(
            state, replace(games, logs=games.logs - 0.7), seed, keep_goals=True, seasons=4000
        )
        for season in range(250):
            for place, row in enumerate(
                league_table(finished(state, simulated.goals[:, :, season]))
            ):
                team = state.teams.index(row.team)
                assert simulated.points[team, season] == row.points
                assert row.level or simulated.places[team, season] == place


def test_a_long_high_scoring_season_does_not_overflow():
    state = random_state(1, teams=12, left=120, most_goals=30)
    simulated = simulate(state, forecast(state), 1, keep_goals=True, seasons=4000)
    rows = league_table(finished(state, simulated.goals[:, :, 7]))
    assert [state.teams[team] for team in simulated.places[:, 7].argsort()] == [
        row.team for row in rows
    ]


def test_head_to_head_decides_only_where_the_rules_say():
    games = [("A", "B", 1, 0), ("B", "C", 9, 0), ("B", "A", 0, 0), ("C", "A", 1, 0)]
    played = tuple(Match(home, away, goals=(x, y)) for home, away, x, y in games)

    def first(preset, played, left=()):
        rules = COMPETITIONS[preset].rules
        state = LeagueState(teams=("A", "B", "C"), rules=rules, played=played, left=left)
        return league_table(state)[0].team

    assert (first("epl", played), first("laliga", played)) == ("B", "A")
    assert first("laliga", played[:2], (Match("B", "A"),)) == "B"


def test_the_title_chance_matches_summing_over_every_score():
    state = replace(random_state(4, teams=3, left=2), model="simple")
    grids = forecast(state).scores()[:, :9, :9]
    expected = dict.fromkeys(state.teams, 0.0)
    for first, second in product(np.ndindex(9, 9), repeat=2):
        rows = league_table(finished(state, (first, second)))
        level = [
            row
            for row in rows
            if all(row.totals[key] == rows[0].totals[key] for key in ("points", "gd", "goals"))
        ]
        for row in level:
            expected[row.team] += grids[0][first] * grids[1][second] / len(level)
    got = {outlook.row.team: outlook.zones["title"].p for outlook in project(state, 1).teams}
    assert got == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("left", "most_goals"), [(20, 0), (19, 0), (19, 99), (3, 0), (0, 3)])
def test_no_model_fails_or_gives_a_negative_chance(model, left, most_goals):
    state = replace(random_state(2, left=left, most_goals=most_goals), model=model)
    projection = project(state, 1)
    assert all(
        chances.min() > 0 and chances.sum() == pytest.approx(1)
        for _, chances in projection.fixtures
    )
    assert np.sum([outlook.positions for outlook in projection.teams], axis=0) == pytest.approx(
        np.ones(5)
    )


def test_an_adjustment_is_worth_the_points_that_it_names():
    state = random_state(3, teams=8, left=40)
    before = project(state, 1).teams
    after = project(replace(state, adjustments=(ActiveAdjustment("A", 0.3, 6),)), 1).teams
    gain = next(
        b.points.mean - a.points.mean
        for a, b in zip(before, after, strict=True)
        if a.row.team == "A"
    )
    assert gain == pytest.approx(1.8, abs=0.05)


def test_odds_give_back_the_goals_that_made_them():
    goals = np.array([[2.1, 0.7], [1.1, 1.3]])
    market, over = scores.outcomes(*goals.T, -0.07), stats.poisson.sf(2, goals.sum(axis=1))
    for totals in (over, np.full(2, np.nan)):
        assert scores.implied_goals(market, totals) == pytest.approx(goals, abs=1e-3)
