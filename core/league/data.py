"""A league as it is stored: the files as they were read, and what people entered on top.

Names stay as each file spelled them. They are matched, and files merged, whenever the league is
looked at, so a new alias or a refreshed feed needs no repair of what is stored.

Renaming a field here, or changing its default, needs an upgrade in the league's stored format.
"""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple

MAX_GOALS = 99
MAX_XG = 30
MAX_SHOTS = 150
MAX_ELO = 4000
MAX_PLAYED = 700
MIN_TABLE_POINTS = -200
MAX_TABLE_POINTS = 3000
MAX_TABLE_GOALS = 9000
DEFAULT_MODEL = "default"

Score = tuple[int, int]  # the home side's goals, then the away side's
ExpectedGoals = tuple[float, float]


class Side(StrEnum):
    HOME = auto()
    AWAY = auto()


@dataclass(frozen=True, slots=True)
class Match:
    home: str
    away: str
    date: dt.date | None = None
    goals: Score | None = None
    awarded: bool = False  # counts in the table, but says nothing about strength
    postponed: bool = False
    xg: ExpectedGoals | None = None
    implied: ExpectedGoals | None = None  # by the bookmakers' odds
    market: tuple[float, float, float] | None = None  # their chances of home, draw and away
    forfeited_by: Side | None = None  # a walkover: it is awarded, and 0-0 unless given a score
    void: bool = False  # it has no goals, will not be played, and counts for nobody
    after_split: bool = False
    shots: Score | None = None
    on_target: Score | None = None

    @property
    def sides(self) -> tuple[str, str]:
        return self.home, self.away

    @property
    def is_settled(self) -> bool:
        """It is no longer to be played."""
        return bool(self.goals) or self.void

    @property
    def sorting_date(self) -> dt.date:
        """One without a date comes after all that have one."""
        return self.date or dt.date.max

    def renamed(self, name: Callable[[str], str]) -> Match:
        home, away = name(self.home), name(self.away)
        return self if (home, away) == self.sides else replace(self, home=home, away=away)

    def as_fixture(self, with_odds: bool = False) -> Match:
        """With nothing that tells how it went. Odds may have been set as late as its kick-off."""
        return Match(
            self.home,
            self.away,
            self.date,
            postponed=self.postponed,
            implied=self.implied if with_odds else None,
            market=self.market if with_odds else None,
            after_split=self.after_split,
        )


def teams_in(matches: Iterable[Match]) -> list[str]:
    """In the order in which they first appear."""
    return list(dict.fromkeys(team for match in matches for team in match.sides))


def by_date(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: match.sorting_date)


def dates_of(matches: Iterable[Match]) -> list[dt.date]:
    return [match.date for match in matches if match.date]


@dataclass(frozen=True, slots=True)
class Standing:
    """A line of a table that was loaded."""

    team: str
    played: int = 0
    points: int = 0
    goal_difference: int = 0
    goals: int | None = None
    wins: int = 0
    draws: int | None = None
    losses: int | None = None


@dataclass(frozen=True, slots=True)
class Rating:
    team: str
    elo: float
    date: dt.date | None = None


@dataclass(frozen=True, slots=True)
class Source:
    """One season's worth of one file."""

    name: str
    competition: str | None = None  # its code
    matches: tuple[Match, ...] = ()
    table: tuple[Standing, ...] = ()
    ratings: tuple[Rating, ...] = ()
    xg_only: bool = False
    from_feed: bool = False
    division: str = ""  # as its sheet or a cell names it
    season: str = ""  # where the file names it, such as 2025-26 or Apertura 2025
    groups: dict[str, str] = field(default_factory=dict)  # each team's group or conference
    play_offs: tuple[Match, ...] = ()  # for promotion. They are no part of the table
    added_later: bool = False  # than the league was loaded

    @property
    def dates(self) -> list[dt.date]:
        return dates_of(self.matches)

    @property
    def is_team_list(self) -> bool:
        """It says only who takes part."""
        is_blank = all(standing == Standing(standing.team) for standing in self.table)
        return bool(self.table) and is_blank and not self.matches


@dataclass(frozen=True, slots=True)
class EnteredResult:
    """Of the `meeting`-th match between a home and an away team. No goals clears it."""

    home: str
    away: str
    meeting: int
    goals: Score | None
    date: dt.date
    forfeited_by: Side | None = None
    void: bool = False
    by: str = ""  # a key that says nothing by itself, so that its owner can be forgotten
    is_dated: bool = False  # someone gave its date, which is otherwise the day of entering


@dataclass(frozen=True, slots=True)
class Move:
    """The `meeting`-th match between a home and an away team is put off."""

    home: str
    away: str
    meeting: int
    to: dt.date | None  # None while it is only postponed
    was: dt.date | None  # in the files. Once they give another date, that one counts
    postponed_from: dt.date | None = None  # which an earlier move may have set


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """The team's results stand, and its other games are walkovers or void."""

    team: str
    date: dt.date
    gives_walkovers: bool


@dataclass(frozen=True, slots=True)
class Deduction:
    team: str
    points: int
    date: dt.date | None = None


@dataclass(frozen=True, slots=True)
class Adjustment:
    team: str
    points: float  # a match
    until: int | None = None  # it ends once the team has played this many


@dataclass(frozen=True, slots=True)
class Edits:
    """They belong to one season."""

    results: tuple[EnteredResult, ...] = ()
    deductions: tuple[Deduction, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    removed: tuple[str, ...] = ()
    moves: tuple[Move, ...] = ()
    withdrawn: tuple[Withdrawal, ...] = ()


class Places(NamedTuple):
    """The ends of a zone of the table. A negative place counts from the bottom."""

    first: int
    last: int


class Halving(StrEnum):
    """How half a point is rounded."""

    DOWN = auto()
    UP = auto()


@dataclass(frozen=True, slots=True)
class Split:
    """The table is cut into sections, each of which plays on among itself and keeps its places."""

    sections: tuple[int, ...]  # their sizes, from the top. None at all stands for no split
    meetings: int = 1  # of each pair within a section
    halving: Halving | None = None  # of the points that are carried over
    last_keeps_points: bool = False  # the bottom section's are not halved

    def with_each_halving(self) -> list[Split]:
        return [replace(self, halving=halving) for halving in (None, *Halving)]


@dataclass(frozen=True, slots=True)
class RuleChoices:
    """Rules that people set. `None` leaves the preset's."""

    preset: str | None = None  # a competition's code. Anything else stands for the plainest rules
    win: int | None = None
    draw: int | None = None
    meetings: int | None = None
    tiebreaks: tuple[str, ...] | None = None
    zones: dict[str, Places | None] = field(default_factory=dict)  # `None` takes a zone away
    loss: int | None = None
    forfeit: int | None = None  # the points for giving a walkover, if not those for a loss
    walkover_score: Score | None = None  # the winner's goals first
    listed_only: bool = False  # no game is added to those listed
    split: Split | None = None
    groups: dict[str, str] | None = None  # each team's. If it is empty there are none
    play_off_promotes: bool | None = None


@dataclass(frozen=True, slots=True)
class League:
    sources: tuple[Source, ...]
    edits: dict[str, Edits] = field(default_factory=dict)  # by season
    choices: RuleChoices = field(default_factory=RuleChoices)
    aliases: dict[str, str] = field(default_factory=dict)
    renamed: dict[str, str] = field(default_factory=dict)  # each new name's first, oldest first
    model: str = DEFAULT_MODEL
    asof: dt.date | None = None
    name: str = ""  # in its chat, which stores it apart from the rest
