"""What a what-if says, before its teams and games are found."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from core.league.data import Score, Side
from core.league.finding import MatchForm, TypedMatch
from core.league.periods import Period
from core.league.records import Tally


class Extent(Enum):
    ALL = auto()
    NEXT = auto()
    LAST = auto()
    ONLY = auto()  # as in "Reds win", which is taken to be of the next game
    REST = auto()  # those of which nothing else is supposed


class TypedName(NamedTuple):
    text: str
    position: int


@dataclass(frozen=True, slots=True, kw_only=True)
class TypedRun:
    """Such as "Reds win their next 3"."""

    team: TypedName
    form: MatchForm  # a win, a draw or a loss
    extent: Extent
    said: str
    count: int | None = None
    ground: Side | None = None
    follows_on: bool = False  # as in "…then lose the next 2", so it starts where that ended
    is_denied: bool = False  # each game has any result but that
    tally: Tally | None = None  # in place of one result for every game
    goals: Score | None = None  # the team's own first
    day: Period | int | None = None  # a number is a weekday, from Monday


class TypedDeduction(NamedTuple):
    team: TypedName
    points: int  # negative if they are given
    is_undone: bool = False  # they are given back, and 0 is all of them


class Denied(NamedTuple):
    """Any result but this one, as in "Reds don't beat Blues"."""

    match: TypedMatch


Statement = TypedMatch | Denied | TypedRun | TypedDeduction
