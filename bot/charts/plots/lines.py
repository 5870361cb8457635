"""Several questions on one chart: as lines, as groups of bars, or both."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from string import ascii_letters, digits
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.charts.canvas import BLUE, FAINT, INK, ORANGE, PERCENT, frame, legible
from bot.charts.specs import BarGroup, ComparisonChart, LinePanel

ROUND_STEPS = [1, 2, 5, 10]
_MOST_MARKERS = 20
_FRAME_INCHES = 1.2
_PANEL_INCHES = 3.5
_ROW_INCHES = 0.32
_NAME_COLUMNS = 42


class LineLook(NamedTuple):
    colour: str
    dashes: str
    marker: str


LOOKS = (
    LineLook(BLUE, "-", "o"),
    LineLook(ORANGE, "--", "s"),
    LineLook("#178a63", "-.", "^"),
    LineLook("#a3489b", ":", "D"),
    LineLook(INK, "-", "X"),
    LineLook("#a88400", "--", "v"),
    LineLook("#c2303c", "-.", "P"),
    LineLook(FAINT, ":", "*"),
)


def draw(chart: ComparisonChart) -> Figure:
    legends = [_ROW_INCHES * len(panel.lines) for panel in chart.panels]
    heights = [_PANEL_INCHES] * len(chart.panels)
    if chart.groups:
        heights.append(_ROW_INCHES * sum(len(group.rows) + 1.4 for group in chart.groups))
    figure, placeholder = frame(chart, height=_FRAME_INCHES + sum(heights) + sum(legends))
    placeholder.remove()
    grid = figure.add_gridspec(len(heights), 1, height_ratios=heights)
    for index, panel in enumerate(chart.panels):
        _draw_lines(figure.add_subfigure(grid[index]).add_subplot(), panel)
    if chart.groups:
        _draw_groups(figure.add_subfigure(grid[-1]).add_subplot(), chart.groups)
    return figure


def _draw_lines(axes: Axes, panel: LinePanel) -> None:
    for line, look in zip(panel.lines, cycle(LOOKS), strict=False):
        axes.plot(
            line.xs,
            line.ys,
            color=look.colour,
            linestyle=look.dashes,
            linewidth=2.5,
            marker=look.marker,
            markersize=8,
            markerfacecolor="none",  # so that a line underneath still shows
            markeredgewidth=1.8,
            markevery=-(-len(line.xs) // _MOST_MARKERS),
            clip_on=False,
        )
    # Names are given outright, since Matplotlib hides a label that begins with an underscore.
    names = [_shortened(line.name) for line in panel.lines]
    axes.figure.legend(
        axes.get_lines(), names, loc="outside upper left", frameon=False, handlelength=3
    )
    lowest = min(min(line.ys) for line in panel.lines)
    highest = max(max(line.ys) for line in panel.lines)
    bottom, top = min(lowest, 0), max(highest, 0)
    axes.set_ylim(bottom, top + (top - bottom or 1) * (0.16 if panel.marks else 0.05))
    _mark(axes, panel)
    axes.set(xlabel=panel.x_axis, ylabel=panel.y_axis)
    widest = max(len(f"{x:,.0f}") for x in axes.get_xlim())
    ticks = min(10, max(2, 36 // (widest + 2)))
    axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=ROUND_STEPS, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x + 0:,.0f}"))
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=ROUND_STEPS))
    if panel.is_chance:
        axes.yaxis.set_major_formatter(PERCENT)
    axes.grid()


def _shortened(name: str) -> str:
    """Never inside a word or a number, where 4d10 would read as 4d1."""
    short = legible(name, _NAME_COLUMNS)
    if not short.endswith("…"):
        return short
    return (short[:-1].rstrip(ascii_letters + digits) or short[:-1]) + "…"


def _mark(axes: Axes, panel: LinePanel) -> None:
    left, right = axes.get_xlim()
    for index, mark in enumerate(panel.marks):
        place = (mark.x - left) / (right - left)
        height = 0.97 - 0.1 * index
        axes.plot(mark.x, mark.y, "o", mec=INK, mfc="none", mew=2, markersize=17, clip_on=False)
        axes.annotate(
            legible(mark.text, 30),
            xy=(mark.x, mark.y),
            xytext=(place, height),
            textcoords="axes fraction",
            ha=_alignment(place),
            va="top",
            weight="bold",
            arrowprops={"arrowstyle": "-", "color": INK, "shrinkB": 9, "relpos": (0.5, 0)},
            bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1},
        ).set_in_layout(False)


def _alignment(place: float) -> str:
    if 0.35 < place < 0.65:
        return "center"
    return "left" if place < 0.5 else "right"


def _draw_groups(axes: Axes, groups: Sequence[BarGroup]) -> None:
    """Each bar has its name and its figure beside it, so colour carries nothing."""
    has_names = any(row.name for group in groups for row in group.rows)
    start, length = (0.42, 0.42) if has_names else (0.0, 0.82)
    place = 0.0
    for group in groups:
        axes.text(0, place, _shortened(group.name), weight="bold", va="center")
        for row in group.rows:
            place += 1
            axes.text(0, place, legible(row.name, 21), color=FAINT, va="center")
            axes.barh(place, length, left=start, height=0.7, color="#e8ebef")
            axes.barh(place, length * row.chance, left=start, height=0.7, color=BLUE)
            axes.text(1, place, row.text, ha="right", va="center")
        place += 1.4
    axes.set(xlim=(0, 1), ylim=(place - 0.8, -0.6))
    axes.axis("off")
    for text in axes.texts:
        text.set_in_layout(False)
