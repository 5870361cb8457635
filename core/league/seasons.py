"""Sort a league's files into seasons, and merge those of one season."""

from __future__ import annotations

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations, pairwise

from core.league.data import League, Match, Source, Standing
from core.league.names import Directory

_LONGEST_SEASON = 400  # days; the 2019-20 seasons ran for almost a year
_SHORTEST_BREAK = 25


@dataclass(slots=True)
class Season:
    matches: list[Match]
    table: tuple[Standing, ...] = ()
    competition: str | None = None
    sources: list[Source] = field(default_factory=list)

    @property
    def dates(self) -> list[dt.date]:
        return [match.date for match in self.matches if match.date]

    @property
    def teams(self) -> set[str]:
        playing = {team for match in self.matches for team in (match.home, match.away)}
        return playing | {row.team for row in self.table}

    @property
    def year(self) -> int | None:
        return min(self.dates).year if self.dates else None

    @property
    def label(self) -> str:
        """Such as 2023-24, or 2024 for a summer league. Empty if it is undated."""
        if not self.dates:
            return ""
        first, last = min(self.dates), max(self.dates)
        over_winter = last.year > first.year or (self.competition and first.month >= 7)
        return f"{first.year}-{(first.year + 1) % 100:02}" if over_winter else str(first.year)


def split_by_season(matches: Sequence[Match]) -> list[list[Match]]:
    """Cut a long file at the breaks after which the same games come round again."""
    days = sorted({match.date for match in matches if match.date})
    span = (days[-1] - days[0]).days if days else 0
    breaks = [
        (before, after)
        for before, after in pairwise(days)
        if (after - before).days >= _SHORTEST_BREAK
    ]
    if span <= 340 or not breaks:
        return [list(matches)]

    def halves(cut: dt.date) -> list[list[Match]]:
        return [
            [each for each in matches if ((each.date or days[-1]) >= cut) == later]
            for later in (False, True)
        ]

    def repeats(parts: list[list[Match]]) -> int:
        return sum(len(part) - len({(each.home, each.away) for each in part}) for part in parts)

    _, cut = min(breaks, key=lambda gap: (repeats(halves(gap[1])), gap[0] - gap[1]))
    if span <= _LONGEST_SEASON and repeats(halves(cut)) >= repeats([list(matches)]) / 2:
        return [list(matches)]
    return [season for half in halves(cut) for season in split_by_season(half)]


def directory_of(league: League) -> Directory:
    """Teams go by the names in the newest file that has results or fixtures."""
    names: dict[str, None] = {}
    newest_first = sorted(
        league.sources,
        key=lambda each: (not each.xg_only, max(each.dates, default=dt.date.min).year),
        reverse=True,
    )
    for source in newest_first:
        names |= dict.fromkeys(
            team for match in source.matches for team in (match.home, match.away)
        )
        names |= dict.fromkeys(row.team for row in source.table)
    meetings = [(match.home, match.away) for source in league.sources for match in source.matches]
    meetings += [
        pair
        for source in league.sources
        for pair in combinations((row.team for row in source.table), 2)
    ]
    return Directory(names, meetings, league.aliases)


def seasons_of(league: League, directory: Directory) -> list[Season]:
    """From the oldest, with every name as the directory has it."""
    names = cache(directory.name)
    seasons: list[Season] = []
    for source in sorted(league.sources, key=lambda each: (each.xg_only, not each.dates)):
        matches = [
            replace(each, home=names(each.home), away=names(each.away)) for each in source.matches
        ]
        if not matches and not source.table:
            continue
        season = _season_for(seasons, source, matches)
        if season is None and source.xg_only:
            continue
        if season is None:
            seasons.append(season := Season([]))
            seasons.sort(
                key=lambda each: min(
                    each.dates or (source.dates if each is season else []), default=dt.date.min
                )
            )
        _merge(season, matches, source.xg_only)
        season.table = (
            tuple(replace(row, team=names(row.team)) for row in source.table) or season.table
        )
        season.competition = season.competition or source.competition
        season.sources.append(source)
    return seasons


def _season_for(seasons: list[Season], source: Source, matches: list[Match]) -> Season | None:
    pairs = {(each.home, each.away): each.goals for each in matches}
    if dates := source.dates:
        for season in (each for each in reversed(seasons) if each.dates):
            gap = (max(min(dates), min(season.dates)) - min(max(dates), max(season.dates))).days
            span = (max(dates + season.dates) - min(dates + season.dates)).days
            shared = len(pairs.keys() & {(each.home, each.away) for each in season.matches})
            if gap <= 0 or (span <= 366 and (gap < 45 or shared <= len(pairs) / 5)):
                return season
        return (
            next((each for each in reversed(seasons) if not each.dates), None)
            if source.xg_only
            else None
        )
    # Undated: it belongs to the newest season whose results it does not contradict.
    for season in reversed(seasons):
        both = [
            each.goals == pairs[key]
            for each in season.matches
            if each.goals and pairs.get(key := (each.home, each.away))
        ]
        if len(both) < 4 or sum(both) >= len(both) / 2:
            return season
    return None


def _merge(season: Season, matches: list[Match], xg_only: bool) -> None:
    """A game of the new file is the season's game between the same teams, on its date if one is."""
    open_places: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, match in enumerate(season.matches):
        open_places[match.home, match.away].append(place)
    for new in matches:
        places = open_places[new.home, new.away]
        if not places:
            season.matches += [] if xg_only else [new]
            continue
        place = min(
            places,
            key=lambda p: (
                season.matches[p].date != new.date,
                season.matches[p].goals != new.goals,
            ),
        )
        places.remove(place)
        old = season.matches[place]
        if xg_only:
            season.matches[place] = replace(old, xg=new.xg or old.xg)
            continue
        best = new if new.goals or not old.goals else old
        season.matches[place] = replace(
            best,
            date=best.date or old.date or new.date,
            xg=new.xg or old.xg,
            implied=new.implied or old.implied,
            market=new.market or old.market,
        )
