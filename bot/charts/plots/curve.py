"""A curve with one point marked on it."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts.canvas import BLUE, ORANGE, PERCENT, frame
from bot.charts.specs import CurveChart


def draw(chart: CurveChart) -> Figure:
    figure, axes = frame(chart)
    xs, ys = zip(*chart.points, strict=True)
    axes.plot(xs, ys, color=BLUE, linewidth=3)
    _mark_point(axes, *chart.mark)
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel=chart.x_axis, ylabel=chart.y_axis)
    axes.xaxis.set_major_formatter(PERCENT)
    axes.yaxis.set_major_formatter(PERCENT)
    axes.grid()
    return figure


def _mark_point(axes: Axes, x: float, y: float, text: str) -> None:
    axes.plot([0, x, x], [y, y, 0], ":", color=ORANGE)
    axes.plot(x, y, "o", color=ORANGE, markersize=11, clip_on=False, zorder=3)
    # The curve rises, so the label is clear of it below and to the right, or above and to the left.
    on_right = x <= 0.52
    above = y < 0.2 or (not on_right and y < 0.8)
    axes.annotate(
        text,
        xy=(x, y),
        xytext=(12 if on_right else -12, 8 if above else -8),
        textcoords="offset points",
        ha="left" if on_right else "right",
        va="bottom" if above else "top",
        color=ORANGE,
        weight="bold",
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 1},
    )
