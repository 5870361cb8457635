"""`oddsbot backtest` on made-up seasons, against the simple model worked out plainly."""

import datetime as dt
import json
import random
from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats
from typer.testing import CliRunner

from bot.cli import app

TEAMS = [f"Team {letter}" for letter in "ABCDEFGHIJKLMNOP"]
MARKET = (0.5, 0.3, 0.2)


class Played(NamedTuple):
    matchday: int  # from 0
    home: str
    away: str
    home_goals: int
    away_goals: int


def season(seed):
    """A double round robin, in which the earlier teams are the stronger."""
    rng = np.random.default_rng(seed)
    ring = random.Random(seed).sample(TEAMS, len(TEAMS))
    matches = []
    for matchday in range(30):
        for pairing in zip(ring[:8], reversed(ring), strict=False):
            home, away = pairing if matchday % 2 else pairing[::-1]
            edge = (TEAMS.index(away) - TEAMS.index(home)) / 20
            goals = rng.poisson([1.5 * np.exp(edge), 1.2 * np.exp(-edge)])
            matches.append(Played(matchday, home, away, *goals.tolist()))
        ring[1:] = [ring[-1], *ring[1:-1]]
    return matches


def saved(folder, year, matches):
    prices = ",".join(str(1 / chance) for chance in MARKET)
    lines = ["Date,HomeTeam,AwayTeam,FTHG,FTAG,B365H,B365D,B365A"]
    for matchday, *cells in matches:
        date = dt.date(year, 8, 15) + dt.timedelta(weeks=matchday)
        lines.append(",".join(map(str, [date, *cells, prices])))
    path = folder / f"{year}.csv"
    path.write_text("\n".join(lines))
    return str(path)


def backtest(*arguments):
    return CliRunner().invoke(app, ["backtest", *arguments])


def scores(*arguments):
    result = backtest(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def simple_chances(match, known):
    """Attack times defence times the average, with the average matches that the manual adds."""
    usual = np.mean([(1.5, 1.2)] * 3 + [(m.home_goals, m.away_goals) for m in known], axis=0)

    def for_and_against(team):
        at_home = [(m.home_goals, m.away_goals) for m in known if m.home == team]
        away = [(m.away_goals, m.home_goals) for m in known if m.away == team]
        return np.mean([(usual.mean(), usual.mean()), *at_home, *away], axis=0) / usual.mean()

    home_for, home_against = for_and_against(match.home)
    away_for, away_against = for_and_against(match.away)
    rates = usual * [home_for * away_against, away_for * home_against]
    return stats.skellam.sf(0, *rates), stats.skellam.pmf(0, *rates), stats.skellam.cdf(-1, *rates)


def outcome(match):
    """As chances of a home win, a draw and an away win."""
    lead = match.home_goals - match.away_goals
    return [lead > 0, lead == 0, lead < 0]


def ranked_score(chances, match):
    return ((np.cumsum(chances) - np.cumsum(outcome(match))) ** 2).sum() / 2


def share_inside(matches, matchday):
    """With fixed ratings, a team's final points are a sum of independent matches."""
    known = [match for match in matches if match.matchday < matchday]
    shares = []
    for team in TEAMS:
        spread, gained = [1], 0
        for match in matches[len(known) :]:
            if team in (match.home, match.away):
                own_side_first = slice(None, None, 1 if team == match.home else -1)
                win, draw, loss = simple_chances(match, known)[own_side_first]
                spread = np.convolve(spread, [loss, draw, 0, win])
                gained += np.dot(outcome(match)[own_side_first], [3, 1, 0])
        quantiles = np.linspace(spread[:gained].sum(), spread[: gained + 1].sum(), 1000)
        shares.append(np.mean((quantiles > 0.1) & (quantiles < 0.9)))
    return np.mean(shares)


def test_the_scores_are_those_of_forecasts_made_on_each_eve(tmp_path):
    matches = season(1)
    models = scores(saved(tmp_path, 2020, matches), "--model", "simple")["models"]
    scored = [match for match in matches if match.matchday >= 10]
    simple = [
        ranked_score(simple_chances(match, matches[: 8 * match.matchday]), match)
        for match in scored
    ]
    assert models["simple"] == {
        "matches": 160,
        "rps": pytest.approx(np.mean(simple), abs=1e-6),
        "coverage": {
            str(matchday): pytest.approx(share_inside(matches, matchday), abs=0.015)
            for matchday in (10, 19, 28)
        },
    }
    assert models["bookmakers"] == {
        "matches": 160,
        "rps": pytest.approx(np.mean([ranked_score(MARKET, match) for match in scored])),
        "coverage": {},
    }


def test_earlier_seasons_inform_the_ratings_and_later_ones_do_not(tmp_path):
    earlier, middle, later = (saved(tmp_path, year, season(year)) for year in (2020, 2021, 2022))
    only_2021 = ("--model", "goals", "--first", "2021", "--last", "2021")
    among_all = scores(earlier, middle, later, *only_2021)
    assert (among_all["seasons"], among_all["models"]["goals"]["matches"]) == (1, 160)
    assert among_all == scores(earlier, middle, *only_2021)
    assert among_all != scores(middle, *only_2021)
    assert among_all["models"]["goals"]["rps"] < among_all["models"]["bookmakers"]["rps"]


def test_the_table_shows_the_usual_models(tmp_path):
    path = saved(tmp_path, 2020, season(1))
    rows = backtest(path).stdout.splitlines()
    models = scores(path)["models"]
    assert set(models) == {"goals", "default", "simple", "bookmakers"}
    for name, accuracy in models.items():
        assert any(f" {name} " in row and f"{accuracy['rps']:.4f}" in row for row in rows)


def test_what_cannot_be_scored_says_why(tmp_path):
    short = saved(tmp_path, 2020, season(1)[:80])
    broken = tmp_path / "broken.csv"
    broken.write_text("Home,Away,Score\nA,B,lots")
    for arguments, status, cause in (
        ([short], 1, "goes past matchday 10"),
        ([str(broken)], 1, "broken.csv: row 2 (C2): “lots” is not a score"),
        ([short, "--model", "magic"], 2, "magic is not one of"),
    ):
        result = backtest(*arguments)
        assert result.exit_code == status
        assert cause in result.stderr
