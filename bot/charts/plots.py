"""Draw each kind of chart."""

from __future__ import annotations

from functools import singledispatch

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.charts.canvas import BLUE, FAINT, GREY, INK, ORANGE, frame, legible
from bot.charts.specs import BarChart, Chart, CurveChart, GridChart, RowChart
from core.distribution import Floats, Ints
from core.histogram import Histogram

_PERCENT = FuncFormatter(lambda share, _: f"{share * 100:.3g}%")


@singledispatch
def draw(chart: Chart) -> Figure:
    raise TypeError(chart)


@draw.register
def _bars(chart: BarChart) -> Figure:
    figure, axes = frame(chart)
    bars = chart.series[0].bars
    step = int(bars.lows[1] - bars.highs[0]) if len(bars) > 1 else 1
    middles, widths = (bars.lows + bars.highs) / 2, bars.highs - bars.lows + step
    if len(chart.series) == 1:
        colours = [BLUE if wanted else GREY for wanted in chart.shaded or [True] * len(bars)]
        axes.bar(
            middles,
            _heights(bars, widths),
            widths * (0.84 if len(bars) <= 60 else 1.02),
            color=colours,
            linewidth=0,
        )
    else:
        for series, colour in zip(chart.series, (BLUE, ORANGE), strict=True):
            heights, name = _heights(series.bars, widths), legible(series.name, 16)
            axes.plot(
                middles, heights, "o-" if len(bars) <= 40 else "-", color=colour, label=name, lw=2.5
            )
            axes.fill_between(middles, heights, color=colour, alpha=0.15, linewidth=0)
        axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 0.97), ncols=2)
    tallest = max(_heights(series.bars, widths).max() for series in chart.series) or 1
    axes.set_ylim(0, tallest * (1.22 if chart.marks else 1.06))
    _mark_totals(axes, chart, tallest)
    _label_totals(axes, bars)
    axes.set_xlabel(chart.axis)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(_PERCENT)
    axes.grid(axis="y")
    return figure


def _heights(bars: Histogram, widths: Ints) -> Floats:
    """A narrower bar at either end is raised to the level that a whole one would have."""
    return np.asarray(bars.probs * (widths.max() / widths))


def _label_totals(axes: Axes, bars: Histogram) -> None:
    widest = max(len(f"{int(end):,}") for end in (bars.lows[0], bars.highs[-1]))
    if len(bars) * (widest + 1) <= 42 and not bars.is_binned:
        axes.set_xticks(bars.lows)
    else:
        ticks = min(10, max(2, 40 // (widest + 2)))
        axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=[1, 2, 5, 10]))
    if len(bars) == 1:
        axes.set_xlim(bars.lows[0] - 3, bars.highs[0] + 3)
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda x, _: f"{x:,.0f}" if widest > 5 else f"{x + 0:.0f}")
    )


def _mark_totals(axes: Axes, chart: BarChart, tallest: float) -> None:
    left, right = axes.get_xlim()
    last_label = -1.0
    for total, text in sorted(set(chart.marks)):
        colour = ORANGE if len(chart.series) == 1 else INK
        axes.vlines(total, 0, tallest * 1.07, color=colour, linewidth=2.5)
        axes.plot(total, tallest * 1.07, "v", color=colour, markersize=9)
        place = (total - left) / (right - left)
        if place - last_label > 0.03 * len(text):
            side = (
                "center"
                if len(text) < 4 or 0.2 < place < 0.8
                else "left"
                if place < 0.5
                else "right"
            )
            axes.text(total, tallest * 1.12, text, color=colour, weight="bold", ha=side)
            last_label = place


@draw.register
def _curve(chart: CurveChart) -> Figure:
    figure, axes = frame(chart)
    axes.plot(*zip(*chart.points, strict=True), color=BLUE, linewidth=3)
    x, y, text = chart.mark
    axes.plot([0, x, x], [y, y, 0], ":", color=ORANGE)
    axes.plot(x, y, "o", color=ORANGE, markersize=11, clip_on=False, zorder=3)
    side = 1 if x < 0.6 else -1
    axes.annotate(
        text,
        (x, y),
        (12 * side, 10 if y < 0.1 or (side < 0 and y < 0.9) else -20),
        textcoords="offset points",
        ha="left" if side > 0 else "right",
        color=ORANGE,
        weight="bold",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
    )
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=chart.x_axis, ylabel=chart.y_axis)
    axes.xaxis.set_major_formatter(_PERCENT)
    axes.yaxis.set_major_formatter(_PERCENT)
    axes.grid()
    return figure


@draw.register
def _grid(chart: GridChart) -> Figure:
    rows, columns = len(chart.rows), len(chart.columns)
    figure, axes = frame(chart, min(max(4.4, 2 + 0.27 * rows), 14))
    cells = np.array(chart.cells, dtype=float)
    shades = np.sqrt(cells / max(np.nanmax(cells), 1e-9))  # so that small chances still show
    axes.pcolormesh(
        np.ma.masked_invalid(shades), cmap="Blues", vmin=0, vmax=1.1, ec="white", lw=0.5
    )
    size = min(
        15.0,
        170 / columns,
        420 / max(len(text) for row in chart.texts for text in [*row, "0"]) / columns,
    )
    if size >= 5:
        for (row, column), shade in np.ndenumerate(shades):
            if text := chart.texts[row][column]:
                colour = "white" if shade > 0.65 else INK
                axes.text(
                    column + 0.5,
                    row + 0.5,
                    text,
                    size=size,
                    ha="center",
                    va="center",
                    color=colour,
                    in_layout=False,
                )
    if chart.mark:
        axes.add_patch(
            Rectangle(chart.mark[::-1], 1, 1, fill=False, ec=ORANGE, lw=4, clip_on=False, zorder=3)
        )
    across, down = -(-columns // 24), -(-rows // 64)
    axes.set_xticks(
        np.arange(0.5, columns, across), chart.columns[::across], size=13 if columns < 13 else 8.5
    )
    names = [legible(name, 17) for name in chart.rows[::down]]
    axes.set_yticks(np.arange(0.5, rows, down), names, size=13 if rows < 13 else 10.5, color=INK)
    axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis, ylim=(rows, 0))
    axes.xaxis.set_ticks_position("top")
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return figure


@draw.register
def _rows(chart: RowChart) -> Figure:
    figure, axes = frame(chart, max(3.4, 2 + 0.45 * len(chart.rows)))
    names, lengths, texts = zip(*chart.rows, strict=True)
    places = range(len(names))
    for place, (low, high) in enumerate(chart.bands):
        axes.barh(place, high - low, 0.86, low, color=GREY, alpha=0.6)
    colours = [ORANGE if place in chart.marked else BLUE for place in places]
    bars = axes.barh(places, lengths, 0.4 if chart.bands else 0.7, color=colours)
    axes.bar_label(bars, texts, padding=5, weight="bold")
    axes.set_yticks(places, [legible(name, 20) for name in names], color=INK)
    axes.set(xlim=(0, 1.1 if chart.bands else max(lengths) * 1.3), xlabel=chart.axis)
    axes.invert_yaxis()
    if chart.bands:
        axes.axvline(0.5, color=FAINT, linestyle=":")
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100"])
    else:
        axes.set_xticks([])
    return figure
