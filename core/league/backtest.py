"""Score a model on past seasons, using only what was known at the time."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.distribution import Floats
from core.league.data import Match
from core.league.models import forecast
from core.league.projection import tally
from core.league.simulation import simulate
from core.league.state import State
from core.league.table import table

FIRST_MATCHDAY = 10
RANGE_MATCHDAYS = (10, 19, 28)
_SEASONS = 8_000


def ranked_probability_score(chances: Floats, matches: Sequence[Match]) -> Floats:
    home, away = np.array([match.goals for match in matches]).reshape(-1, 2).T
    return np.asarray(
        ((chances[:, 0] - (home > away)) ** 2 + (chances[:, 2] - (home < away)) ** 2) / 2
    )


def _on_the_eve(season: State, day: dt.date, until: dt.date = dt.date.max) -> State:
    ahead = [
        Match(each.home, each.away, each.date)
        for each in season.played
        if day <= (each.date or day) < until
    ]
    return replace(
        season,
        played=tuple(each for each in season.played if each.date and each.date < day),
        left=tuple(ahead),
    )


def _after_matchday(season: State, matchday: int) -> dt.date | None:
    games = matchday * (len(season.teams) // 2)
    return season.played[games].date if games < len(season.played) else None


def predictions(season: State) -> tuple[list[Match], Floats]:
    """Each game after matchday 10, forecast by a fit made at the start of its week."""
    first = _after_matchday(season, FIRST_MATCHDAY)
    matches = [each for each in season.played if first and each.date and each.date >= first]
    chances = [np.zeros((0, 3))]
    for week in sorted({(each.date - first).days // 7 for each in matches if each.date and first}):
        day = (first or dt.date.min) + dt.timedelta(weeks=week)
        chances.append(forecast(_on_the_eve(season, day, day + dt.timedelta(weeks=1))).outcomes())
    return matches, np.concatenate(chances)


def coverage(season: State, matchday: int, seed: int) -> list[float]:
    """For each team, whether its final points fell in the middle 80%. A total on the edge counts
    by the share of its chance that lies inside, since points are whole."""
    day = _after_matchday(season, matchday)
    if not day or season.left:
        return []
    then, final = _on_the_eve(season, day), {row.team: row.points for row in table(season)}
    then = replace(then, rules=replace(then.rules, tiebreaks=()))  # only points matter here
    _, points = tally(simulate(then, forecast(then), seed, seasons=_SEASONS))
    inside = []
    for team, spread in zip(season.teams, points, strict=True):
        less, equal, _ = spread.split(final[team])
        inside.append(
            max(min(less + equal, 0.9) - max(less, 0.1), 0) / equal
            if equal
            else float(0.1 < less < 0.9)
        )
    return inside
