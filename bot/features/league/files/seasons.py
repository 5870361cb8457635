"""One league of a file as a source for each season, with only league games in its table."""

from __future__ import annotations

import datetime as dt
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.features.league.files.labels import Game, TableLine
from bot.features.league.files.leagues import FileLeague, competition_code
from bot.features.league.files.listing import matches_of, without_rearranged
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.files.remarks import FileRemark
from core.league import unmarked
from core.league.breaks import later_seasons, later_tournaments
from core.league.checks import MAX_SEASONS
from core.league.data import Source, dates_of, teams_in
from core.league.seasons import first_day, is_a_tournament
from core.league.stages import StagedMatch, Use, groups_of, uses_of
from core.mistakes import Mistake

_MOST_IN_PLAY_OFFS = 6  # teams. With more, it is a knockout for the title


@dataclass(frozen=True, slots=True)
class SeasonReader:
    file_name: str
    league: FileLeague
    last_day: dt.date  # the latest date that has begun anywhere
    remarks: Counter[FileRemark]

    def sources(self) -> list[Source]:
        games: dict[tuple[str, str], list[Game]] = defaultdict(list)
        tables: dict[str, list[TableLine]] = defaultdict(list)
        for entry in self.league.entries:
            if isinstance(entry, Game):
                games[entry.labels.season, _tournament(entry)].append(entry)
            else:
                tables[f"{entry.labels.tournament} {entry.labels.season}".strip()].append(entry)
        seasons = [source for key, found in games.items() for source in self._seasons(found, *key)]
        return [
            *self._newest(self._without_next_tournament(seasons)),
            *(self._table(lines, season) for season, lines in tables.items()),
        ]

    def _table(self, lines: Sequence[TableLine], season: str) -> Source:
        table = tuple(line.standing for line in lines)
        if len({standing.team for standing in table}) < len(table):
            raise Mistake(LeagueFileMistake.TEAM_TWICE)
        return replace(self._source(lines), table=table, season=season)

    def _source(self, entries: Sequence[Game | TableLine]) -> Source:
        in_groups = [
            (team, entry.labels.group)
            for entry in entries
            if entry.labels.group
            for team in entry.teams
        ]
        return Source(
            self.file_name,
            competition_code(entries),
            division=self.league.name,
            groups=groups_of(in_groups),
        )

    def _seasons(self, games: list[Game], season: str, tournament: str) -> Iterator[Source]:
        """Of games with the same labels, which only their dates may tell apart."""
        parts = [games] if games[0].labels.is_season_stated else _by_dates(games, tournament)
        for part in parts:
            name = season if len(parts) == 1 else ""
            if tournament:
                dates = dates_of(game.priced.match for game in part)
                year = min(dates).year if dates and not name.isdecimal() else name
                name = f"{tournament} {year}".strip()
            source = self._season(part, replace(self._source(part), season=name))
            if source.matches or source.play_offs:
                yield source

    def _season(self, games: list[Game], source: Source) -> Source:
        regular = [game.priced.match for game in games if game.labels.stage.is_regular]
        later = [
            StagedMatch(priced.match, labels.stage)
            for priced, labels in games
            if not labels.stage.is_regular
        ]
        uses = iter(uses_of(later, regular))
        in_table, play_offs = [], []
        for priced, labels in games:
            use = Use.REGULAR if labels.stage.is_regular else next(uses)
            if use is Use.AFTER_SPLIT:
                in_table.append(priced._replace(match=replace(priced.match, after_split=True)))
            elif use is Use.REGULAR:
                in_table.append(priced)
            elif use is Use.PLAY_OFF:
                play_offs.append(priced)
        labels = games[0].labels
        too_many = len(teams_in(priced.match for priced in play_offs)) > _MOST_IN_PLAY_OFFS
        if too_many or source.groups or labels.stage.is_cup or _tournament(games[0]):
            play_offs = []
        self.remarks[FileRemark.PLAY_OFF] += len(play_offs)
        self.remarks[FileRemark.KNOCKOUT] += len(games) - len(in_table) - len(play_offs)
        matches = without_rearranged(matches_of(in_table, self.last_day, self.remarks))
        if labels.country and not later:
            kept = unmarked.league_games(
                matches, labels.country, labels.division, source.competition
            )
            self.remarks[FileRemark.KNOCKOUT] += len(matches) - len(kept)
            matches = kept
        return replace(
            source,
            matches=tuple(matches),
            play_offs=tuple(matches_of(play_offs, self.last_day, self.remarks)),
        )

    def _without_next_tournament(self, seasons: list[Source]) -> list[Source]:
        """The newest season is the one shown, and a Clausura's fixtures would hide the Apertura."""
        tournaments = [
            season for season in seasons if is_a_tournament(season.season) and season.dates
        ]
        if not any(min(one.dates) <= self.last_day <= max(one.dates) for one in tournaments):
            return seasons
        to_come = [one for one in tournaments if min(one.dates) > self.last_day]
        self.remarks[FileRemark.TOURNAMENT_TO_COME] += sum(len(one.matches) for one in to_come)
        return [season for season in seasons if season not in to_come]

    def _newest(self, seasons: list[Source]) -> list[Source]:
        self.remarks[FileRemark.OLD_SEASON] += max(len(seasons) - MAX_SEASONS, 0)
        return sorted(seasons, key=first_day)[-MAX_SEASONS:]


def _tournament(game: Game) -> str:
    labels = game.labels
    if labels.tournament or not labels.country:
        return labels.tournament
    return unmarked.tournament_on(labels.country, labels.division, game.priced.match.date)


def _by_dates(games: list[Game], tournament: str) -> list[list[Game]]:
    """Games without a date are of the last season."""
    regular = [game.priced.match for game in games if game.labels.stage.is_regular]
    starts = later_tournaments(regular) if tournament else later_seasons(regular)
    parts: list[list[Game]] = [[] for _ in range(len(starts) + 1)]
    for game in games:
        parts[bisect_right(starts, game.priced.match.sorting_date)].append(game)
    return parts
