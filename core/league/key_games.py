"""Which games have most hanging on them, and for whom."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from core.league.aims import Aim, achieved_in, aim_of
from core.league.data import Match
from core.league.models import season_forecast
from core.league.projection import project
from core.league.rooting import Swing, swings_of
from core.league.simulation import simulate
from core.league.state import LeagueState
from core.league.targets import Target, aim_for, places_of


class Stake(NamedTuple):
    team: str
    aim: Aim
    swing: Swing


class KeyGames(NamedTuple):
    stakes: dict[Match, list[Stake]]  # each from the largest swing, as are the games
    seasons: int | None


def key_games(
    state: LeagueState, seed: int, games: Sequence[int], teams: Sequence[str], target: Target | None
) -> KeyGames:
    """`games` are places in `state.left`. Without a target, each team has its own aim."""
    expected = season_forecast(state)
    simulated = simulate(state, expected, seed, keep_goals=True)
    projection = project(state, seed, expected, simulated)
    found = []
    for outlook in projection.teams:
        team = outlook.row.team
        if team not in teams or (target and not places_of(state, team, target)):
            continue
        if aim := aim_for(state, team, target) if target else aim_of(state, outlook):
            achieved = achieved_in(state, simulated, team, aim)
            swings = swings_of(state, simulated, games, achieved, expected.learning)
            found += [Stake(team, aim, swing) for swing in swings]
    stakes: dict[Match, list[Stake]] = {}
    for stake in sorted(found, key=lambda stake: -stake.swing.size):
        stakes.setdefault(stake.swing.match, []).append(stake)
    return KeyGames(stakes, projection.seasons)
