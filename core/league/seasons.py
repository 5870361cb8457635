"""Sort a league's files into seasons, and merge those of one season."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise

from core.league.breaks import SHORTEST_BREAK
from core.league.competitions import COMPETITIONS, FIRST_MONTH, season_name, year_of_season
from core.league.data import League, Match, Source, Standing, dates_of, teams_in
from core.league.merging import merge
from core.league.names import Directory
from core.league.recognition import may_be_called

# In days.
_YEAR = 366
_SHORTEST_SUMMER = 45

_A_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
_OVER_WINTER = re.compile(r"[0-9]{4}-[0-9]{2}")
_RESULTS_TO_COMPARE = 4  # fewer in common say nothing about whether two files are of one season


@dataclass(slots=True)
class Season:
    matches: list[Match] = field(default_factory=list)
    table: tuple[Standing, ...] = ()
    competition: str | None = None  # its code
    sources: list[Source] = field(default_factory=list)
    groups: dict[str, str] = field(default_factory=dict)  # each team's group or conference
    play_offs: list[Match] = field(default_factory=list)  # for promotion
    name: str = ""  # where a file gives one

    @property
    def dates(self) -> list[dt.date]:
        return dates_of(self.matches)

    @property
    def teams(self) -> set[str]:
        return {*teams_in(self.matches), *(standing.team for standing in self.table)}

    @property
    def year(self) -> int | None:
        """In which it began."""
        if _OVER_WINTER.fullmatch(self.name) or not self.dates:
            return _year_in(self.name)
        competition, first = COMPETITIONS.get(self.competition or ""), min(self.dates)
        return competition.year_on(first) if competition else first.year

    @property
    def label(self) -> str:
        """Such as 2023-24, or 2024 for a summer league. Empty if it has no name and no dates."""
        if not self.dates or (self.name and not _A_YEAR.fullmatch(self.name)):
            return self.name
        first, last = min(self.dates), max(self.dates)
        if competition := COMPETITIONS.get(self.competition or ""):
            return competition.season_name(competition.year_on(first))
        return season_name(first.year) if last.year > first.year else self.name or str(first.year)


def is_a_tournament(season: str) -> bool:
    """Whether that name is more than its years, as Apertura 2025 is."""
    return any(map(str.isalpha, season))


def _year_in(season: str) -> int | None:
    found = _A_YEAR.search(season)
    return int(found[0]) if found else None


def first_day(source: Source) -> dt.date:
    """To sort by. A season with neither dates nor a year comes first."""
    year = _year_in(source.season)
    by_name = dt.date(year, FIRST_MONTH, 1) if year else dt.date.min
    return min(source.dates, default=by_name)


def directory_of(league: League) -> Directory:
    """Teams go by the names in the newest file that has results or fixtures."""

    def authority(source: Source) -> tuple[bool, int]:
        return not source.xg_only, max(source.dates, default=dt.date.min).year

    names: list[str] = []
    rivals: list[tuple[str, ...]] = []
    for source in sorted(league.sources, key=authority, reverse=True):
        in_table = tuple(standing.team for standing in source.table)
        names += [*teams_in(source.matches), *in_table]
        rivals += [*(match.sides for match in source.matches), in_table]
    is_known = any(source.competition for source in league.sources)
    return Directory(dict.fromkeys(names), rivals, league.aliases, is_known, league.renamed)


def seasons_of(league: League, directory: Directory) -> list[Season]:
    """From the oldest, with every name as the directory has it."""
    name = cache(directory.name)
    seasons: list[Season] = []
    for source in sorted(league.sources, key=lambda source: (source.xg_only, not source.dates)):
        if source.is_team_list or not (source.matches or source.table or source.play_offs):
            continue
        matches, play_offs = _named(source.matches, name), _named(source.play_offs, name)
        season = _season_for(seasons, source, matches or play_offs)
        if season is None:
            if source.xg_only or not (matches or source.table):
                continue
            season = Season()
            seasons.append(season)
        merge(season.matches, matches, source.xg_only)
        merge(season.play_offs, play_offs, source.xg_only)
        season.groups |= {name(team): group for team, group in source.groups.items()}
        if source.table:
            season.table = tuple(replace(row, team=name(row.team)) for row in source.table)
        season.competition = season.competition or source.competition
        season.name = season.name or source.season
        season.sources.append(source)
        seasons.sort(key=lambda season: first_day(season.sources[0]))
    _enter_listed_teams(seasons, league.sources, name)
    for earlier, later in pairwise(seasons):
        _carry_over(earlier, later)
    for season in seasons:
        _settle(season)
    return seasons


def _enter_listed_teams(
    seasons: list[Season], sources: Sequence[Source], name: Callable[[str], str]
) -> None:
    """A list of teams is of the newest season that there was when it came, or else of the newest."""
    for index, source in enumerate(sources):
        if not source.is_team_list:
            continue
        if not seasons:
            seasons.append(Season())
        earlier = set(map(id, sources[:index]))
        begun = [season for season in seasons if not earlier.isdisjoint(map(id, season.sources))]
        season = (begun or seasons)[-1]
        in_table = {standing.team for standing in season.table}
        teams = dict.fromkeys(name(standing.team) for standing in source.table)
        season.table += tuple(Standing(team) for team in teams if team not in in_table)
        season.groups |= {name(team): group for team, group in source.groups.items()}
        season.competition = season.competition or source.competition
        season.sources.append(source)


def _named(matches: Sequence[Match], name: Callable[[str], str]) -> list[Match]:
    return [replace(match, home=name(match.home), away=name(match.away)) for match in matches]


def _carry_over(earlier: Season, later: Season) -> None:
    """A new season's fixtures seldom say which competition they are of."""
    competition = COMPETITIONS.get(earlier.competition or "")
    if later.competition or not competition:
        return
    divisions = {source.division for source in later.sources} - {""}
    most_teams_stay = 2 * len(earlier.teams & later.teams) > len(later.teams)
    if most_teams_stay and all(may_be_called(competition, name) for name in divisions):
        later.competition = earlier.competition


def _settle(season: Season) -> None:
    """Takes away what does not hold of the season as a whole."""
    competition = COMPETITIONS.get(season.competition or "")
    if competition and not competition.describes(season.year):
        season.competition = None
    if len(set(season.groups.values())) < 2:
        season.groups = {}
    teams = season.teams
    season.play_offs = [match for match in season.play_offs if teams.issuperset(match.sides)]


def _season_for(seasons: list[Season], source: Source, matches: list[Match]) -> Season | None:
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
    year = _year_in(name)
    if not year or not season.dates:
        return True
    first, last = min(season.dates), max(season.dates)
    if _OVER_WINTER.fullmatch(name):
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
