"""Where one season ends and the next begins, in a file that does not say."""

from __future__ import annotations

import datetime as dt
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from core.league.data import Match, dates_of

# In days.
SHORTEST_BREAK = 25
_SURELY_ONE_SEASON = 340
_LONGEST_SEASON = 400  # the 2019-20 seasons ran for almost a year
_LONGEST_TOURNAMENT_BREAK = 150


def later_seasons(matches: Sequence[Match]) -> list[dt.date]:
    """The first day of each season but the first."""
    return [min(dates_of(season)) for season in split_by_season(matches)[1:]]


def later_tournaments(matches: Sequence[Match]) -> list[dt.date]:
    """The same for one of a year's two tournaments, which the other lies between."""
    days = pairwise(sorted(dates_of(matches)))
    return [day for previous, day in days if (day - previous).days > _LONGEST_TOURNAMENT_BREAK]


def split_by_season(matches: Sequence[Match]) -> list[list[Match]]:
    """Cut a long file at the breaks after which the same matches come round again."""
    days = sorted(set(dates_of(matches)))
    span = (days[-1] - days[0]).days if days else 0
    break_before = {
        day: (day - previous).days
        for previous, day in pairwise(days)
        if (day - previous).days >= SHORTEST_BREAK
    }
    if span <= _SURELY_ONE_SEASON or not break_before:
        return [list(matches)]

    repeats_left = _repeats_left(matches)
    cut = min(break_before, key=lambda day: (repeats_left(day), -break_before[day]))
    if span <= _LONGEST_SEASON and repeats_left(cut) >= repeats_left(days[0]) / 2:
        return [list(matches)]
    earlier = [match for match in matches if match.sorting_date < cut]
    later = [match for match in matches if match.sorting_date >= cut]
    return [*split_by_season(earlier), *split_by_season(later)]


def _repeats_left(matches: Sequence[Match]) -> Callable[[dt.date], int]:
    """For a cut before some day: how many matches repeat a pairing on their own side of it."""
    days_of: dict[tuple[str, str], list[dt.date]] = defaultdict(list)
    for match in matches:
        days_of[match.sides].append(match.sorting_date)
    firsts, lasts = sorted(map(min, days_of.values())), sorted(map(max, days_of.values()))

    def count(cut: dt.date) -> int:
        pairings_before = bisect_left(firsts, cut)
        pairings_after = len(lasts) - bisect_left(lasts, cut)
        return len(matches) - pairings_before - pairings_after

    return count
