"""The models that can be chosen, each giving every match its expected goals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.distribution import Floats
from core.league import poisson, scores
from core.league.data import Match
from core.league.scores import LOG_RATES
from core.league.state import State

_SEASONS = 3
_FORM_GAMES = 10
_ELO_START, _ELO_PROMOTED, _ELO_HOME, _ELO_STEP, _ELO_SD = 1500.0, -80.0, 60.0, 15.0, 45.0
_LOG_GOALS_PER_ELO = 1 / 520
_USUAL = np.log([1.5, 1.2])
# Three-point Gauss-Hermite, for averaging over the doubt about each side's goals.
_NODES, _NODE_WEIGHTS = np.array([-(3**0.5), 0, 3**0.5]), np.array([1, 4, 1]) / 6


@dataclass(frozen=True, slots=True)
class Forecast:
    """Log goals are `logs[v] + loadings[v] @ z` for standard normal `z`, under each of some
    equally likely views `v`."""

    logs: Floats  # view, match, side
    loadings: Floats  # view, match, side, factor
    rho: float = 0.0

    def _spread(self) -> tuple[Floats, Floats, Floats]:
        """Each side's goals at nine points of its doubt, shaped (view, match, point), and weights."""
        home, away = self.loadings[:, :, 0], self.loadings[:, :, 1]
        a = np.sqrt((home * home).sum(axis=-1))
        b = (home * away).sum(axis=-1) / np.maximum(a, 1e-12)
        c = np.sqrt(np.maximum((away * away).sum(axis=-1) - b * b, 0))
        u, v = np.repeat(_NODES, 3), np.tile(_NODES, 3)
        shifts = a[..., None] * u, b[..., None] * u + c[..., None] * v
        first, second = (
            np.exp((self.logs[:, :, side, None] + shifts[side]).clip(*LOG_RATES)) for side in (0, 1)
        )
        return first, second, np.outer(_NODE_WEIGHTS, _NODE_WEIGHTS).ravel() / len(self.logs)

    def outcomes(self) -> Floats:
        home, away, weights = self._spread()
        return np.asarray(np.einsum("vmpo,p->mo", scores.outcomes(home, away, self.rho), weights))

    def scores(self) -> Floats:
        home, away, weights = self._spread()
        return np.asarray(np.einsum("vmpha,p->mha", scores.scores(home, away, self.rho), weights))

    def of(self, matches: Sequence[int]) -> Forecast:
        return Forecast(self.logs[:, list(matches)], self.loadings[:, list(matches)], self.rho)


def default_tuning(state: State) -> poisson.Tuning:
    recent = [match for season in (*state.earlier[-1:], state.played) for match in season][
        -5 * len(state.teams) :
    ]
    if 2 * sum(match.implied is not None for match in recent) > len(recent):
        return poisson.ODDS
    return (
        poisson.XG
        if 2 * sum(match.xg is not None for match in recent) > len(recent)
        else poisson.GOALS
    )


def _poisson(state: State, matches: Sequence[Match], tuning: poisson.Tuning) -> Forecast:
    fit = poisson.fit(state, tuning, (*state.earlier, state.played)[-_SEASONS:])
    design = fit.design(matches)
    return Forecast((design @ fit.mean)[None], (design @ fit.root)[None], fit.rho)


def _ratios(state: State, matches: Sequence[Match], last: int | None) -> Floats:
    """Attack times defence times the league's average. Every team also gets one average game,
    so that one without a goal is not given none for ever."""
    results = [match for match in state.played if match.goals and not match.awarded]
    games: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for row in (each for each in state.start if each.played):
        games[row.team] = [poisson.goals_a_game(row, state.start)] * row.played
    for match in results:
        home, away = match.goals or (0, 0)
        games[match.home].append((home, away))
        games[match.away].append((away, home))
    usual = np.array([*[np.exp(_USUAL)] * 3, *(match.goals for match in results)]).mean(axis=0)
    ratios = {
        team: np.array([[usual.mean()] * 2, *games[team][-(last or 0) :]]).mean(axis=0)
        / usual.mean()
        for team in state.teams
    }
    products = [
        [ratios[each.home][0] * ratios[each.away][1], ratios[each.away][0] * ratios[each.home][1]]
        for each in matches
    ]
    return np.asarray(np.log(np.array(products).reshape(-1, 2) * usual))


def _certain(*views: Floats) -> Forecast:
    return Forecast(np.stack(views), np.zeros((len(views), len(views[0]), 2, 0)))


