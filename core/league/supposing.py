"""The season as it would be after some results, from which the ratings learn."""

from __future__ import annotations

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from core.distribution import Floats, Ints
from core.league import learning, splits
from core.league.data import Deduction, Match, Score, dates_of, teams_in
from core.league.forecast import Forecast
from core.league.in_play import outcomes_of
from core.league.models import season_forecast
from core.league.outcomes import COMMONEST_SCORES, Outcome
from core.league.projection import Projection, project
from core.league.records import Record, RecordGames
from core.league.sampling import DrawnScores
from core.league.simulation import possible_games, seasons_for, simulate
from core.league.state import LeagueState


@dataclass(frozen=True, slots=True)
class InPlay:
    scores: Floats  # the chance of each final score, by the home side's goals and then the away's


@dataclass(frozen=True, slots=True)
class Excluded:
    """Either of the other two outcomes."""

    outcome: Outcome


_Unscored = Outcome | Excluded | InPlay
Supposed = Score | _Unscored


@dataclass(frozen=True, slots=True)
class Suppositions:
    games: Mapping[int, Supposed] = field(default_factory=dict)  # by their places in `state.left`
    deductions: Sequence[Deduction] = ()
    records: Sequence[Record] = ()  # no two share a game


class WhatIf(NamedTuple):
    supposed: list[tuple[Match, Supposed]]
    before: Projection
    after: Projection
    if_format_holds: Projection | None = None  # the same with its proofs, where that is assumed


def results_for(team: str, match: Match) -> list[Outcome]:
    """Its win, its draw and its loss."""
    return list(Outcome) if match.home == team else list(reversed(Outcome))


def supposing(state: LeagueState, suppositions: Suppositions, seed: int, today: dt.date) -> WhatIf:
    games = suppositions.games
    scores = {index: goals for index, goals in games.items() if isinstance(goals, tuple)}
    recorded = _with_results(state, scores, today)
    recorded = replace(recorded, deductions=(*state.deductions, *suppositions.deductions))
    still_left = (index for index in range(len(state.left)) if index not in scores)
    places = {index: place for place, index in enumerate(still_left)}
    unscored = {
        place: supposed
        for index, place in places.items()
        if isinstance(supposed := games.get(index), _Unscored)
    }
    records = [
        record._replace(games=[places[index] for index in record.games])
        for record in suppositions.records
    ]
    after, if_format_holds = _projected(recorded, unscored, records, seed, today)
    return WhatIf(
        supposed=[(state.left[index], supposed) for index, supposed in games.items()],
        before=project(state, seed),
        after=after,
        if_format_holds=if_format_holds,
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
    state: LeagueState,
    unscored: Mapping[int, _Unscored],
    records: Sequence[Record],
    seed: int,
    today: dt.date,
) -> tuple[Projection, Projection | None]:
    expected = season_forecast(state)
    for index, supposed in unscored.items():
        expected = learning.after(expected, index, _scores(expected, index, supposed))
    for record in records:
        for index, scores in _record_games(state, expected, record, unscored).scores().items():
            expected = learning.after(expected, index, scores)
    given = {index: _scores(expected, index, supposed) for index, supposed in unscored.items()}
    seasons = seasons_for(len(state.left) + len(splits.possible_games(state)))
    drawn: dict[int, DrawnScores] = {}
    for number, record in enumerate(records):
        its_games = _record_games(state, expected, record, unscored)
        given |= its_games.scores()
        drawn |= its_games.drawn(seasons, np.random.default_rng([seed, number]))
    simulated = simulate(state, expected, seed, seasons=seasons, given={**given, **drawn})

    # An outcome settles the points, so the table and the proofs take its game as played.
    decided = {
        index: COMMONEST_SCORES[supposed]
        for index, supposed in unscored.items()
        if isinstance(supposed, Outcome)
    }
    rest = [index for index in range(len(state.left)) if index not in decided]
    possible = range(len(state.left), len(state.left) + len(possible_games(state)))
    settled = _with_results(state, decided, today)
    projected = partial(
        project,
        seed=seed,
        expected=expected.of([*rest, *possible]),
        simulated=simulated,
        goals_unknown=teams_in(state.left[index] for index in decided),
    )
    projection = projected(settled)
    fixtures = [
        odds._replace(outcomes=outcomes_of(given[index])) if index in given else odds
        for index, odds in zip(rest, projection.fixtures, strict=True)
    ]
    proved = (
        projected(replace(settled, format_is_assumed=False)) if state.format_is_assumed else None
    )
    return replace(projection, fixtures=fixtures), proved


def _record_games(
    state: LeagueState, expected: Forecast, record: Record, unscored: Mapping[int, _Unscored]
) -> RecordGames:
    parts = []
    for index in record.games:
        scores = _scores(expected, index, unscored.get(index))
        results = results_for(record.team, state.left[index])
        parts.append([np.where(_outcome_of_each(scores) == one, scores, 0) for one in results])
    return RecordGames(record, parts)


def _scores(expected: Forecast, index: int, supposed: _Unscored | None) -> Floats:
    if isinstance(supposed, InPlay):
        return supposed.scores
    chances = expected.of([index]).scores()[0]
    if isinstance(supposed, Excluded):
        chances = np.where(_outcome_of_each(chances) == supposed.outcome, 0, chances)
    elif supposed is not None:
        chances = np.where(_outcome_of_each(chances) == supposed, chances, 0)
    return np.asarray(chances / chances.sum())


def _outcome_of_each(scores: Floats) -> Ints:
    home, away = np.indices(scores.shape)
    return np.asarray(Outcome.DRAW + np.sign(away - home))
