"""All that a table or a projection is worked out from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from core.league.competitions import Competition
from core.league.data import DEFAULT_MODEL, Deduction, Match, Rating, Standing
from core.league.rules import LeagueRules


class ActiveAdjustment(NamedTuple):
    team: str
    points: float  # a match
    matches: int  # how many more it lasts for


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueState:
    """A league on one day, with one name for each team and all that people entered applied."""

    teams: tuple[str, ...]
    rules: LeagueRules
    played: tuple[Match, ...]
    left: tuple[Match, ...]
    earlier: tuple[tuple[Match, ...], ...] = ()  # the results of earlier seasons, from the oldest
    start: tuple[Standing, ...] = ()  # a table that stands for matches whose results are not known
    deductions: tuple[Deduction, ...] = ()
    adjustments: tuple[ActiveAdjustment, ...] = ()
    ratings: tuple[Rating, ...] = ()
    model: str = DEFAULT_MODEL
    competition: Competition | None = None

    @property
    def results_by_season(self) -> tuple[tuple[Match, ...], ...]:
        """From the oldest to this one."""
        return *self.earlier, self.played

    @property
    def team_numbers(self) -> dict[str, int]:
        """Each team's row in an array."""
        return {team: number for number, team in enumerate(self.teams)}

    def played_by(self, team: str) -> int:
        before = sum(standing.played for standing in self.start if standing.team == team)
        return before + sum(team in match.sides for match in self.played)

    def left_for(self, team: str) -> list[Match]:
        return [match for match in self.left if team in match.sides]
