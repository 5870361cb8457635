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
from typing import NamedTuple

import numpy as np

from core.distribution import Floats
from core.league.data import ExpectedGoals, Match, Standing, dates_of, teams_in
from core.league.scores import LOG_RATES, safe_rho
from core.league.state import LeagueState


class _Normal(NamedTuple):
    mean: float
    sd: float


_LEVEL_PRIOR = _Normal(np.log(1.2), 0.4)
_HOME_PRIOR = _Normal(0.2, 0.1)
_RHO_PRIOR = _Normal(-0.05, 0.05)
_RHOS = np.linspace(-0.2, 0.1, 31)
_SUMMER_DAYS = 80
_BLOWOUT = 15  # more goals than this say nothing further about strength
_MOST_STEPS = 40

# For a table that stands in for results.
_GOALS_A_POINT = 1.5  # goal difference per point above the average
_USUAL_GOALS = 1.35
_WEIGHT_OF_TABLE = 0.8


@dataclass(frozen=True, slots=True, kw_only=True)
class Tuning:
    """Set on the seasons up to 2019-20, and then frozen."""

    decay: float  # of a result's weight, per day
    strength_sd: float
    style_sd: float
    promoted: float = -0.2  # where a newcomer's strength starts
    promoted_sd: float
    doubt: float  # scales the redrawn ratings' spread
    odds_share: float = 0.0
    xg_share: float = 0.0


GOALS = Tuning(decay=0.0025, strength_sd=0.36, style_sd=0.10, promoted_sd=0.2, doubt=1.0)
ODDS = Tuning(
    decay=0.010,
    strength_sd=1.0,
    style_sd=0.30,
    promoted_sd=0.4,
    doubt=0.5,
    odds_share=0.87,
    xg_share=0.7,
)
# Between the two, and not tuned.
XG = Tuning(decay=0.005, strength_sd=0.45, style_sd=0.15, promoted_sd=0.25, doubt=0.8, xg_share=0.7)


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
    size = len(teams)
    rows = np.arange(len(matches))
    numbers = [[teams[match.home], teams[match.away]] for match in matches]
    sides = np.array(numbers, dtype=int).reshape(-1, 2)
    design = np.zeros((len(matches), 2, 2 + 2 * size))
    design[:, :, 0] = 1
    design[:, 0, 1] = 1
    for side in (0, 1):
        own, other = sides[:, side], sides[:, 1 - side]
        design[rows, side, 2 + own] = 1
        design[rows, side, 2 + other] = -1
        design[rows, side, 2 + size + own] = 1
        design[rows, side, 2 + size + other] = 1
    return design


def _design_against_average(teams: dict[str, int], team: str) -> Floats:
    """For a team's goals and then those against it, at home half of the time."""
    design = np.zeros((2, 2 + 2 * len(teams)))
    design[:, :2] = 1, 0.5
    design[:, 2 + teams[team]] = 1, -1
    design[:, 2 + len(teams) + teams[team]] = 1
    return design


def _ages(state: LeagueState, seasons: Sequence[Sequence[Match]]) -> list[float]:
    """In days. Undated matches are taken to be a round a week, in the order given."""
    matches = [match for season in seasons for match in season]
    dates = dates_of(matches)
    if len(dates) == len(matches):
        opening_day = [] if state.played else dates_of(state.left[:1])
        now = max(dates + opening_day, default=dt.date.min)
        return [(now - date).days for date in dates]
    ages: list[float] = []
    for season in reversed(seasons):
        since = ages[0] + _SUMMER_DAYS if ages else 0
        ages[:0] = [since + 14 * back / len(state.teams) for back in reversed(range(len(season)))]
    return ages


def _evidence(match: Match, tuning: Tuning) -> ExpectedGoals:
    home, away = (min(goals, _BLOWOUT) for goals in match.goals or (0, 0))
    if match.implied and tuning.odds_share:
        better, share = match.implied, tuning.odds_share
    elif match.xg:
        better, share = match.xg, tuning.xg_share
    else:
        return home, away
    return share * better[0] + (1 - share) * home, share * better[1] + (1 - share) * away


