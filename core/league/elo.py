"""The Elo model: loaded ratings, brought up to date by later results, or else results alone."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence

import numpy as np

from core.league.data import Match
from core.league.forecast import USUAL_LOGS, Forecast
from core.league.state import SEASONS_LEARNED_FROM, LeagueState
from core.league.table_goals import goals_a_match

_START = 1500.0
_NEWCOMERS_START = 1420.0
_HOME_ADVANTAGE = 60.0
_STEP = 15.0
_SD = 45.0
_LOG_GOALS_PER_POINT = 1 / 520
_RHO = -0.07
_MATCHES_FOR_HALF_TRUST = 8  # in a rating that is taken from a table


def forecast(state: LeagueState, matches: Sequence[Match]) -> Forecast:
    ratings = _from_results(state)
    if state.ratings:
        ratings = _from_loaded(state, ratings)
    signs = [
        [(team == match.home) - (team == match.away) for team in state.teams] for match in matches
    ]
    sides = np.array(signs).reshape(-1, len(state.teams))
    design = np.stack((sides, -sides), axis=1) * _LOG_GOALS_PER_POINT
    logs = USUAL_LOGS + design @ np.array([ratings[team] for team in state.teams])
    return Forecast(logs[None], design[None] * _SD, _RHO)


def _from_results(state: LeagueState) -> dict[str, float]:
    """A loaded table stands for this season's first games, so it comes before the results."""
    *earlier, this_season = state.results_by_season[-SEASONS_LEARNED_FROM:]
    ratings: dict[str, float] = {}
    for number, season in enumerate(earlier):
        _learn(ratings, season, unrated=_NEWCOMERS_START if number else _START)
    for standing in state.start:
        if played := standing.played:
            scored, conceded = goals_a_match(standing, state.start)
            lead = np.log(scored / conceded) / 2 / _LOG_GOALS_PER_POINT
            ratings[standing.team] = _START + lead * played / (played + _MATCHES_FOR_HALF_TRUST)
    unrated = _NEWCOMERS_START if earlier else _START
    _learn(ratings, this_season, unrated)
    return {team: ratings.get(team, unrated) for team in state.teams}


def _learn(ratings: dict[str, float], results: Sequence[Match], unrated: float) -> None:
    for match in results:
        if match.goals and not match.awarded:
            for team in match.sides:
                ratings.setdefault(team, unrated)
            change = _home_gain(match, ratings)
            ratings[match.home] += change
            ratings[match.away] -= change


def _from_loaded(state: LeagueState, own: dict[str, float]) -> dict[str, float]:
    """A team without a loaded rating keeps its `own`, moved to the same scale."""
    oldest_first = sorted(state.ratings, key=lambda rating: rating.date or dt.date.min)
    loaded = {rating.team: rating for rating in oldest_first}
    offset = float(np.mean([rating.elo - own[team] for team, rating in loaded.items()]))
    ratings = {team: loaded[team].elo if team in loaded else own[team] + offset for team in own}
    for match in state.played:
        if match.date and not match.awarded:
            change = _home_gain(match, ratings)
            for team, gain in ((match.home, change), (match.away, -change)):
                since = loaded[team].date if team in loaded else None
                if since and match.date >= since:
                    ratings[team] += gain
    return ratings


def _home_gain(match: Match, ratings: dict[str, float]) -> float:
    home, away = match.goals or (0, 0)
    lead = ratings[match.home] - ratings[match.away]
    expected = 1 / (1 + 10 ** (-(lead + _HOME_ADVANTAGE) / 400))
    actual = (1 + np.sign(home - away)) / 2
    return float(_STEP * max(abs(home - away), 1) ** 0.5 * (actual - expected))
