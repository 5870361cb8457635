"""A chance as it moved from one step to the next."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts.canvas import BLUE, FAINT, GREY, INK, ORANGE, PERCENT, frame
from bot.charts.specs import PathChart, PathPoint, Turn

_MOST_POINTS_IN_LARGE_TYPE = 8


class _Look(NamedTuple):
    marker: str
    colour: str


_LOOKS = {
    Turn.GOOD: _Look("^", BLUE),
    Turn.BAD: _Look("v", ORANGE),
    Turn.NEITHER: _Look("o", FAINT),
}


def draw(chart: PathChart) -> Figure:
    figure, axes = frame(chart, height=5.2)
    points = chart.points
    labels = [point.label for point in points]
    if chart.forks:
        labels.append(chart.forks_label)
    size = 13 if len(labels) <= _MOST_POINTS_IN_LARGE_TYPE else 9
    for place, (before, point) in enumerate(pairwise(points)):
        style = ":" if point.follows_a_gap else "-"
        axes.plot([place, place + 1], [before.chance, point.chance], style, color=GREY, lw=3)
    for place, point in enumerate(points):
        _mark(axes, place, point, size, fill=_LOOKS[point.turn].colour)
    last = len(points) - 1
    for fork in chart.forks:
        axes.plot([last, last + 1], [points[-1].chance, fork.chance], "--", color=GREY, lw=1.5)
        _mark(axes, last + 1, fork, size, fill="white")
    axes.set_xticks(range(len(labels)), labels, size=size - 1, color=INK)
    axes.set(xlim=(-0.6, len(labels) - 0.4), ylim=(-0.2, 1.2), xlabel=chart.axis)
    axes.set_yticks([0, 0.5, 1])
    axes.yaxis.set_major_formatter(PERCENT)
    axes.grid(axis="y")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


def _mark(axes: Axes, place: int, point: PathPoint, size: int, fill: str) -> None:
    marker, colour = _LOOKS[point.turn]
    axes.plot(place, point.chance, marker, mec=colour, mfc=fill, mew=2, markersize=size, zorder=3)
    is_below = point.turn is Turn.BAD
    axes.annotate(
        point.text,
        xy=(place, point.chance),
        xytext=(0, -11 if is_below else 11),
        textcoords="offset points",
        ha="center",
        va="top" if is_below else "bottom",
        size=size,
        color=colour,
        weight="bold",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.7, "pad": 0},
    )
