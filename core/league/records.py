"""A team's record over some games, such as 5 wins in 10, which does not say which games it wins."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.distribution import Flags, Floats, Ints
from core.league.finding import MatchForm
from core.league.rules import LeagueRules
from core.league.sampling import DrawnScores

# What a win, a draw and a loss add to the count of wins and of draws.
_STEPS = np.array([(1, 0), (0, 1), (0, 0)])
MAX_GAMES = 100


class Bound(Enum):
    EXACTLY = "exactly"
    LEAST = "least"
    MOST = "most"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """Either results or points."""

    results: tuple[tuple[MatchForm, int], ...] = ()  # a negative count is all but so many
    points: int | None = None
    is_total: bool = False  # the points are those at the season's end
    bound: Bound = Bound.EXACTLY

    def met_by(self, games: int, rules: LeagueRules, points_now: int) -> Flags:
        """For each number of wins and then of draws."""
        wins, draws = np.indices((games + 1, games + 1))
        losses = games - wins - draws
        counts = {MatchForm.WIN: wins, MatchForm.DRAW: draws, MatchForm.LOSS: losses}
        gaps = [counts[form] - count for form, count in self.results]
        if self.points is not None:
            gained = wins * rules.win + draws * rules.draw + losses * rules.loss
            gaps.append(gained + (points_now if self.is_total else 0) - self.points)
        compare = {
            Bound.EXACTLY: np.equal,
            Bound.LEAST: np.greater_equal,
            Bound.MOST: np.less_equal,
        }
        return np.asarray((losses >= 0) & compare[self.bound](gaps, 0).all(axis=0))


class Record(NamedTuple):
    team: str
    games: list[int]  # their places in `state.left`
    allowed: Flags  # as `Tally.met_by` gives it


class RecordOdds:
    """Independent games, given that they add up to a record that is `allowed`."""

    def __init__(self, chances: Floats, allowed: Flags) -> None:
        """`chances` are of a win, a draw and a loss in each game."""
        self._chances = chances
        size = len(chances) + 2
        final = np.zeros((size, size))
        final[:-1, :-1] = allowed[: size - 1, : size - 1]
        # Before each game, the chance of ending on the record from each count so far.
        self._reaching = [final]
        for of_game in chances[::-1]:
            earlier = np.zeros_like(final)
            earlier[:-1, :-1] = np.tensordot(of_game, _after_each_result(self._reaching[0]), 1)
            self._reaching.insert(0, earlier)

    @property
    def is_possible(self) -> bool:
        return bool(self._reaching[0][0, 0] > 0)

    def by_game(self) -> Floats:
        """The chances of a win, a draw and a loss in each."""
        so_far = np.zeros_like(self._reaching[0])
        so_far[0, 0] = 1
        found = []
        for (win, draw, loss), reaching in zip(self._chances, self._reaching[1:], strict=True):
            onwards = (so_far[:-1, :-1] * _after_each_result(reaching)).sum(axis=(1, 2))
            found.append(onwards * (win, draw, loss))
            before, so_far = so_far, so_far * loss
            so_far[1:] += before[:-1] * win
            so_far[:, 1:] += before[:, :-1] * draw
        weights = np.array(found)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def drawn(self, seasons: int, rng: np.random.Generator) -> Ints:
        """By game and season: 0 for a win, 1 for a draw and 2 for a loss."""
        counts = np.zeros((seasons, 2), int)
        results = []
        for of_game, reaching in zip(self._chances, self._reaching[1:], strict=True):
            weights = of_game[:, None] * _after_each_result(reaching)[:, counts[:, 0], counts[:, 1]]
            running = weights.cumsum(axis=0)
            result = (rng.random(seasons) * running[-1] >= running[:-1]).sum(axis=0)
            counts += _STEPS[result]
            results.append(result.astype(np.uint8))
        return np.array(results)


class RecordGames:
    """The scores of a record's games, each as likely as the model makes it among those that fit."""

    def __init__(self, record: Record, parts: Sequence[Sequence[Floats]]) -> None:
        """`parts` are each game's chances of the scores that are a win, a draw and a loss."""
        self._games = record.games
        chances = np.array([[part.sum() for part in own] for own in parts])
        self._odds = RecordOdds(chances, record.allowed)
        self._given_result = [[part / (part.sum() or 1) for part in own] for own in parts]

    def scores(self) -> dict[int, Floats]:
        each = zip(self._games, self._odds.by_game(), self._given_result, strict=True)
        return {index: np.tensordot(chances, parts, 1) for index, chances, parts in each}

    def drawn(self, seasons: int, rng: np.random.Generator) -> dict[int, DrawnScores]:
        found = {}
        each = zip(self._games, self._odds.drawn(seasons, rng), self._given_result, strict=True)
        for index, results, parts in each:
            cells = np.zeros(seasons, int)
            for result, part in enumerate(parts):
                if count := np.count_nonzero(results == result):
                    cells[results == result] = rng.choice(part.size, count, p=part.ravel())
            found[index] = DrawnScores(np.array(np.divmod(cells, len(parts[0])), np.uint8))
        return found


def _after_each_result(by_count: Floats) -> Floats:
    return np.array([by_count[1:, :-1], by_count[:-1, 1:], by_count[:-1, :-1]])
