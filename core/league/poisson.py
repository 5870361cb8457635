"""The default model: Poisson goals from each team's attack and defence, with its uncertainty.

    log goals = level + home advantage + attack of the scorer - defence of the other

A team's strength is (attack + defence) / 2 and its style (attack - defence) / 2. Both have normal
priors, so the fit exists even before the first match. The curvature at the best fit gives the
covariance from which ratings are redrawn: a Laplace approximation.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.distribution import Floats
from core.league.data import Match, Pair, Standing
from core.league.scores import LOG_RATES, safe_rho
from core.league.state import State

_LEVEL, _LEVEL_SD = np.log(1.2), 0.4
_HOME, _HOME_SD = 0.2, 0.1
_RHOS, _RHO, _RHO_SD = np.linspace(-0.2, 0.1, 31), -0.05, 0.05
_SUMMER_DAYS = 80
_GOALS_A_POINT = 1.5  # goal difference per point above the average, for a table without goals
_BLOWOUT = 15  # more goals than this say nothing further about strength


@dataclass(frozen=True, slots=True)
class Tuning:
    """Set on the seasons up to 2019-20, and then frozen."""

    decay: float  # of a result's weight, per day
    strength_sd: float
    style_sd: float
    promoted: float  # where a newcomer's strength starts
    promoted_sd: float
    doubt: float  # scales the redrawn ratings' spread
    odds_share: float = 0.0
    xg_share: float = 0.0


GOALS = Tuning(0.0025, 0.36, 0.10, -0.2, 0.2, 1.0)
XG = Tuning(0.005, 0.45, 0.15, -0.2, 0.25, 0.8, xg_share=0.7)  # between the two, and not tuned
ODDS = Tuning(0.010, 1.0, 0.30, -0.2, 0.4, 0.5, odds_share=0.87, xg_share=0.7)


@dataclass(frozen=True, slots=True)
class Fit:
    teams: dict[str, int]
    mean: Floats  # level, home advantage, the strengths, the styles
    root: Floats  # of the covariance
    rho: float

    def design(self, matches: Sequence[Match]) -> Floats:
        return _design(self.teams, matches)


def _design(teams: dict[str, int], matches: Sequence[Match]) -> Floats:
    """Shaped (match, side, parameter)."""
    n, rows = len(teams), np.arange(len(matches))
    sides = np.array([[teams[each.home], teams[each.away]] for each in matches], dtype=int).reshape(
        -1, 2
    )
    design = np.zeros((len(matches), 2, 2 + 2 * n))
    design[:, :, 0] = design[:, 0, 1] = 1
    for side in (0, 1):
        own, other = sides[:, side], sides[:, 1 - side]
        design[rows, side, 2 + own] = design[rows, side, 2 + n + own] = design[
            rows, side, 2 + n + other
        ] = 1
        design[rows, side, 2 + other] = -1
    return design


def _ages(state: State, seasons: Sequence[Sequence[Match]]) -> list[float]:
    """In days. Undated games are taken to be a round a week, in the order given."""
    matches = [match for season in seasons for match in season]
    dates = [match.date for match in matches if match.date]
    if len(dates) == len(matches):
        upcoming = [match.date for match in state.left[:1] if match.date and not state.played]
        now = max(dates + upcoming, default=dt.date.min)
        return [(now - date).days for date in dates]
    ages: list[float] = []
    for season in reversed(seasons):
        since = ages[0] + _SUMMER_DAYS if ages else 0
        ages[:0] = [since + 14 * back / len(state.teams) for back in reversed(range(len(season)))]
    return ages


def _evidence(match: Match, tuning: Tuning) -> Pair:
    goals = [min(each, _BLOWOUT) for each in match.goals or (0, 0)]
    better, share = (
        (match.implied, tuning.odds_share)
        if match.implied and tuning.odds_share
        else (match.xg, tuning.xg_share)
    )
    if not better:
        return goals[0], goals[1]
    return share * better[0] + (1 - share) * goals[0], share * better[1] + (1 - share) * goals[1]


def goals_a_game(row: Standing, start: Sequence[Standing]) -> Pair:
    """Scored and conceded, estimated where a table leaves them out."""
    difference: float = row.goal_difference
    if not any(each.goal_difference or each.goals for each in start):
        usual = sum(each.points for each in start) / sum(each.played for each in start)
        difference = (row.points - usual * row.played) * _GOALS_A_POINT
    scored = 1.35 * row.played + difference / 2 if row.goals is None else row.goals
    return max(scored / row.played, 0.1), max((scored - difference) / row.played, 0.1)


def fit(state: State, tuning: Tuning, seasons: Sequence[Sequence[Match]]) -> Fit:
    """`seasons` holds the results to learn from, the current season's last."""
    seasons = [[match for match in season if not match.awarded] for season in seasons]
    matches = [match for season in seasons for match in season]
    names = dict.fromkeys(
        [*state.teams, *(team for match in matches for team in (match.home, match.away))]
    )
    teams, n = {team: index for index, team in enumerate(names)}, len(names)
    recency = np.exp(-tuning.decay * np.array(_ages(state, seasons), dtype=float))
    rows = [_design(teams, matches).reshape(-1, 2 + 2 * n)]
    seen = [np.array([_evidence(match, tuning) for match in matches], dtype=float).ravel()]
    weights = [np.repeat(recency, 2)]
    for standing in (
        each for each in state.start if each.played
    ):  # as games against an average team
        pair = np.zeros((2, 2 + 2 * n))
        pair[:, :2], pair[:, 2 + teams[standing.team]], pair[:, 2 + n + teams[standing.team]] = (
            (1, 0.5),
            (1, -1),
            1,
        )
        rows.append(pair)
        seen.append(np.array(goals_a_game(standing, state.start)))
        weights.append(np.full(2, 0.8 * standing.played))
    x, y, w = np.concatenate(rows), np.concatenate(seen), np.concatenate(weights)

    prior = np.concatenate(([_LEVEL, _HOME], np.zeros(2 * n)))
    last_season = {match.home for match in seasons[-2]} if len(seasons) > 1 else set()
    precision = (
        np.repeat([_LEVEL_SD, _HOME_SD, tuning.strength_sd, tuning.style_sd], [1, 1, n, n]) ** -2.0
    )
    newcomers = [2 + teams[team] for team in state.teams if last_season and team not in last_season]
    precision[newcomers] = tuning.promoted_sd**-2
    if state.competition != "championship":  # there a newcomer may have come down
        prior[newcomers] = tuning.promoted
    mean = prior.copy()
    for _ in range(40):
        rates = np.exp(x @ mean)
        curvature = (x.T * (w * rates)) @ x + np.diag(precision)
        step = np.linalg.solve(curvature, x.T @ (w * (y - rates)) - precision * (mean - prior))
        mean += step / max(1, 2 * np.abs(step).max())
        if np.abs(step).max() < 1e-5:
            break
    root = np.linalg.cholesky(np.linalg.inv(curvature)) * tuning.doubt
    fitted = np.exp((rows[0] @ mean).clip(*LOG_RATES)).reshape(-1, 2)
    return Fit(teams, mean, root, _best_rho(matches, fitted))


def _best_rho(matches: Sequence[Match], rates: Floats) -> float:
    """The correction touches only 0-0, 1-0, 0-1 and 1-1, so only those scores inform it."""
    goals = np.array([match.goals for match in matches], dtype=int).reshape(-1, 2)
    low = (goals <= 1).all(axis=1)
    goals, rates = goals[low], rates[low]
    pull = np.where(goals == 0, rates, -1).prod(axis=1)
    fits = [
        np.log1p(-safe_rho(rho, *rates.T) * pull).sum() - ((rho - _RHO) / _RHO_SD) ** 2 / 2
        for rho in _RHOS
    ]
    return float(_RHOS[np.argmax(fits)])
