"""A heat map of chances."""

from __future__ import annotations

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.charts.canvas import INK, ORANGE, frame, legible
from bot.charts.specs import GridChart
from core.distribution import Floats

_MOST_COLUMN_LABELS = 24
_MOST_ROW_LABELS = 64
_MOST_LABELS_IN_LARGE_TYPE = 12
_SMALLEST_TYPE = 5
_DARK_SHADE = 0.65  # past which a cell's text is white


def draw(chart: GridChart) -> Figure:
    figure, axes = frame(chart, height_for(len(chart.rows)))
    fill(axes, chart)
    return figure


def height_for(rows: int) -> float:
    return min(max(4.4, 2 + 0.27 * rows), 14)


def fill(
    axes: Axes, chart: GridChart, longest_name: int = 17, room: int = 420, usual_length: float = 0
) -> None:
    """`room` is the characters times points that fit across all of the cells. Texts up to the
    `usual_length` share one size, and by default that is nine in ten of them."""
    cells = np.array(chart.cells, dtype=float)
    shades = np.sqrt(cells / max(np.nanmax(cells), 1e-9))  # so that small chances still show
    axes.pcolormesh(
        np.ma.masked_invalid(shades), cmap="Blues", vmin=0, vmax=1.1, ec="white", lw=0.5
    )
    _write_cells(axes, chart, shades, room, usual_length)
    if chart.mark:
        row, column = chart.mark
        box = Rectangle((column, row), 1, 1, fill=False, ec=ORANGE, lw=4, clip_on=False, zorder=3)
        axes.add_patch(box)
        if chart.mark_meaning:
            meaning = [chart.mark_meaning]
            axes.legend([box], meaning, frameon=False, loc="upper left", bbox_to_anchor=(-0.1, 0))
    _label_edges(axes, chart, longest_name)


def _write_cells(
    axes: Axes, chart: GridChart, shades: Floats, room: int, usual_length: float
) -> None:
    columns = len(chart.columns)
    lengths = [len(text) for row in chart.texts for text in row if text] or [1]
    usual_length = usual_length or float(np.quantile(lengths, 0.9))

    def size(length: float) -> float:
        return min(15.0, 170 / columns, room / max(length, usual_length) / columns)

    if size(usual_length) < _SMALLEST_TYPE:
        return
    for (row, column), shade in np.ndenumerate(shades):
        if text := chart.texts[row][column]:
            axes.text(
                column + 0.5,
                row + 0.5,
                text,
                size=size(len(text)),
                ha="center",
                va="center",
                color="white" if shade > _DARK_SHADE else INK,
                in_layout=False,
            )


def _label_edges(axes: Axes, chart: GridChart, longest_name: int) -> None:
    columns = len(chart.columns)
    column_step = math.ceil(columns / _MOST_COLUMN_LABELS)
    axes.set_xticks(
        np.arange(0.5, columns, column_step),
        chart.columns[::column_step],
        size=13 if columns <= _MOST_LABELS_IN_LARGE_TYPE else min(8.5, 165 * column_step / columns),
    )
    rows = len(chart.rows)
    row_step = math.ceil(rows / _MOST_ROW_LABELS)
    axes.set_yticks(
        np.arange(0.5, rows, row_step),
        [legible(name, longest_name) for name in chart.rows[::row_step]],
        size=13 if rows <= _MOST_LABELS_IN_LARGE_TYPE else 10.5,
        color=INK,
    )
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis, ylim=(rows, 0))
    axes.xaxis.set_ticks_position("top")
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
