"""Chances before and after something, as pairs of bars under headings."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.patches import Patch

from bot.charts.canvas import BLUE, GREY, INK, PERCENT, frame, legible
from bot.charts.league_specs import ShiftChart
from bot.charts.plots import zones

_BEFORE: zones.Look = {"facecolor": GREY, "hatch": "///", "edgecolor": "white", "linewidth": 0}
_AFTER: zones.Look = {"facecolor": BLUE}
_FRAME_INCHES = 2.3
_ROW_INCHES = 0.38
_LONGEST_NAME = 20


def draw(chart: ShiftChart) -> Figure:
    key = [
        Patch(label=legible(chart.before, 28), **_BEFORE),
        Patch(label=legible(chart.after, 28), **_AFTER),
    ]
    # Each group has a row for its heading.
    count = sum(len(group.rows) + 1 for group in chart.groups)
    figure, axes = frame(chart, _FRAME_INCHES + _ROW_INCHES * count, zones.key_inches(key) + 0.1)
    places, names, texts = [], [], []
    top = 0
    for group in chart.groups:
        axes.text(0.01, top + 0.1, legible(group.name, 36), weight="bold", va="center")
        for place, row in enumerate(group.rows, top + 1):
            axes.barh(place - 0.22, row.before, height=0.3, **_BEFORE)
            axes.barh(place + 0.16, row.after, height=0.44, **_AFTER)
            places.append(place)
            names.append(legible(row.name, _LONGEST_NAME))
            texts.append(row.text)
        top += len(group.rows) + 1
    axes.set_yticks(places, names, size=12, color=INK)
    axes.set(xlim=(0, 1), ylim=(count - 0.4, -0.4), xticks=[0, 0.5, 1])
    axes.xaxis.set_major_formatter(PERCENT)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    right = axes.secondary_yaxis("right")
    right.set_ticks(places, texts, size=12, weight="bold", color=INK)
    right.tick_params(length=0)
    right.spines[:].set_visible(False)
    zones.add_key(figure, key)
    return figure
