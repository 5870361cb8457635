"""Which result of each game in the coming round a team should hope for."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.chance import Chance
from core.distribution import Flags
from core.league.aims import Aim, achieved_in, aim_of, chances_after
from core.league.data import Match
from core.league.models import season_forecast
from core.league.outcomes import Outcome
from core.league.projection import TeamOutlook, project
from core.league.rounds import coming_round
from core.league.simulation import SimulatedSeasons, simulate
from core.league.state import LeagueState

# A round has thirty pairs of outcomes, so two standard errors would let noise through.
_STANDARD_ERRORS = 3.3
_LEAST_SHOWN = 0.001


class Swing(NamedTuple):
    match: Match
    chances: list[Chance | None]  # the aim's, after each `Outcome`. None if it is too rare to tell
    hoped_for: list[Outcome]  # the best, and any close to it that cannot be told from it
    size: float  # from the worst to the best


@dataclass(frozen=True, slots=True)
class Rooting:
    outlook: TeamOutlook
    aim: Aim | None  # None if nothing is in doubt
    chance: Chance | None  # the aim's, now
    swings: list[Swing]  # the largest first, without those within the noise
    games: list[Match]  # all of the round's
    seasons: int | None


def rooting(
    state: LeagueState, team: str, seed: int, today: dt.date, aim: Aim | None = None
) -> Rooting:
    expected = season_forecast(state)
    simulated = simulate(state, expected, seed, keep_goals=True)
    projection = project(state, seed, expected, simulated)
    outlook = next(outlook for outlook in projection.teams if outlook.row.team == team)
    coming = coming_round(state, today)
    games = [state.left[index] for index in coming]
    if not (aim := aim or aim_of(state, outlook)):
        return Rooting(outlook, None, None, [], games, projection.seasons)
    achieved = achieved_in(state, simulated, team, aim)
    return Rooting(
        outlook=outlook,
        aim=aim,
        chance=Chance.of(float(achieved.mean()), simulated.seasons),
        swings=swings_of(state, simulated, coming, achieved, expected.learning),
        games=games,
        seasons=projection.seasons,
    )


def swings_of(
    state: LeagueState,
    simulated: SimulatedSeasons,
    games: Sequence[int],
    achieved: Flags,
    learning: float,
) -> list[Swing]:
    """The largest first, without those within the noise. `games` are places in `state.left`."""
    found = (
        _swing(state.left[index], chances_after(simulated, index, achieved, learning))
        for index in games
    )
    return sorted(filter(None, found), key=lambda swing: -swing.size)


def _swing(match: Match, chances: list[Chance | None]) -> Swing | None:
    known = {outcome: chance for outcome, chance in zip(Outcome, chances, strict=True) if chance}
    best = max(known.values(), key=lambda chance: chance.p)
    if not any(_is_clearly_above(best, chance) for chance in known.values()):
        return None
    size = best.p - min(chance.p for chance in known.values())
    hoped_for = [
        outcome
        for outcome, chance in known.items()
        if not _is_clearly_above(best, chance) and best.p - chance.p < size / 3
    ]
    return Swing(match, chances, hoped_for, size)


def _is_clearly_above(higher: Chance, lower: Chance) -> bool:
    first, second = higher.trials or 1, lower.trials or 1
    pooled = (higher.p * first + lower.p * second) / (first + second)
    error = (pooled * (1 - pooled) * (1 / first + 1 / second)) ** 0.5
    return bool(higher.p - lower.p > max(_STANDARD_ERRORS * error, _LEAST_SHOWN))
