"""A season, and what its name and its dates say of it."""

from __future__ import annotations

import datetime as dt
import re
from dataclasses import dataclass, field

from core.league.competitions import COMPETITIONS, FIRST_MONTH, season_name
from core.league.data import Match, Source, Standing, dates_of, teams_in

_A_YEAR = re.compile(r"(?:19|20)[0-9]{2}")
OVER_WINTER = re.compile(r"[0-9]{4}-[0-9]{2}")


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
        if OVER_WINTER.fullmatch(self.name) or not self.dates:
            return year_in(self.name)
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


def year_in(season: str) -> int | None:
    found = _A_YEAR.search(season)
    return int(found[0]) if found else None


def first_day(source: Source) -> dt.date:
    """To sort by. A season with neither dates nor a year comes first."""
    year = year_in(source.season)
    by_name = dt.date(year, FIRST_MONTH, 1) if year else dt.date.min
    return min(source.dates, default=by_name)
