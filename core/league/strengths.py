"""Each team's attack and defence, as the goals that a model expects against an average side."""

from __future__ import annotations

import datetime as dt
from enum import Enum
from itertools import permutations
from typing import NamedTuple

import numpy as np

from core.league.data import Match
from core.league.models import MODELS
from core.league.scores import LOG_RATES
from core.league.state import LeagueState


class Strength(NamedTuple):
    """In one game on neutral ground."""

    team: str
    scores: float
    concedes: float


class Strengths(NamedTuple):
    teams: list[Strength]  # from the strongest
    average: float  # the goals of each of two average sides
    home_advantage: float  # the goal difference that it is worth to one of them


class Quality(Enum):
    ATTACK = "attack"
    DEFENCE = "defence"
    OVERALL = "overall"


class Extreme(NamedTuple):
    qualities: tuple[Quality, ...]
    is_best: bool


def at_the_extreme(strengths: Strengths, quality: Quality, is_best: bool) -> list[str]:
    """The best or the worst team, and any that is level with it to a hundredth of a goal."""
    merits = {
        one.team: round(one.scores, 2) * (quality is not Quality.DEFENCE)
        - round(one.concedes, 2) * (quality is not Quality.ATTACK)
        for one in strengths.teams
    }
    extreme = max(merits.values()) if is_best else min(merits.values())
    return [team for team, merit in merits.items() if round(merit - extreme, 2) == 0]


def best_first(strengths: Strengths, quality: Quality) -> Strengths:
    if quality is Quality.ATTACK:
        return strengths._replace(teams=sorted(strengths.teams, key=lambda one: -one.scores))
    if quality is Quality.DEFENCE:
        return strengths._replace(teams=sorted(strengths.teams, key=lambda one: one.concedes))
    return strengths


def strengths_of(state: LeagueState) -> Strengths:
    """Read from a model's forecasts for every pairing, so that it serves any model."""
    size = len(state.teams)
    pairs = list(permutations(range(size), 2))
    # Dated before everything, they get today's form and no stakes.
    games = [Match(state.teams[home], state.teams[away], dt.date.min) for home, away in pairs]
    logs = MODELS[state.model](state, games).logs.mean(axis=0)
    home, away = np.array(pairs).T
    scored = np.zeros((size, size))  # by the row's team against the column's, over both grounds
    scored[home, away] += logs[:, 0] / 2
    scored[away, home] += logs[:, 1] / 2

    # Nobody plays itself, so a plain mean would give the best team the weakest opponents.
    level = logs.mean()
    goals_for = scored.sum(axis=1) / (size - 1) - level
    goals_against = scored.sum(axis=0) / (size - 1) - level
    lead = (goals_for - goals_against) / 2 * (size - 1) / size
    pace = (goals_for + goals_against) / 2 * (size - 1) / max(size - 2, 1)
    rates = np.exp((level + np.column_stack((pace + lead, pace - lead))).clip(*LOG_RATES))
    teams = [
        Strength(team, *goals) for team, goals in zip(state.teams, rates.tolist(), strict=True)
    ]
    at_home, visiting = np.exp(logs.mean(axis=0))
    return Strengths(
        teams=sorted(teams, key=lambda team: round(team.concedes - team.scores, 9)),
        average=float(np.exp(level)),
        home_advantage=float(at_home - visiting),
    )
