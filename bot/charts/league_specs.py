"""What a league's charts show, already worded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.charts.specs import Chart


class ZoneKind(Enum):
    BEST = auto()
    GOOD = auto()
    FAIR = auto()
    BAD = auto()
    WORST = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Zone:
    name: str
    first: int  # place, from 1
    last: int
    kind: ZoneKind


@dataclass(frozen=True, kw_only=True)
class PlacesChart(Chart):
    """One team's chance of each place, from the first."""

    axis: str
    chances: Sequence[float]
    texts: Sequence[str]
    zones: Sequence[Zone]
    now: tuple[int, str] | None = None  # the place that it is in, and the key's words for that


@dataclass(frozen=True)
class FinishRow:
    name: str
    chances: Sequence[float] = ()
    texts: Sequence[str] = ()
    points: str = ""


@dataclass(frozen=True, kw_only=True)
class FinishTable:
    name: str  # empty if it is the only one
    rows: Sequence[FinishRow]
    zones: Sequence[Zone]


@dataclass(frozen=True, kw_only=True)
class FinishChart(Chart):
    """Every team's chance of each place in its table."""

    tables: Sequence[FinishTable]
    points_heading: str


@dataclass(frozen=True, kw_only=True)
class ShiftRow:
    name: str
    before: float
    after: float
    text: str


@dataclass(frozen=True)
class ShiftGroup:
    name: str
    rows: Sequence[ShiftRow]


@dataclass(frozen=True, kw_only=True)
class ShiftChart(Chart):
    """Chances before and after something."""

    before: str  # the key's words for those bars
    after: str
    groups: Sequence[ShiftGroup]


@dataclass(frozen=True)
class TrendLine:
    name: str
    chances: Sequence[float]
    text: str  # where it ends


@dataclass(frozen=True)
class TrendPanel:
    name: str
    lines: Sequence[TrendLine]


@dataclass(frozen=True, kw_only=True)
class TrendChart(Chart):
    """Chances over time. Every line has one for each of the `xs`."""

    axis: str
    xs: Sequence[float]
    panels: Sequence[TrendPanel]
    play_offs_from: float | None = None  # from there the axis is shaded, and has no figures
