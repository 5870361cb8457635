"""One team's prospects."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from core.chance import Chance
from core.distribution import Flags
from core.league import scores
from core.league.aims import (
    Aim,
    Decider,
    achieved_in,
    aim_of,
    by_outcome,
    chances_after,
    is_in_doubt,
)
from core.league.certainty import Certainty, certainty_of, likely_aim
from core.league.data import Match
from core.league.models import season_forecast
from core.league.projection import TeamOutlook, project
from core.league.prospects import (
    LEVELS,
    LastGames,
    chances_by_total,
    last_games,
    last_hope,
    total_for,
)
from core.league.run_ins import difficulties
from core.league.simulation import SimulatedSeasons, simulate
from core.league.state import LeagueState
from core.league.table import league_table


@dataclass(frozen=True, slots=True, kw_only=True)
class Focus:
    outlook: TeamOutlook
    place: int
    earned: int | None  # its points in full, where some were halved
    awaits_split: bool  # so more matches follow those left
    seasons: int | None
    left: list[Match]
    hardness: float | None  # 1 for only the weakest at home, to 10 for only the strongest away
    xg_points: float | None  # a match
    aim: Aim | None
    likely_aim: Aim | None  # which `certainty` is of, where there is no `aim`
    chance_with: dict[int, Chance]  # the aim's, by final points
    last_games: LastGames | None
    certainty: Certainty | None
    decider: Decider | None

    @property
    def points_needed(self) -> dict[float, int | None]:
        """For each of some chances of the aim."""
        levels = LEVELS if self.chance_with else ()
        return {level: total_for(level, self.chance_with) for level in levels}

    @property
    def points_a_match(self) -> float | None:
        row = self.outlook.row
        earned = row.points if self.earned is None else self.earned
        return earned / row.played if row.played else None

    @property
    def straight_line(self) -> float | None:
        """Its final points, if it goes on as it has."""
        if self.points_a_match is None or self.awaits_split:
            return None
        return self.outlook.row.points + self.points_a_match * len(self.left)


def focus(state: LeagueState, team: str, seed: int, aim: Aim | None = None) -> Focus:
    """Without an `aim`, it is whichever matters most to the team."""
    expected = season_forecast(state)
    simulated = simulate(state, expected, seed, keep_goals=True)
    projection = project(state, seed, expected, simulated)
    outlook = next(outlook for outlook in projection.teams if outlook.row.team == team)
    left = state.left_for(team)
    chance_with = {}
    decider = None
    if aim := aim or aim_of(state, outlook):
        achieved = achieved_in(state, simulated, team, aim)
        if is_in_doubt(float(achieved.mean())):
            if left:
                chance_with = chances_by_total(simulated.points[state.team_numbers[team]], achieved)
            decider = _decider(state, simulated, achieved, expected.learning)
        at_the_end = last_games(state, simulated, team, aim)
    else:
        at_the_end = last_hope(state, simulated, team)
    likely = likely_aim(state, outlook)
    return Focus(
        outlook=outlook,
        place=outlook.row.place,
        earned=_earned(state, team),
        awaits_split=state.awaits_split,
        seasons=projection.seasons,
        left=left,
        hardness=difficulties(state).get(team),
        xg_points=_xg_points(state, team),
        aim=aim,
        likely_aim=likely,
        chance_with=chance_with,
        last_games=at_the_end,
        certainty=certainty_of(state, team, aim or likely),
        decider=decider,
    )


def _earned(state: LeagueState, team: str) -> int | None:
    if not state.sections:
        return None
    return next(row.points for row in league_table(replace(state, sections=())) if row.team == team)


def _decider(
    state: LeagueState, simulated: SimulatedSeasons, achieved: Flags, learning: float
) -> Decider | None:
    """The match, the team's own or not, whose result explains most of the doubt."""

    def explained(game: int) -> float:
        counts = (
            (np.count_nonzero(ended_so & achieved), np.count_nonzero(ended_so))
            for ended_so in by_outcome(simulated, game)
        )
        return float(sum(successes**2 / seasons for successes, seasons in counts if seasons))

    if not state.left:
        return None
    game = max(range(len(state.left)), key=explained)
    return Decider(state.left[game], chances_after(simulated, game, achieved, learning))


def _xg_points(state: LeagueState, team: str) -> float | None:
    for_and_against = [
        match.xg if match.home == team else match.xg[::-1]
        for match in state.played
        if match.xg and team in match.sides
    ]
    if not for_and_against:
        return None
    scored, conceded = np.array(for_and_against).clip(1e-3).T
    win, draw, loss = scores.outcomes(scored, conceded, rho=0.0).mean(axis=0)
    return float(state.rules.win * win + state.rules.draw * draw + state.rules.loss * loss)
