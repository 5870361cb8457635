"""The table so far."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from core.league.data import Match
from core.league.rules import Rules
from core.league.state import State


@dataclass(frozen=True, slots=True)
class Row:
    team: str
    played: int
    totals: Counter[str]  # "points", and each tiebreak that is not head-to-head
    level: bool = False  # nothing separates it from a neighbour

    @property
    def points(self) -> int:
        return self.totals["points"]


def credit(match: Match, team: str, rules: Rules) -> dict[str, int]:
    """What a played game adds to one of its teams' totals."""
    home, away = match.goals or (0, 0)
    own, other = (home, away) if team == match.home else (away, home)
    points = rules.win if own > other else rules.draw if own == other else 0
    return {
        "points": points,
        "gd": own - other,
        "goals": own,
        "wins": int(own > other),
        "away_goals": own * (team == match.away),
    }


def table(state: State) -> list[Row]:
    totals: dict[str, Counter[str]] = {team: Counter() for team in state.teams}
    played: Counter[str] = Counter()
    for row in state.start:
        totals[row.team].update(
            points=row.points, gd=row.goal_difference, goals=row.goals or 0, wins=row.wins
        )
        played[row.team] = row.played
    for match in state.played:
        for team in (match.home, match.away):
            totals[team].update(credit(match, team, state.rules))
            played[team] += 1
    for team, points in state.deductions:
        totals.get(team, Counter()).subtract({"points": points})

    groups = [list(state.teams)]
    for head_to_head, block in groupby(
        ("points", *state.rules.tiebreaks), lambda name: name.startswith("h2h_")
    ):
        names, split = [name.removeprefix("h2h_") for name in block], []
        for group in groups:
            among = _among(state, group) if head_to_head and len(group) > 1 else totals
            keys = {team: [-among[team][name] for name in names] for team in group}
            split += [
                list(tied)
                for _, tied in groupby(sorted(group, key=keys.__getitem__), keys.__getitem__)
            ]
        groups = split
    return [
        Row(team, played[team], totals[team], len(group) > 1) for group in groups for team in group
    ]


def _among(state: State, group: list[str]) -> dict[str, Counter[str]]:
    """The small table of the games between teams that are level."""
    totals: dict[str, Counter[str]] = {team: Counter() for team in group}
    if state.rules.waits_for_both_games and any(
        each.home in totals and each.away in totals for each in state.left
    ):
        return totals
    for match in (each for each in state.played if each.home in totals and each.away in totals):
        for team in (match.home, match.away):
            totals[team].update(credit(match, team, state.rules))
    return totals
