"""One team's chance of each place, with the bars in their zones' colours."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.charts.canvas import INK, PERCENT, frame
from bot.charts.league_specs import PlacesChart
from bot.charts.plots import zones

_MOST_PLACES_LABELLED = 24
_STRIP = 0.05  # of the tallest bar. It shows the zones where the bars are too low to


def draw(chart: PlacesChart) -> Figure:
    looks = zones.looks_of(chart.zones)
    key = zones.key_entries(looks)
    key_inches = zones.key_inches(key) + 0.24
    figure, axes = frame(chart, 4.7 + key_inches, key_inches)
    count, tallest = len(chart.chances), max(chart.chances)
    strip = _STRIP * tallest
    size = min(13, 200 / count)
    for place, (chance, text) in enumerate(zip(chart.chances, chart.texts, strict=True), 1):
        look = zones.look_of_place(place, chart.zones, looks)
        axes.bar(place, chance, width=0.84, **look)
        axes.bar(place, strip, width=1, bottom=-1.4 * strip, **look)
        if count <= _MOST_PLACES_LABELLED:
            axes.text(place, chance + strip / 5, text, size=size, ha="center", va="bottom")
    if chart.now:
        place, meaning = chart.now
        height = chart.chances[place - 1] + 3.1 * strip
        key += axes.plot(place, height, "v", color=INK, markersize=9, label=meaning)
    axes.set_xticks(_labelled_places(count))
    axes.tick_params(axis="x", length=0, labelsize=max(size, 9), labelcolor=INK)
    axes.set(xlim=(0.4, count + 0.6), ylim=(-1.4 * strip, 1.21 * tallest), xlabel=chart.axis)
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(0, tallest)
    axes.set_yticks([tick for tick in ticks if 0 <= tick <= min(1.1 * tallest, 1)])
    axes.yaxis.set_major_formatter(PERCENT)
    axes.spines["bottom"].set_visible(False)
    axes.grid(axis="y")
    zones.add_key(figure, key)
    return figure


def _labelled_places(count: int) -> list[int]:
    if count <= _MOST_PLACES_LABELLED:
        return list(range(1, count + 1))
    step = 5 * -(-count // 60)
    return [1, *range(step, count + 1, step)]
