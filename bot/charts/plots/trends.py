"""Chances over time, in panels one above another, with each line named where it ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, chain

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.charts.canvas import PERCENT, frame, legible
from bot.charts.league_specs import TrendChart, TrendPanel
from bot.charts.plots.lines import LOOKS, ROUND_STEPS, LineLook

_FRAME_INCHES = 2.0
_ONE_PANEL_INCHES = 3.4
_PANEL_INCHES = 2.2
_LABEL_INCHES = 0.25
_HEADING_INCHES = 0.45
_LONGEST_NAME = 22
_LEAST_TOP = 0.1


def draw(chart: TrendChart) -> Figure:
    inches = _ONE_PANEL_INCHES if len(chart.panels) == 1 else _PANEL_INCHES
    figure, placeholder = frame(chart, _FRAME_INCHES + inches * len(chart.panels))
    placeholder.remove()
    column = figure.subplots(len(chart.panels), sharex=True, squeeze=False)[:, 0]
    looks = _looks_of(chart.panels)
    for axes, panel in zip(column, chart.panels, strict=True):
        _draw_panel(axes, chart, panel, looks, gap=_LABEL_INCHES / (inches - _HEADING_INCHES))
    axes = column[-1]
    axes.set(xlabel=chart.axis, xlim=(chart.xs[0], chart.xs[-1]))
    last = chart.play_offs_from or chart.xs[-1]
    ticks = MaxNLocator(7, integer=True, steps=ROUND_STEPS).tick_values(chart.xs[0], last)
    axes.set_xticks([tick for tick in ticks if chart.xs[0] <= tick <= last])
    axes.xaxis.set_major_formatter("{x:g}")
    return figure


def _looks_of(panels: Sequence[TrendPanel]) -> dict[str, LineLook]:
    """A name keeps its look in every panel. Once the colours run out, one is used again in another
    panel, with other dashes."""
    names_in = [[line.name for line in panel.lines] for panel in panels]
    holders: list[list[str]] = [[] for _ in LOOKS]
    looks = {}
    for name, _ in Counter(chain.from_iterable(names_in)).most_common():
        beside = {other for names in names_in if name in names for other in names}
        costs = [(not beside.isdisjoint(names), len(names)) for names in holders]
        chosen = costs.index(min(costs))
        dashes = LOOKS[(chosen + len(holders[chosen])) % len(LOOKS)].dashes
        looks[name] = LOOKS[chosen]._replace(dashes=dashes)
        holders[chosen].append(name)
    return looks


def _draw_panel(
    axes: Axes, chart: TrendChart, panel: TrendPanel, looks: dict[str, LineLook], gap: float
) -> None:
    highest = max(max(line.chances) for line in panel.lines)
    top = min(max(1.1 * highest, _LEAST_TOP), 1)
    heights = _apart([line.chances[-1] / top for line in panel.lines], gap)
    for line, height in zip(panel.lines, heights, strict=True):
        look = looks[line.name]
        axes.plot(
            chart.xs,
            line.chances,
            color=look.colour,
            linestyle=look.dashes,
            linewidth=2.3,
            clip_on=False,
        )
        axes.annotate(
            f"{line.text} {legible(line.name, _LONGEST_NAME)}",
            xy=(chart.xs[-1], line.chances[-1]),
            xytext=(1.08, height),
            textcoords="axes fraction",
            color=look.colour,
            size=12,
            weight="bold",
            va="center",
            annotation_clip=False,
            arrowprops={"arrowstyle": "-", "color": look.colour, "relpos": (0, 0.5), "lw": 0.8},
        )
    if chart.play_offs_from:
        axes.axvspan(chart.play_offs_from, chart.xs[-1], color="#e8ebef", linewidth=0)
    axes.set_title(legible(panel.name, 44), loc="left", size=14, weight="bold")
    axes.set_ylim(0, top)
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    axes.yaxis.set_major_formatter(PERCENT)
    axes.grid()


def _apart(wanted: Sequence[float], gap: float) -> list[float]:
    """Heights from 0 to 1 in the same order, moved until they are `gap` apart."""
    order = sorted(range(len(wanted)), key=lambda index: (wanted[index], -index))
    raised = list(accumulate((wanted[index] for index in order), lambda a, b: max(a + gap, b)))
    heights = [0.0] * len(wanted)
    for above, (index, height) in enumerate(zip(order[::-1], raised[::-1], strict=True)):
        heights[index] = min(height, 1 - above * gap)
    return heights
