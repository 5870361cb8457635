"""Add up the sampled scores into each team's totals, in every season."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from core.league.data import Match
from core.league.sampling import Array, SampledMatches
from core.league.state import LeagueState

_FULL_BYTE = 255


class Counts:
    """Each team's wins, losses, goals for, goals against and perhaps away goals, in every season.

    They gather in bytes, which add fastest, until they might overflow.
    """

    def __init__(self, state: LeagueState, seasons: int) -> None:
        self._rules = state.rules
        self._numbers = state.team_numbers
        kinds = 5 if "away_goals" in state.rules.tiebreaks else 4
        self._recent = np.zeros((len(state.teams), kinds, seasons), np.uint8)
        self._room = [_FULL_BYTE] * len(state.teams)
        self._spilled: dict[int, Array] = {}
        self._wide = np.empty(self._recent.shape[1:], np.int16)

    def add(self, matches: Sequence[Match], sampled: Iterable[SampledMatches]) -> None:
        rows = [tuple(counts[:4]) for counts in self._recent]  # single rows add fastest
        has_away_goals = "away_goals" in self._rules.tiebreaks
        victories = None
        for some in sampled:
            goals = some.goals
            if victories is None or victories.shape != goals.shape:
                victories = np.empty(goals.shape, np.uint8)
            np.greater(goals[0], goals[1], out=victories[0].view(bool))
            np.greater(goals[1], goals[0], out=victories[1].view(bool))
            each = zip(matches[some.span], *victories, *goals, strict=True)
            for match, home_win, away_win, home_goals, away_goals in each:
                wins, losses, scored, conceded = rows[self._with_room(match.home, some.most)]
                wins += home_win
                losses += away_win
                scored += home_goals
                conceded += away_goals
                away = self._with_room(match.away, some.most)
                wins, losses, scored, conceded = rows[away]
                wins += away_win
                losses += home_win
                scored += away_goals
                conceded += home_goals
                if has_away_goals:
                    self._recent[away, 4] += away_goals

    def _with_room(self, name: str, most: int) -> int:
        """The team's number."""
        team = self._numbers[name]
        if self._room[team] < most:
            self._make_room(team, most)
        self._room[team] -= most
        return team

    def _make_room(self, team: int, most: int) -> None:
        # The bound is far above what a run of games really comes to.
        self._room[team] = _FULL_BYTE - int(self._recent[team].max())
        if self._room[team] < most:
            self._spilled[team] = self._recent[team] + self._spilled.get(team, np.int16(0))
            self._recent[team] = 0
            self._room[team] = _FULL_BYTE

    def gained(self, team: int) -> dict[str, Array]:
        """Its points are those beyond what drawing every match would give. The arrays are reused."""
        rules = self._rules
        self._wide[...] = self._recent[team]
        if team in self._spilled:
            self._wide += self._spilled[team]
        wins, losses, scored, conceded, *away_goals = self._wide
        losses *= rules.loss - rules.draw
        losses += (rules.win - rules.draw) * wins
        gained = {
            "points": losses,
            "gd": np.subtract(scored, conceded, out=conceded),
            "goals": scored,
            "wins": wins,
        }
        if away_goals:
            gained["away_goals"] = away_goals[0]
        return gained
