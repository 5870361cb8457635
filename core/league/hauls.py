"""What a team could take from its remaining games, as wins, draws and defeats."""

from __future__ import annotations

from typing import NamedTuple

from core.league.rules import LeagueRules


class Haul(NamedTuple):
    wins: int
    draws: int
    losses: int

    def points(self, rules: LeagueRules) -> int:
        return self.wins * rules.win + self.draws * rules.draw + self.losses * rules.loss


def hauls_of(games: int, rules: LeagueRules) -> list[Haul]:
    """From the most points, and then from the most wins."""
    every = (
        Haul(wins, draws, games - wins - draws)
        for wins in range(games + 1)
        for draws in range(games - wins + 1)
    )
    return sorted(every, key=lambda haul: (haul.points(rules), haul), reverse=True)


def haul_worth(points: int, games: int, rules: LeagueRules) -> Haul | None:
    """Of those that give exactly so many points, the one with the most wins."""
    return next((haul for haul in hauls_of(games, rules) if haul.points(rules) == points), None)
