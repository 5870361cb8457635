"""The integer program behind every proof from points: can enough rivals each keep to some mark?

Its variables are each match's home win, then each match's away win, then whether each rival keeps
to its mark. The search is bounded by work and never by time, so a busy machine proves what an idle
one does.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from core.distribution import Floats, Ints
from core.league.state import LeagueState

_OPTIMAL, _INFEASIBLE = 0, 2  # as `milp` reports its status


class Solution(NamedTuple):
    is_settled: bool  # or else the work ran out
    found: float  # the most that some run of results was seen to give
    bound: float  # and that any can. Both are minus infinity if none lets enough rivals keep to it

    @property
    def is_impossible(self) -> bool:
        return self.bound == -math.inf


def sides_left(state: LeagueState) -> Ints:
    """The numbers of the home and the away team in each match."""
    numbers = state.team_numbers
    sides = [[numbers[match.home], numbers[match.away]] for match in state.left]
    return np.array(sides, dtype=int).reshape(-1, 2)


def gains_beyond_a_draw(matches: Ints, teams: int, win: int, draw: int, loss: int = 0) -> Floats:
    """For each team, what each home win gives it, and then each away win."""
    count = len(matches)
    gains = np.zeros((teams, 2, count))
    for side in (0, 1):
        gains[matches[:, side], side, np.arange(count)] = win - draw
        gains[matches[:, side], 1 - side, np.arange(count)] = loss - draw
    return gains.reshape(teams, 2 * count)


def solve(
    gains: Floats,
    wanted: Floats | Ints,
    slack: Floats | Ints,
    needed: int,
    work: int,
    most_of: Floats | None = None,
) -> Solution:
    """At least `needed` rows of `gains` must come to their `wanted`. `slack` is as far as each can
    fall short. `work` is in nodes of the search, times the matches in each."""
    from scipy import optimize, sparse

    rivals, count = len(gains), gains.shape[1] // 2
    slack = np.maximum(slack, 0)
    keeps_to_mark = optimize.LinearConstraint(
        np.hstack((gains, -np.diag(slack))), lb=wanted - slack
    )
    one_winner = optimize.LinearConstraint(
        sparse.hstack((sparse.eye(count), sparse.eye(count), sparse.csr_matrix((count, rivals)))),
        ub=1,
    )
    enough_rivals = optimize.LinearConstraint(
        np.concatenate((np.zeros(2 * count), np.ones(rivals))), lb=needed
    )
    costs = np.zeros(2 * count + rivals)
    if most_of is not None:
        costs[: 2 * count] = -most_of
    solved = optimize.milp(
        costs,
        constraints=[keeps_to_mark, one_winner, enough_rivals],
        integrality=1,
        bounds=optimize.Bounds(0, 1),
        options={"node_limit": 1 + work // max(count, 1), "mip_rel_gap": 0},
    )
    if solved.status == _INFEASIBLE:
        return Solution(is_settled=True, found=-math.inf, bound=-math.inf)
    if solved.x is None:
        return Solution(is_settled=False, found=-math.inf, bound=math.inf)
    return Solution(solved.status == _OPTIMAL, found=-solved.fun, bound=-solved.mip_dual_bound)
