"""How hard each team's remaining games are."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from itertools import permutations

from core.league.data import Match
from core.league.models import forecast, season_forecast
from core.league.state import LeagueState

_EASIEST = 1
_HARDEST = 10


def difficulties(state: LeagueState) -> dict[str, float]:
    """From 1 for only the weakest at home to 10 for only the strongest away, by the points that a
    team's rivals would, on average, take from the same trips. A team with no game left has none."""
    if not state.left:
        return {}
    everything = tuple(Match(home, away) for home, away in permutations(state.teams, 2))
    # As extra games, since other games left would need a fit of their own.
    expected = forecast(replace(state, adjustments=()), extra=everything)
    chances = expected.of(range(len(state.left), len(state.left) + len(everything))).outcomes()
    # An opponent's edge over everyone.
    at_home: dict[str, float] = defaultdict(float)
    on_the_road: dict[str, float] = defaultdict(float)
    for match, (home_win, _, away_win) in zip(everything, chances.tolist(), strict=True):
        at_home[match.home] += home_win - away_win
        on_the_road[match.away] += away_win - home_win

    def difficulty(team: str, left: list[Match]) -> float:
        opponents = [other for other in state.teams if other != team]
        possible = [edges[other] for edges in (at_home, on_the_road) for other in opponents]
        faced = [
            on_the_road[match.away] if match.home == team else at_home[match.home] for match in left
        ]
        spread = max(possible) - min(possible)
        share = (sum(faced) / len(faced) - min(possible)) / spread if spread > 1e-9 else 0.5
        return _EASIEST + (_HARDEST - _EASIEST) * share

    return {team: difficulty(team, left) for team in state.teams if (left := state.left_for(team))}


def chances_of_winning(state: LeagueState, team: str) -> list[tuple[Match, float]]:
    """In each of the team's remaining games, from the hardest."""
    own = [index for index, match in enumerate(state.left) if team in match.sides]
    outcomes = season_forecast(state).of(own).outcomes().tolist() if own else []
    games = [
        (match, home_win if match.home == team else away_win)
        for match, (home_win, _, away_win) in zip(state.left_for(team), outcomes, strict=True)
    ]
    return sorted(games, key=lambda game: game[1])
