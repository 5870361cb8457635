"""The table so far."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from core.league.data import Match
from core.league.rules import LeagueRules, RankingStep
from core.league.state import LeagueState

Totals = Counter[str]  # "points", and each tiebreak that is not head-to-head


@dataclass(frozen=True, slots=True)
class TableRow:
    team: str
    played: int
    totals: Totals
    level: bool = False  # nothing separates it from a neighbour

    @property
    def points(self) -> int:
        return self.totals["points"]


def credit(match: Match, team: str, rules: LeagueRules) -> dict[str, int]:
    """What a played match adds to one of its teams' totals."""
    home, away = match.goals or (0, 0)
    scored, conceded = (home, away) if team == match.home else (away, home)
    return {
        "points": rules.points_for(scored, conceded),
        "gd": scored - conceded,
        "goals": scored,
        "wins": int(scored > conceded),
        "away_goals": scored if team == match.away else 0,
    }


def league_table(state: LeagueState) -> list[TableRow]:
    totals: dict[str, Totals] = {team: Counter() for team in state.teams}
    played: Counter[str] = Counter()
    for standing in state.start:
        totals[standing.team].update(
            points=standing.points,
            gd=standing.goal_difference,
            goals=standing.goals or 0,
            wins=standing.wins,
        )
        played[standing.team] = standing.played
    for match in state.played:
        for team in match.sides:
            totals[team].update(credit(match, team, state.rules))
            played[team] += 1
    for deduction in state.deductions:
        if deduction.team in totals:
            totals[deduction.team]["points"] -= deduction.points

    groups = [list(state.teams)]
    for step in state.rules.ranking:
        groups = [tied for group in groups for tied in _separated(state, group, step, totals)]
    return [
        TableRow(team, played[team], totals[team], level=len(group) > 1)
        for group in groups
        for team in group
    ]


def _separated(
    state: LeagueState, group: list[str], step: RankingStep, totals: dict[str, Totals]
) -> list[list[str]]:
    """From the best, with those together that are still level."""
    if step.head_to_head and len(group) > 1:
        totals = _among(state, group)

    def rank(team: str) -> list[int]:
        return [-totals[team][name] for name in step.totals]

    return [list(tied) for _, tied in groupby(sorted(group, key=rank), rank)]


def _among(state: LeagueState, group: list[str]) -> dict[str, Totals]:
    """The small table of the matches between teams that are level."""
    totals: dict[str, Totals] = {team: Counter() for team in group}

    def is_between_them(match: Match) -> bool:
        return match.home in totals and match.away in totals

    if state.rules.waits_for_both_games and any(map(is_between_them, state.left)):
        return totals
    for match in filter(is_between_them, state.played):
        for team in match.sides:
            totals[team].update(credit(match, team, state.rules))
    return totals
