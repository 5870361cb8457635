"""One distribution as bars, or two as lines."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.charts.canvas import BLUE, GREY, INK, ORANGE, PERCENT, frame, legible
from bot.charts.specs import BarChart
from core.distribution import Floats, Ints
from core.histogram import Histogram

_MOST_BARS_WITH_GAPS = 60
_MOST_POINTS_WITH_DOTS = 40
_ROUND_STEPS = [1, 2, 5, 10]
_CHARACTER_WIDTH = 0.03  # of a mark's label, as a share of the axis


def draw(chart: BarChart) -> Figure:
    figure, axes = frame(chart)
    bars = chart.series[0].bars
    if len(chart.series) == 1:
        _draw_bars(axes, chart, bars)
    else:
        _draw_lines(axes, chart, bars)
    widths = _widths(bars)
    tallest = max(_heights(series.bars, widths).max() for series in chart.series) or 1
    headroom = 1.22 if chart.marks else 1.06
    axes.set_ylim(0, tallest * headroom)
    _mark_totals(axes, chart, tallest)
    _label_totals(axes, bars)
    axes.set_xlabel(chart.axis)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=_ROUND_STEPS))
    axes.yaxis.set_major_formatter(PERCENT)
    axes.grid(axis="y")
    return figure


def _draw_bars(axes: Axes, chart: BarChart, bars: Histogram) -> None:
    widths = _widths(bars)
    shaded = chart.shaded or [True] * len(bars)
    filled_share = 0.84 if len(bars) <= _MOST_BARS_WITH_GAPS else 1.02
    axes.bar(
        _middles(bars),
        _heights(bars, widths),
        width=widths * filled_share,
        color=[BLUE if is_shaded else GREY for is_shaded in shaded],
        linewidth=0,
    )


def _draw_lines(axes: Axes, chart: BarChart, bars: Histogram) -> None:
    """Both series have the ranges of `bars`."""
    middles = _middles(bars)
    line_style = "o-" if len(bars) <= _MOST_POINTS_WITH_DOTS else "-"
    for series, colour in zip(chart.series, (BLUE, ORANGE), strict=True):
        heights = _heights(series.bars, _widths(bars))
        name = legible(series.name, 16)
        axes.plot(middles, heights, line_style, color=colour, label=name, linewidth=2.5)
        axes.fill_between(middles, heights, color=colour, alpha=0.15, linewidth=0)
    axes.legend(frameon=False, loc="lower left", bbox_to_anchor=(0, 0.97), ncols=2)


def _middles(bars: Histogram) -> Floats:
    return (bars.lows + bars.highs) / 2


def _widths(bars: Histogram) -> Ints:
    step = int(bars.lows[1] - bars.highs[0]) if len(bars) > 1 else 1
    return bars.highs - bars.lows + step


def _heights(bars: Histogram, widths: Ints) -> Floats:
    """A narrower bar at either end is raised to the level that a whole one would have."""
    return np.asarray(bars.probs * (widths.max() / widths))


def _label_totals(axes: Axes, bars: Histogram) -> None:
    widest = max(len(f"{int(end):,}") for end in (bars.lows[0], bars.highs[-1]))
    every_total_fits = len(bars) * (widest + 1) <= 42
    if every_total_fits and not bars.is_binned:
        axes.set_xticks(bars.lows)
    else:
        ticks = min(10, max(2, 40 // (widest + 2)))
        axes.xaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=_ROUND_STEPS))
    if len(bars) == 1:
        axes.set_xlim(bars.lows[0] - 3, bars.highs[0] + 3)

    def label(total: float, _position: int) -> str:
        if widest > 5:
            return f"{total:,.0f}"
        return f"{total + 0:.0f}"  # adding 0 takes the sign off -0.0

    axes.xaxis.set_major_formatter(FuncFormatter(label))


def _mark_totals(axes: Axes, chart: BarChart, tallest: float) -> None:
    colour = ORANGE if len(chart.series) == 1 else INK
    left, right = axes.get_xlim()
    last_labelled = -1.0
    for total, text in sorted(set(chart.marks)):
        axes.vlines(total, 0, tallest * 1.07, color=colour, linewidth=2.5)
        axes.plot(total, tallest * 1.07, "v", color=colour, markersize=9)
        place = (total - left) / (right - left)
        if place - last_labelled > _CHARACTER_WIDTH * len(text):
            alignment = _alignment(text, place)
            axes.text(total, tallest * 1.12, text, color=colour, weight="bold", ha=alignment)
            last_labelled = place


def _alignment(text: str, place: float) -> str:
    """A long label near either end, which are 0 and 1, is turned inwards."""
    if len(text) < 4 or 0.2 < place < 0.8:
        return "center"
    return "left" if place < 0.5 else "right"
