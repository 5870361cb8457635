"""One horizontal bar for each name."""

from __future__ import annotations

from matplotlib.figure import Figure

from bot.charts.canvas import BLUE, FAINT, GREY, INK, ORANGE, frame, legible
from bot.charts.specs import RowChart


def draw(chart: RowChart) -> Figure:
    figure, axes = frame(chart, height=max(3.4, 2 + 0.45 * len(chart.rows)))
    names, lengths, texts = zip(*chart.rows, strict=True)
    places = range(len(names))
    for place, (low, high) in enumerate(chart.bands):
        axes.barh(place, width=high - low, height=0.86, left=low, color=GREY, alpha=0.6)
    colours = [ORANGE if place in chart.marked else BLUE for place in places]
    bars = axes.barh(places, width=lengths, height=0.4 if chart.bands else 0.7, color=colours)
    for place in chart.failures:
        bars[place].set(facecolor=GREY, edgecolor="white", hatch="//", linewidth=0)
    axes.bar_label(bars, texts, padding=5, weight="bold")
    axes.set_yticks(places, [legible(name, 20) for name in names], color=INK)
    axes.set(xlim=(0, 1.1 if chart.bands else max(lengths) * 1.3), xlabel=chart.axis)
    axes.invert_yaxis()
    if chart.bands:
        # Only between the bars, since a line behind them would run through their figures.
        gaps = [place - 0.5 for place in range(len(names) + 1)]
        limits = axes.get_ylim()
        starts, stops = ([gap + reach for gap in gaps] for reach in (-0.25, 0.25))
        axes.vlines([0.5] * len(gaps), starts, stops, colors=FAINT, linestyles=":")
        axes.set_ylim(limits)
        axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25", "50", "75", "100"])
    else:
        axes.set_xticks([])
    return figure
