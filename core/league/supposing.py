"""The season as it would be after some results, from which the ratings learn."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from core.distribution import Floats, Ints
from core.league import learning
from core.league.data import Deduction, Match, Score, dates_of, teams_in
from core.league.forecast import Forecast
from core.league.in_play import outcomes_of
from core.league.models import season_forecast
from core.league.outcomes import COMMONEST_SCORES, Outcome
from core.league.projection import Projection, project
from core.league.simulation import possible_games, simulate
from core.league.state import LeagueState


@dataclass(frozen=True, slots=True)
class InPlay:
    scores: Floats  # the chance of each final score, by the home side's goals and then the away's


Supposed = Score | Outcome | InPlay


@dataclass(frozen=True, slots=True)
class Suppositions:
    games: Mapping[int, Supposed] = field(default_factory=dict)  # by their places in `state.left`
    deductions: Sequence[Deduction] = ()


class WhatIf(NamedTuple):
    supposed: list[tuple[Match, Supposed]]
    before: Projection
    after: Projection


def supposing(state: LeagueState, suppositions: Suppositions, seed: int, today: dt.date) -> WhatIf:
    games = suppositions.games
    scores = {index: goals for index, goals in games.items() if isinstance(goals, tuple)}
    recorded = _with_results(state, scores, today)
    recorded = replace(recorded, deductions=(*state.deductions, *suppositions.deductions))
    still_left = (index for index in range(len(state.left)) if index not in scores)
    unscored = {
        place: supposed
        for place, index in enumerate(still_left)
        if isinstance(supposed := games.get(index), Outcome | InPlay)
    }
    return WhatIf(
        supposed=[(state.left[index], supposed) for index, supposed in games.items()],
        before=project(state, seed),
        after=_projected(recorded, unscored, seed, today),
    )


def _with_results(state: LeagueState, scores: Mapping[int, Score], today: dt.date) -> LeagueState:
    """Dated as they would be if they were recorded today, but never before the last result."""
    dates = dates_of(state.played)
    is_dated = bool(dates) or not state.played
    results = [
        replace(
            match,
            goals=scores[index],
            date=max([min(match.date or today, today), *dates[-1:]]) if is_dated else None,
            postponed=False,
        )
        for index, match in enumerate(state.left)
        if index in scores
    ]
    left = (match for index, match in enumerate(state.left) if index not in scores)
    playing = [team for match in results for team in match.sides]
    adjustments = (
        one._replace(matches=max(one.matches - playing.count(one.team), 0))
        for one in state.adjustments
    )
    return replace(
        state, played=(*state.played, *results), left=tuple(left), adjustments=tuple(adjustments)
    )


def _projected(
    state: LeagueState, unscored: Mapping[int, Outcome | InPlay], seed: int, today: dt.date
) -> Projection:
    expected = season_forecast(state)
    for index, supposed in unscored.items():
        expected = learning.after(expected, index, _scores(expected, index, supposed))
    given = {index: _scores(expected, index, supposed) for index, supposed in unscored.items()}
    simulated = simulate(state, expected, seed, given=given)

    # An outcome settles the points, so the table and the proofs take its game as played.
    decided = {
        index: COMMONEST_SCORES[supposed]
        for index, supposed in unscored.items()
        if isinstance(supposed, Outcome)
    }
    rest = [index for index in range(len(state.left)) if index not in decided]
    possible = range(len(state.left), len(state.left) + len(possible_games(state)))
    projection = project(
        _with_results(state, decided, today),
        seed,
        expected.of([*rest, *possible]),
        simulated,
        goals_unknown=teams_in(state.left[index] for index in decided),
    )
    fixtures = [
        odds._replace(outcomes=outcomes_of(given[index])) if index in given else odds
        for index, odds in zip(rest, projection.fixtures, strict=True)
    ]
    return replace(projection, fixtures=fixtures)


def _scores(expected: Forecast, index: int, supposed: Outcome | InPlay) -> Floats:
    if isinstance(supposed, InPlay):
        return supposed.scores
    chances = expected.of([index]).scores()[0]
    chances = np.where(_outcome_of_each(chances) == supposed, chances, 0)
    return np.asarray(chances / chances.sum())


def _outcome_of_each(scores: Floats) -> Ints:
    home, away = np.indices(scores.shape)
    return np.asarray(Outcome.DRAW + np.sign(away - home))
