"""Fits are kept between questions, so that each costs only the results that are new to it."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from core.league.data import Match
from core.league.fit import Fit, Opening

_LEAGUES_KEPT = 6
_BYTES_A_LEAGUE = 3_000_000
_MOST_A_LEAGUE = 40
_KEPT_ON_THE_WAY = 8  # so that a correction or an earlier day need not start from the beginning


class _Kept(NamedTuple):
    results: tuple[Match, ...]
    fit: Fit

    def begins(self, results: tuple[Match, ...]) -> bool:
        count = len(self.results)
        # The last one alone tells most of them apart.
        is_likely = self.results[-1:] == results[count - 1 : count]
        return is_likely and self.results == results[:count]


class _Season:
    def __init__(self, opening: Opening) -> None:
        self._first = _Kept((), Fit(opening))
        self._kept: list[_Kept] = []  # from the least recently used
        size = sum(one.covariance.nbytes for one in self._first.fit.filters)
        self._room = min(max(_BYTES_A_LEAGUE // size, 2), _MOST_A_LEAGUE)
        self._stride = max(sum(opening.games) // 2 // _KEPT_ON_THE_WAY, 1)

    def after(self, results: tuple[Match, ...]) -> Fit:
        longest_first = sorted(self._kept, key=lambda kept: -len(kept.results))
        kept = next((kept for kept in longest_first if kept.begins(results)), self._first)
        self._keep(kept)
        while (done := len(kept.results)) < len(results):
            new = results[done : (done // self._stride + 1) * self._stride]
            kept = _Kept(kept.results + new, kept.fit.copy())
            kept.fit.learn(new)
            self._keep(kept)
        return kept.fit

    def _keep(self, kept: _Kept) -> None:
        if kept is not self._first:
            self._kept = [*(other for other in self._kept if other is not kept), kept]
            del self._kept[: -self._room]


_season = lru_cache(maxsize=_LEAGUES_KEPT)(_Season)


def fit_after(opening: Opening, results: tuple[Match, ...]) -> Fit:
    """It is shared, so copy it before teaching it more."""
    return _season(opening).after(results)