def goals_a_match(standing: Standing, table: Sequence[Standing]) -> ExpectedGoals:
    """Scored and conceded, estimated where a table leaves them out."""
    played = standing.played
    difference: float = standing.goal_difference
    if not any(row.goal_difference or row.goals for row in table):
        usual_points = sum(row.points for row in table) / sum(row.played for row in table)
        difference = (standing.points - usual_points * played) * _GOALS_A_POINT
    scored = _USUAL_GOALS * played + difference / 2 if standing.goals is None else standing.goals
    return max(scored / played, 0.1), max((scored - difference) / played, 0.1)


def fit(state: LeagueState, tuning: Tuning, seasons: Sequence[Sequence[Match]]) -> Fit:
    """`seasons` holds the results to learn from, the current season's last."""
    seasons = [[match for match in season if not match.awarded] for season in seasons]
    matches = [match for season in seasons for match in season]
    names = dict.fromkeys([*state.teams, *teams_in(matches)])
    teams = {team: number for number, team in enumerate(names)}
    recency = np.exp(-tuning.decay * np.array(_ages(state, seasons), dtype=float))
    of_matches = _design(teams, matches).reshape(-1, 2 + 2 * len(teams))
    rows = [of_matches]
    seen = [np.array([_evidence(match, tuning) for match in matches], dtype=float).ravel()]
    weights = [np.repeat(recency, 2)]
    for standing in state.start:
        if standing.played:
            rows.append(_design_against_average(teams, standing.team))
            seen.append(np.array(goals_a_match(standing, state.start)))
            weights.append(np.full(2, _WEIGHT_OF_TABLE * standing.played))
    x = np.concatenate(rows)
    y = np.concatenate(seen)
    w = np.concatenate(weights)

    last_season = seasons[-2] if len(seasons) > 1 else []
    prior, precision = _prior(state, tuning, teams, last_season)
    mean = prior.copy()
    for _ in range(_MOST_STEPS):
        rates = np.exp(x @ mean)
        curvature = (x.T * (w * rates)) @ x + np.diag(precision)
        step = np.linalg.solve(curvature, x.T @ (w * (y - rates)) - precision * (mean - prior))
        mean += step / max(1, 2 * np.abs(step).max())
        if np.abs(step).max() < 1e-5:
            break
    root = np.linalg.cholesky(np.linalg.inv(curvature)) * tuning.doubt
    fitted = np.exp((of_matches @ mean).clip(*LOG_RATES)).reshape(-1, 2)
    return Fit(teams, mean, root, _best_rho(matches, fitted))


def _prior(
    state: LeagueState, tuning: Tuning, teams: dict[str, int], last_season: Sequence[Match]
) -> tuple[Floats, Floats]:
    """Each parameter's mean and precision."""
    size = len(teams)
    mean = np.concatenate(([_LEVEL_PRIOR.mean, _HOME_PRIOR.mean], np.zeros(2 * size)))
    sds = [_LEVEL_PRIOR.sd, _HOME_PRIOR.sd, tuning.strength_sd, tuning.style_sd]
    precision = np.repeat(sds, [1, 1, size, size]) ** -2.0
    if veterans := {match.home for match in last_season}:
        newcomers = [2 + teams[team] for team in state.teams if team not in veterans]
        precision[newcomers] = tuning.promoted_sd**-2
        if not (state.competition and state.competition.has_division_above):
            mean[newcomers] = tuning.promoted
    return mean, precision


def _best_rho(matches: Sequence[Match], rates: Floats) -> float:
    """The correction touches only 0-0, 1-0, 0-1 and 1-1, so only those scores inform it."""
    goals = np.array([match.goals for match in matches], dtype=int).reshape(-1, 2)
    is_low = (goals <= 1).all(axis=1)
    rates = rates[is_low]
    pull = np.where(goals[is_low] == 0, rates, -1).prod(axis=1)
    fits = [
        np.log1p(-safe_rho(rho, *rates.T) * pull).sum()
        - ((rho - _RHO_PRIOR.mean) / _RHO_PRIOR.sd) ** 2 / 2
        for rho in _RHOS
    ]
    return float(_RHOS[np.argmax(fits)])
