"""A league as it is stored: the files as they were read, and what people entered on top.

Names stay as each file spelled them. They are matched, and files merged, whenever the league is
looked at, so a new alias or a refreshed feed needs no repair of what is stored.
"""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, field

MAX_TEAMS = 64
MAX_MATCHES = 5_000
MAX_EARLIER_SEASONS = 10
MAX_GOALS = 99

Pair = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Match:
    home: str
    away: str
    date: dt.date | None = None
    goals: tuple[int, int] | None = None
    awarded: bool = False  # counts in the table, but says nothing about strength
    postponed: bool = False
    xg: Pair | None = None
    implied: Pair | None = None  # the goals that the bookmakers' odds imply
    market: tuple[float, float, float] | None = None  # their chances of home, draw and away


@dataclass(frozen=True, slots=True)
class Standing:
    team: str
    played: int = 0
    points: int = 0
    goal_difference: int = 0
    goals: int | None = None
    wins: int = 0


@dataclass(frozen=True, slots=True)
class Rating:
    team: str
    elo: float
    date: dt.date | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """One season's worth of one file."""

    name: str
    competition: str | None = None
    matches: tuple[Match, ...] = ()
    table: tuple[Standing, ...] = ()
    ratings: tuple[Rating, ...] = ()
    xg_only: bool = False
    from_feed: bool = False

    @property
    def dates(self) -> list[dt.date]:
        return [match.date for match in self.matches if match.date]


@dataclass(frozen=True, slots=True)
class Entered:
    """The result of the `meeting`-th game between a home and an away team. `None` clears it."""

    home: str
    away: str
    meeting: int
    goals: tuple[int, int] | None
    date: dt.date


@dataclass(frozen=True, slots=True)
class Deduction:
    team: str
    points: int
    date: dt.date | None = None


@dataclass(frozen=True, slots=True)
class Adjustment:
    team: str
    points: float  # a game
    until: int | None = None  # it ends once the team has played this many


@dataclass(frozen=True, slots=True)
class Edits:
    """They belong to one season."""

    results: tuple[Entered, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    removed: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choices:
    """Rules that people set. `None` leaves the preset's."""

    preset: str | None = None
    win: int | None = None
    draw: int | None = None
    meetings: int | None = None
    tiebreaks: tuple[str, ...] | None = None
    zones: dict[str, tuple[int, int] | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class League:
    sources: tuple[Source, ...]
    edits: dict[str, Edits] = field(default_factory=dict)  # by season
    choices: Choices = field(default_factory=Choices)
    aliases: dict[str, str] = field(default_factory=dict)
    model: str = "default"
    asof: dt.date | None = None
