"""Make a league of files, add files to one, or swap in the feed's newer ones."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.league.checks import MAX_SEASONS, checked_view
from core.league.competitions import Competition
from core.league.data import DEFAULT_MODEL, League, Match, Source
from core.league.divisions import sources_for
from core.league.mistakes import LeagueMistake
from core.league.season_sorting import directory_of, seasons_of
from core.league.seasons import Season
from core.league.view import LeagueView, view_of
from core.mistakes import Mistake

_KEPT_BESIDE_FEED = dt.timedelta(days=8 * 365)


class Loaded(NamedTuple):
    view: LeagueView
    sources: Sequence[Source]  # the new ones, as the league holds them
    kept_entries: bool = False  # what people had entered for the league before still applies
    seasons_left_out: int = 0  # the oldest, past the limit
    games_of_others: int = 0  # other leagues in the files that were added


def league_of(sources: Sequence[Source]) -> League:
    return League(tuple(_marking_xg_only(sources, sources)))


def load(new: League, old: League | None) -> Loaded:
    """The same league again is an update of it, so what people entered stays."""
    new, left_out = _newest_seasons(new)
    view = checked_view(new)
    if not old or not _is_same_league(view, view_of(replace(old, asof=None))):
        return Loaded(view, new.sources, seasons_left_out=left_out)
    view = checked_view(replace(old, sources=new.sources, asof=None))
    has_entries = view.edits_key in old.edits or bool(old.aliases) or old.model != DEFAULT_MODEL
    return Loaded(view, new.sources, kept_entries=has_entries, seasons_left_out=left_out)


def _newest_seasons(league: League) -> tuple[League, int]:
    """With the number of those that were left out."""
    too_old = seasons_of(league, directory_of(league))[:-MAX_SEASONS]
    dropped = {id(source) for season in too_old for source in season.sources}
    kept = tuple(source for source in league.sources if id(source) not in dropped)
    return replace(league, sources=kept), len(too_old)


def _is_same_league(new: LeagueView, old: LeagueView) -> bool:
    if not new.season.dates:
        return _is_later_copy(new.season, old.season)
    identity = new.directory.identity

    def schedule(view: LeagueView) -> set[tuple[object, ...]]:
        return {(*map(identity, match.sides), match.date) for match in view.season.matches}

    codes = {new.season.competition, old.season.competition}
    # Only one of two files may name the competition, and then its games have to show it.
    is_shown = None in codes and 2 * len(schedule(old) & schedule(new)) > len(schedule(old))
    if len(codes) > 1 and not is_shown:
        return False
    shared = set(map(identity, old.season.teams)) & set(map(identity, new.season.teams))
    return 2 * len(shared) > len(new.season.teams)


def _is_later_copy(new: Season, old: Season) -> bool:
    """Without dates, only the same sheet or division with all of its results still in it is."""

    def results(season: Season) -> set[tuple[object, ...]]:
        return {(match.sides, match.goals) for match in season.matches if match.goals}

    divisions = [{source.division for source in season.sources} - {""} for season in (new, old)]
    is_same_division = bool(divisions[0] & divisions[1])
    return is_same_division and bool(results(old)) and results(old) <= results(new)


def add(league: League, sources: Sequence[Source]) -> Loaded:
    given = sum(len(source.matches) for source in sources)
    sources = sources_for(league, sources)
    kept = [old for old in league.sources if not any(_replaces(new, old) for new in sources)]
    marked = [replace(new, added_later=_is_added_later(new, league)) for new in sources]
    added = _marking_xg_only(marked, [*kept, *marked])
    league, left_out = _newest_seasons(replace(league, sources=(*kept, *added)))
    view = checked_view(league)
    any_is_used = any(source in season.sources for season in view.seasons for source in added)
    if all(source.xg_only for source in added) and not any_is_used:
        raise Mistake(LeagueMistake.XG_FITS_NO_SEASON)
    of_others = given - sum(len(source.matches) for source in sources)
    return Loaded(view, added, seasons_left_out=left_out, games_of_others=of_others)


def _is_added_later(new: Source, league: League) -> bool:
    """A file sent again stands where its earlier copy stood."""
    return all(old.added_later for old in league.sources if _replaces(new, old))


def _replaces(new: Source, old: Source) -> bool:
    """A file sent again takes the place of its earlier copy."""
    return (
        new.name == old.name
        and (new.season == old.season or not old.season)
        and min(new.dates, default=None) == min(old.dates, default=None)
        and bool(new.table) == bool(old.table)
        and bool(new.matches) == bool(old.matches)
        and {rating.date for rating in new.ratings} == {rating.date for rating in old.ratings}
        and {match.sides for match in new.matches} >= {match.sides for match in old.matches}
        and {match.sides for match in new.play_offs} >= {match.sides for match in old.play_offs}
    )


def of_feed(source: Source, competition: Competition, year: int) -> Source:
    """The feed has given a season's spring games the year of its autumn, which would put them first."""

    def in_season(match: Match) -> Match:
        if not match.date or competition.year_on(match.date) != year - 1 or match.date.year != year:
            return match
        is_leap_day = (match.date.month, match.date.day) == (2, 29)
        return replace(match, date=match.date.replace(year + 1, day=match.date.day - is_leap_day))

    return replace(
        source,
        competition=competition.code,
        from_feed=True,
        matches=tuple(map(in_season, source.matches)),
    )


def refresh(league: League, from_feed: Sequence[Source], today: dt.date) -> LeagueView:
    """What was added by hand stays, unless its season is long gone."""
    began = min(min(source.dates, default=today) for source in from_feed)
    own = [
        source
        for source in league.sources
        if not source.from_feed and began - max(source.dates, default=began) < _KEPT_BESIDE_FEED
    ]
    league, _ = _newest_seasons(replace(league, sources=(*from_feed, *own)))
    return checked_view(league)


def _marking_xg_only(sources: Sequence[Source], everything: Sequence[Source]) -> list[Source]:
    """A file of xG gives its results only when nothing else covers its season."""
    of_results = [source for source in everything if source.matches and not _is_xg(source)]

    def gives_only_xg(source: Source) -> bool:
        return _is_xg(source) and any(_may_overlap(source, other) for other in of_results)

    return [replace(source, xg_only=gives_only_xg(source)) for source in sources]


def _is_xg(source: Source) -> bool:
    has_xg = any(match.xg for match in source.matches)
    return has_xg and not any(match.market for match in source.matches)


def _may_overlap(first: Source, second: Source) -> bool:
    if not first.dates or not second.dates:
        return True
    return min(first.dates) <= max(second.dates) and min(second.dates) <= max(first.dates)
