"""What a what-if says, before its teams and games are found."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from core.league.data import Side
from core.league.finding import MatchForm, TypedMatch


class Extent(Enum):
    ALL = auto()
    NEXT = auto()
    LAST = auto()
    ONLY = auto()  # as in "Reds win", which is clear only with one game left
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


class TypedDeduction(NamedTuple):
    team: TypedName
    points: int


Statement = TypedMatch | TypedRun | TypedDeduction