def _elo(state: State, matches: Sequence[Match]) -> Forecast:
    """Loaded ratings, brought up to date by later results. Without them, from results alone."""
    given = {
        each.team: each
        for each in sorted(
            state.ratings, key=lambda each: each.date.toordinal() if each.date else 0
        )
    }
    ratings: dict[str, float] = {}
    for index, season in enumerate((*state.earlier, state.played)[-_SEASONS:]):
        for match in (each for each in season if each.goals and not each.awarded):
            home, away = (
                ratings.setdefault(team, _ELO_START + _ELO_PROMOTED * (index > 0))
                for team in (match.home, match.away)
            )
            change = _elo_change(match, home - away)
            ratings[match.home], ratings[match.away] = home + change, away - change
    for row in (each for each in state.start if each.played):
        scored, conceded = poisson.goals_a_game(row, state.start)
        ratings[row.team] = _ELO_START + np.log(
            scored / conceded
        ) / 2 / _LOG_GOALS_PER_ELO * row.played / (row.played + 8)
    ratings = {
        team: ratings.get(team, _ELO_START + _ELO_PROMOTED * bool(state.earlier))
        for team in state.teams
    }
    if given:
        offset = float(np.mean([each.elo - ratings[team] for team, each in given.items()]))
        ratings = {
            team: given[team].elo if team in given else own + offset
            for team, own in ratings.items()
        }
        for match in (each for each in state.played if each.date and not each.awarded):
            change = _elo_change(match, ratings[match.home] - ratings[match.away])
            for team, sign in ((match.home, 1), (match.away, -1)):
                since = given[team].date if team in given else None
                ratings[team] += sign * change * bool(since and match.date and match.date >= since)
    sides = np.array(
        [[(team == each.home) - (team == each.away) for team in state.teams] for each in matches]
    ).reshape(-1, len(state.teams))
    design = np.stack((sides, -sides), axis=1) * _LOG_GOALS_PER_ELO
    return Forecast(
        (_USUAL + design @ np.array([ratings[team] for team in state.teams]))[None],
        design[None] * _ELO_SD,
        -0.07,
    )


def _elo_change(match: Match, lead: float) -> float:
    home, away = match.goals or (0, 0)
    expected = 1 / (1 + 10 ** (-(lead + _ELO_HOME) / 400))
    return float(
        _ELO_STEP * max(abs(home - away), 1) ** 0.5 * ((1 + np.sign(home - away)) / 2 - expected)
    )


MODELS: dict[str, Callable[[State, Sequence[Match]], Forecast]] = {
    "default": lambda state, matches: _poisson(state, matches, default_tuning(state)),
    "goals": lambda state, matches: _poisson(state, matches, poisson.GOALS),
    "xg": lambda state, matches: _poisson(state, matches, replace(poisson.XG, xg_share=1)),
    "simple": lambda state, matches: _certain(_ratios(state, matches, None)),
    "form": lambda state, matches: _certain(
        _ratios(state, matches, None), _ratios(state, matches, _FORM_GAMES)
    ),
    "elo": _elo,
}


def forecast(state: State, extra: Sequence[Match] = ()) -> Forecast:
    """For the matches left, and then any `extra` ones."""
    result = MODELS[state.model](state, [*state.left, *extra])
    logs = result.logs.clip(*LOG_RATES)
    for team, points, games in state.adjustments:
        own = [index for index, match in enumerate(state.left) if team in (match.home, match.away)][
            :games
        ]
        if own:
            signs = np.array([1 if state.left[index].home == team else -1 for index in own])
            logs[:, own] = _shifted(replace(result, logs=logs).of(own), signs, points, state)
    return replace(result, logs=logs)


def _shifted(games: Forecast, signs: Floats, points: float, state: State) -> Floats:
    """Move each game's goals towards one team until it expects `points` more from it."""

    def moved(shift: Floats) -> Floats:
        return np.asarray((games.logs + (shift * signs)[:, None] * (1, -1)).clip(*LOG_RATES))

    def expected(shift: Floats) -> Floats:
        chances = replace(games, logs=moved(shift)).outcomes()
        return np.asarray(
            state.rules.win * np.where(signs > 0, chances[:, 0], chances[:, 2])
            + state.rules.draw * chances[:, 1]
        )

    shift = np.zeros(len(signs))
    wanted = expected(shift) + points
    for step in 0.75 / 2 ** np.arange(14):
        shift += np.where(expected(shift) < wanted, step, -step)
    return moved(shift)
