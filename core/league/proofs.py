"""Prove that a team can no longer finish above or below some place.

Only points are used, and a tie on points counts as going either way, so a proof is never wrong.
What a simulation never saw but this cannot prove is shown as unlikely, not as settled.
"""

from __future__ import annotations

from functools import cache

import numpy as np

from core.distribution import Flags, Ints
from core.league.state import State
from core.league.table import table

_SOLVES = 40
_SECONDS_A_SOLVE = 0.1


class Prover:
    def __init__(self, state: State) -> None:
        index, points = (
            {team: i for i, team in enumerate(state.teams)},
            {row.team: row.points for row in table(state)},
        )
        self._points = np.array([points[team] for team in state.teams])
        self._games = np.array(
            [[index[each.home], index[each.away]] for each in state.left], dtype=int
        ).reshape(-1, 2)
        self._win, self._draw = state.rules.win, state.rules.draw
        self._solves_left = _SOLVES
        self.never_reaches = cache(lambda team, place: self._never(team, place, upwards=True))
        self.never_falls_to = cache(lambda team, place: self._never(team, place, upwards=False))

    def _never(self, team: int, place: int, upwards: bool) -> bool:
        """Whether the team cannot finish in `place` or better (`upwards`), or in it or worse."""
        n, own = len(self._points), (self._games == team).any(axis=1)
        if not 1 <= place <= n:
            return (place < 1) == upwards
        points, games = self._points.copy(), self._games[~own]
        for pair in self._games[own]:  # it wins them all, or loses them all
            points[team if upwards else pair.sum() - team] += self._win
        others = np.arange(n) != team
        most = points + self._win * np.bincount(games.ravel(), minlength=n)
        # The others who must end on the team's side of its total, or level with it.
        wanted = n - place if upwards else place - 1
        able = others & (points <= points[team] if upwards else most >= points[team])
        if able.sum() < wanted:
            return True
        chosen = sorted(
            able.nonzero()[0], key=lambda i: (points[i] + most[i]) * (1 if upwards else -1)
        )[:wanted]
        if (
            self._greedily_possible(points.copy(), games, set(chosen), points[team], upwards)
            or not self._solves_left
        ):
            return False
        self._solves_left -= 1
        return self._infeasible(points, most, games, others, wanted, points[team], upwards)

    def _greedily_possible(
        self, points: Ints, games: Ints, chosen: set[int], mark: int, upwards: bool
    ) -> bool:
        """Early in a season almost anything can happen, and one example spares the solver."""
        inside = [(a, b) for a, b in games.tolist() if a in chosen and b in chosen]
        for a, b in games.tolist():
            if not upwards and (a in chosen) != (b in chosen):
                points[a if a in chosen else b] += self._win
        for a, b in inside:
            low, high = sorted((a, b), key=points.__getitem__)
            if upwards and points[high] - points[low] < self._win and 2 * self._draw <= self._win:
                points[[a, b]] += self._draw
            else:
                points[low] += self._win
        return all(points[i] <= mark if upwards else points[i] >= mark for i in chosen)

    def _infeasible(
        self,
        points: Ints,
        most: Ints,
        games: Ints,
        others: Flags,
        wanted: int,
        mark: int,
        upwards: bool,
    ) -> bool:
        """Variables: each game's home win and away win, and whether each team keeps to the mark."""
        from scipy import optimize, sparse

        n, m, win, draw = len(points), len(games), self._win, self._draw
        gains = np.zeros((n, 2 * m))
        for side in (0, 1):
            gains[games[:, side], np.arange(m) + side * m] = win - draw
            gains[games[:, side], np.arange(m) + (1 - side) * m] = -draw
        all_drawn = points + draw * np.bincount(games.ravel(), minlength=n)
        if upwards:
            keeps = optimize.LinearConstraint(
                np.hstack((gains, np.diag(np.maximum(most - mark, 0)))),
                ub=np.maximum(most, mark) - all_drawn,
            )
        else:
            keeps = optimize.LinearConstraint(
                np.hstack((gains, -np.diag(np.maximum(mark - points, 0)))),
                lb=np.minimum(points, mark) - all_drawn,
            )
        one_result = optimize.LinearConstraint(
            sparse.hstack((sparse.eye(m), sparse.eye(m), sparse.csr_matrix((m, n)))), ub=1
        )
        enough = optimize.LinearConstraint(np.concatenate((np.zeros(2 * m), others)), lb=wanted)
        result = optimize.milp(
            np.zeros(2 * m + n),
            constraints=[keeps, one_result, enough],
            integrality=1,
            bounds=optimize.Bounds(0, 1),
            options={"time_limit": _SECONDS_A_SOLVE},
        )
        return bool(result.status == 2)
