"""What a chart shows, already worded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from core.histogram import Histogram


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    dateline: str = ""  # the rest of the title: whose it is, any what-if, and the date
    subtitle: str = ""
    footnote: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    bars: Histogram


@dataclass(frozen=True, kw_only=True)
class BarChart(Chart):
    axis: str
    series: Sequence[Series]
    shaded: Sequence[bool] | None = None
    marks: Sequence[tuple[int, str]] = ()


@dataclass(frozen=True, kw_only=True)
class CurveChart(Chart):
    """Both axes run from 0 to 1 and are shown as percentages."""

    x_axis: str
    y_axis: str
    points: Sequence[tuple[float, float]]
    mark: tuple[float, float, str]


@dataclass(frozen=True, kw_only=True)
class GridChart(Chart):
    """A heat map of chances. `None` leaves a cell blank."""

    x_axis: str
    y_axis: str
    columns: Sequence[str]
    rows: Sequence[str]
    cells: Sequence[Sequence[float | None]]
    texts: Sequence[Sequence[str]]
    mark: tuple[int, int] | None = None  # row, column
    mark_meaning: str = ""


@dataclass(frozen=True, kw_only=True)
class RowChart(Chart):
    """One horizontal bar for each name."""

    axis: str
    rows: Sequence[tuple[str, float, str]]  # name, length from 0 to 1, text
    marked: Sequence[int] = ()
    failures: Sequence[int] = ()  # grey and hatched
    bands: Sequence[tuple[float, float]] = ()  # for each row, the stretch that is ordinary


class Turn(Enum):
    GOOD = auto()
    BAD = auto()
    NEITHER = auto()


@dataclass(frozen=True, kw_only=True)
class PathPoint:
    chance: float
    text: str
    turn: Turn  # what led to it
    label: str = ""  # on the axis
    follows_a_gap: bool = False  # of several steps, which are not known one by one


@dataclass(frozen=True, kw_only=True)
class PathChart(Chart):
    """A chance after each step, and where the next step could take it."""

    axis: str
    points: Sequence[PathPoint]
    forks: Sequence[PathPoint] = ()
    forks_label: str = ""


@dataclass(frozen=True)
class PlottedLine:
    name: str
    xs: Sequence[float]
    ys: Sequence[float]


@dataclass(frozen=True)
class PointMark:
    x: float
    y: float
    text: str


@dataclass(frozen=True, kw_only=True)
class LinePanel:
    x_axis: str
    y_axis: str
    is_chance: bool
    lines: Sequence[PlottedLine]
    marks: Sequence[PointMark] = ()


@dataclass(frozen=True)
class ChanceBar:
    name: str
    chance: float
    text: str


@dataclass(frozen=True)
class BarGroup:
    name: str
    rows: Sequence[ChanceBar]


@dataclass(frozen=True, kw_only=True)
class ComparisonChart(Chart):
    """Lines that share a scale share a panel. The groups of bars come below the panels."""

    panels: Sequence[LinePanel] = ()
    groups: Sequence[BarGroup] = ()
