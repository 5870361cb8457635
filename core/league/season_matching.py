"""Which of the seasons that are known a file is of."""

from __future__ import annotations

import datetime as dt

from core.league.breaks import SHORTEST_BREAK
from core.league.competitions import year_of_season
from core.league.data import Match, Source, dates_of
from core.league.seasons import OVER_WINTER, Season, is_a_tournament, year_in

# In days.
_YEAR = 366
_SHORTEST_SUMMER = 45

_RESULTS_TO_COMPARE = 4  # fewer in common say nothing about whether two files are of one season


def season_for(seasons: list[Season], source: Source, matches: list[Match]) -> Season | None:
    named_alike = (season for season in seasons if source.season and season.name == source.season)
    if season := next(named_alike, None):
        return season
    possible = [season for season in seasons[::-1] if not _differ(season.name, source.season)]
    if not (dates := dates_of(matches)):
        fitting = (
            season
            for season in possible
            if not _contradicts(season, matches) and _may_be_of(source.season, season)
        )
        return next(fitting, None)
    dated = [season for season in possible if season.dates]
    for season in dated:
        if _days_between(season.dates, dates) <= 0:
            return season
    for season in dated:
        if _follow_on(season, source, matches):
            return season
    if source.xg_only:
        return next((season for season in possible if not season.dates), None)
    return None


def _differ(first: str, second: str) -> bool:
    """Whether two names are surely of two seasons. One file's 2025 may be another's 2025-26."""
    if not first or not second:
        return False
    are_both_tournaments = is_a_tournament(first) and is_a_tournament(second)
    return first != second and (are_both_tournaments or len(first) == len(second))


def _may_be_of(name: str, season: Season) -> bool:
    """Whether the years in the name of an undated file fit."""
    year = year_in(name)
    if not year or not season.dates:
        return True
    first, last = min(season.dates), max(season.dates)
    if OVER_WINTER.fullmatch(name):
        return year == year_of_season(first)
    return first.year <= year <= last.year


def _days_between(first: list[dt.date], second: list[dt.date]) -> int:
    return (max(min(first), min(second)) - min(max(first), max(second))).days


def _follow_on(season: Season, source: Source, matches: list[Match]) -> bool:
    """Whether they make up one year, with no summer or few repeats between them."""
    ours, theirs = season.dates, dates_of(matches)
    gap = _days_between(ours, theirs)
    if is_a_tournament(season.name) or is_a_tournament(source.season):
        return gap < SHORTEST_BREAK
    span = (max(ours + theirs) - min(ours + theirs)).days
    pairings = {match.sides for match in matches}
    shared = pairings & {match.sides for match in season.matches}
    few_repeats = len(shared) <= len(pairings) / 5
    return span <= _YEAR and (gap < _SHORTEST_SUMMER or few_repeats)


def _contradicts(season: Season, matches: list[Match]) -> bool:
    scores = {match.sides: match.goals for match in matches}
    agreements = [
        match.goals == scores[match.sides]
        for match in season.matches
        if match.goals and scores.get(match.sides)
    ]
    return len(agreements) >= _RESULTS_TO_COMPARE and sum(agreements) < len(agreements) / 2
