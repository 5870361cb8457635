"""One team's prospects."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from core.chance import Chance
from core.distribution import Flags
from core.league import scores
from core.league.data import Match
from core.league.models import forecast
from core.league.projection import Outlook, project
from core.league.simulation import Simulated, simulate
from core.league.state import State

LEVELS = (0.5, 0.9, 0.99)
SAFETY = "safety"
_ENOUGH = 200  # seasons behind a figure
_WORTH_CHASING = 0.05


@dataclass(frozen=True, slots=True)
class Focus:
    outlook: Outlook
    place: int
    seasons: int | None
    left: list[Match]
    hardness: float | None  # 1 for only the weakest at home, to 10 for only the strongest away
    xg_points: float | None  # a game
    goal: str | None  # a zone, or `SAFETY`
    targets: list[
        tuple[float, int | None, Chance | None]
    ]  # a level, the points for it, their chance
    decider: tuple[Match, list[Chance | None]] | None  # the goal's chance after each of its results


def focus(state: State, team: str, seed: int) -> Focus:
    games, index = forecast(state), state.teams.index(team)
    simulated = simulate(state, games, seed, keep_goals=True)
    projection = project(state, seed, games, simulated)
    place, outlook = next(
        (place, each) for place, each in enumerate(projection.teams, 1) if each.row.team == team
    )
    left = [match for match in state.left if team in (match.home, match.away)]
    goal, lowest = _goal(state, outlook)
    reached = simulated.places[index] < lowest
    return Focus(
        outlook,
        place,
        projection.seasons,
        left,
        _hardness(state, team, left),
        _xg_points(state, team),
        goal,
        _targets(simulated, index, reached) if goal and left else [],
        _decider(state, simulated, reached) if goal else None,
    )


def _goal(state: State, outlook: Outlook) -> tuple[str | None, int]:
    """The best prize that is within reach yet still in doubt, and the lowest place that wins it."""
    zones = state.rules.zones
    goals = {name: last for name, (_, last) in zones.items() if not name.startswith("relegation")}
    if drop := [first for name, (first, _) in zones.items() if name.startswith("relegation")]:
        goals[SAFETY] = min(drop) - 1
    chances = {name: float(outlook.positions[:lowest].sum()) for name, lowest in goals.items()}
    doubt = {name: p * (1 - p) for name, p in chances.items()}
    if not goals or max(doubt.values()) < 1e-3:
        return None, 0
    open_goals = [name for name, p in chances.items() if _WORTH_CHASING <= p <= 1 - _WORTH_CHASING]
    best = "title" if "title" in open_goals else max(doubt, key=doubt.__getitem__)
    return best, goals[best]


def _targets(
    simulated: Simulated, team: int, reached: Flags
) -> list[tuple[float, int | None, Chance | None]]:
    least = int(simulated.points[team].min())
    had, won = (np.bincount(simulated.points[team] - least, weights) for weights in (None, reached))
    totals = [
        (least + int(i), Chance.of(won[i] / had[i], int(had[i])))
        for i in (had >= _ENOUGH).nonzero()[0]
    ]
    targets: list[tuple[float, int | None, Chance | None]] = []
    for level in LEVELS:
        short = max((points for points, chance in totals if chance.p < level), default=least - 1)
        enough = [each for each in totals if each[0] > short]
        targets.append((level, *enough[0]) if enough else (level, None, None))
    return targets


def _decider(
    state: State, simulated: Simulated, reached: Flags
) -> tuple[Match, list[Chance | None]] | None:
    """The match, the team's own or not, whose result explains most of the doubt."""
    best, most = None, 0.0
    for match, (home, away) in zip(
        state.left, () if simulated.goals is None else simulated.goals, strict=True
    ):
        results = (home > away, home == away, home < away)
        counts = [(np.count_nonzero(each & reached), np.count_nonzero(each)) for each in results]
        if (explained := sum(won * won / had for won, had in counts if had)) > most:
            most = explained
            best = (
                match,
                [Chance.of(won / had, int(had)) if had >= _ENOUGH else None for won, had in counts],
            )
    return best


def _hardness(state: State, team: str, left: list[Match]) -> float | None:
    """By the points that the team's rivals would, on average, take from the same trips."""
    if not left:
        return None
    pairs = [Match(home, away) for home in state.teams for away in state.teams if home != away]
    chances = forecast(replace(state, left=tuple(pairs), adjustments=())).outcomes()
    edges: dict[tuple[str, bool], float] = {}  # an opponent's edge over everyone, at home and away
    for match, (home, _, away) in zip(pairs, chances.tolist(), strict=True):
        edges[match.home, True] = edges.get((match.home, True), 0) + home - away
        edges[match.away, False] = edges.get((match.away, False), 0) + away - home
    possible = [edge for (other, _), edge in edges.items() if other != team]
    faced = [edges[(each.away, False) if each.home == team else (each.home, True)] for each in left]
    spread = max(possible) - min(possible)
    return 1 + 9 * (sum(faced) / len(faced) - min(possible)) / spread if spread > 1e-9 else 5.5


def _xg_points(state: State, team: str) -> float | None:
    own = [
        each.xg[:: 1 if each.home == team else -1]
        for each in state.played
        if each.xg and team in (each.home, each.away)
    ]
    if not own:
        return None
    scored, conceded = np.array(own).clip(1e-3).T
    chances = scores.outcomes(scored, conceded, rho=0.0).mean(axis=0)
    return float(state.rules.win * chances[0] + state.rules.draw * chances[1])
