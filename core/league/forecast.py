"""What a model says about some matches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.distribution import Floats
from core.league import scores
from core.league.scores import LOG_RATES

USUAL_LOGS = np.log([1.5, 1.2])  # of the home side's goals and the away side's

# Three-point Gauss-Hermite, for averaging over the doubt about each side's goals.
_NODES = np.array([-(3**0.5), 0, 3**0.5])
_NODE_WEIGHTS = np.array([1, 4, 1]) / 6


@dataclass(frozen=True, slots=True)
class Forecast:
    """Log goals are `logs[v] + loadings[v] @ z` for standard normal `z`, under each of some
    equally likely variants `v`."""

    logs: Floats  # variant, match, side
    loadings: Floats  # variant, match, side, factor
    rho: float = 0.0  # Dixon and Coles's, which is never positive
    learning: float = 1.0  # how many times further a result moves the ratings than `loadings` imply

    @classmethod
    def without_doubt(cls, *variants: Floats) -> Forecast:
        return cls(np.stack(variants), np.zeros((len(variants), len(variants[0]), 2, 0)))

    def outcomes(self) -> Floats:
        """The chances of a home win, a draw and an away win in each match."""
        chances = scores.outcomes(*self._rates(), self.rho)
        return np.asarray(np.einsum("vmpo,p->mo", chances, self._weights()))

    def scores(self) -> Floats:
        chances = scores.scores(*self._rates(), self.rho)
        return np.asarray(np.einsum("vmpha,p->mha", chances, self._weights()))

    def of(self, matches: Sequence[int]) -> Forecast:
        chosen = list(matches)
        return replace(self, logs=self.logs[:, chosen], loadings=self.loadings[:, chosen])

    def _rates(self) -> tuple[Floats, Floats]:
        """Each side's goals at nine points of the doubt, shaped (variant, match, point)."""
        home, away = self.loadings[:, :, 0], self.loadings[:, :, 1]
        home_sd = np.sqrt((home * home).sum(axis=-1))
        shared_sd = (home * away).sum(axis=-1) / np.maximum(home_sd, 1e-12)
        away_sd = np.sqrt(np.maximum((away * away).sum(axis=-1) - shared_sd * shared_sd, 0))
        u = np.repeat(_NODES, 3)
        v = np.tile(_NODES, 3)
        home_shift = home_sd[..., None] * u
        away_shift = shared_sd[..., None] * u + away_sd[..., None] * v
        return (
            np.exp((self.logs[:, :, 0, None] + home_shift).clip(*LOG_RATES)),
            np.exp((self.logs[:, :, 1, None] + away_shift).clip(*LOG_RATES)),
        )

    def _weights(self) -> Floats:
        return np.asarray(np.outer(_NODE_WEIGHTS, _NODE_WEIGHTS).ravel() / len(self.logs))
