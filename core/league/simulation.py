"""Play out the rest of a season many times."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from core.league.forecast import Forecast
from core.league.ranking import final_places
from core.league.sampling import DRAWS, Array, Bytes, sample
from core.league.state import LeagueState
from core.league.table import league_table

SEASONS = 100_000
_MATCHES_KEPT = 100_000_000  # two bytes each; past 1,000 matches there are fewer seasons
_FULL_BYTE = 255


@dataclass(frozen=True, slots=True)
class SimulatedSeasons:
    """Teams are in the order of `LeagueState.teams`."""

    places: Bytes  # team, season; 0 is first
    points: Array
    goals: Bytes | None  # match, side, season

    @property
    def seasons(self) -> int:
        return int(self.places.shape[1])


class _Counts:
    """Each team's wins, losses, goals for, goals against and perhaps away goals, in every season.

    They gather in bytes, which add fastest, until they might overflow.
    """

    def __init__(self, state: LeagueState, seasons: int) -> None:
        kinds = 5 if "away_goals" in state.rules.tiebreaks else 4
        self._recent = np.zeros((len(state.teams), kinds, seasons), np.uint8)
        self._room = [_FULL_BYTE] * len(state.teams)
        self._spilled: dict[int, Array] = {}

    def to_add_to(self, team: int, most: int) -> Array:
        if self._room[team] < most:
            self._spilled[team] = self._recent[team] + self._spilled.get(team, np.int16(0))
            self._recent[team] = 0
            self._room[team] = _FULL_BYTE
        self._room[team] -= most
        counts: Array = self._recent[team]
        return counts

    def of(self, team: int) -> Array:
        counts: Array = self._recent[team].astype(np.int16)
        if team in self._spilled:
            counts += self._spilled[team]
        return counts


def seasons_for(matches: int) -> int:
    return min(SEASONS, _MATCHES_KEPT // max(matches, 1) // DRAWS * DRAWS)


def simulate(
    state: LeagueState, forecast: Forecast, seed: int, keep_goals: bool = False, seasons: int = 0
) -> SimulatedSeasons:
    rng = np.random.Generator(np.random.SFC64(seed))
    seasons = seasons or seasons_for(len(state.left))
    numbers = state.team_numbers
    kept = None
    if keep_goals or any(step.head_to_head for step in state.rules.ranking):
        kept = np.empty((len(state.left), 2, seasons), np.uint8)
    counts = _Counts(state, seasons)
    victories = np.empty((2, seasons), np.uint8)
    home_wins, away_wins = victories.view(bool)
    for index, (home, away, most) in enumerate(sample(forecast, seasons, rng)):
        if kept is not None:
            kept[index, 0] = home
            kept[index, 1] = away
        np.greater(home, away, out=home_wins)
        np.less(home, away, out=away_wins)
        goals = home, away
        for side, team in enumerate(state.left[index].sides):
            wins, losses, scored, conceded, *away_goals = counts.to_add_to(numbers[team], most)
            wins += victories[side]
            losses += victories[1 - side]
            scored += goals[side]
            conceded += goals[1 - side]
            if away_goals and side == 1:
                away_goals[0] += away
    totals = _final_totals(state, counts, seasons)
    return SimulatedSeasons(final_places(state, totals, kept, rng), totals["points"], kept)


def _final_totals(state: LeagueState, counts: _Counts, seasons: int) -> dict[str, Array]:
    """Those that the rules compare, each shaped (team, season)."""
    rules = state.rules
    names = [name for step in rules.ranking if not step.head_to_head for name in step.totals]
    arrays = np.empty((len(names), len(state.teams), seasons), np.int16)
    totals = dict(zip(names, arrays, strict=True))
    for row in league_table(state):
        team = state.teams.index(row.team)
        wins, losses, scored, conceded, *away_goals = counts.of(team)
        # Points are counted from a season in which the team draws every match.
        before = row.totals.copy()
        before["points"] += rules.draw * len(state.left_for(row.team))
        points = (rules.win - rules.draw) * wins
        points -= losses if rules.draw == 1 else rules.draw * losses
        gained = {
            "points": points,
            "gd": np.subtract(scored, conceded, out=conceded),
            "goals": scored,
            "wins": wins,
        }
        if away_goals:
            gained["away_goals"] = away_goals[0]
        for name, total in totals.items():
            np.add(gained[name], before[name], out=total[team])
    return totals
