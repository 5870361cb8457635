"""Sort a league's files into seasons, and merge those of one season."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from core.league.competitions import COMPETITIONS
from core.league.data import League, Source, Standing, teams_in
from core.league.merging import merge
from core.league.names import Directory
from core.league.recognition import may_be_called
from core.league.season_matching import season_for
from core.league.seasons import Season, first_day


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
        matches = [match.renamed(name) for match in source.matches]
        play_offs = [match.renamed(name) for match in source.play_offs]
        season = season_for(seasons, source, matches or play_offs)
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
