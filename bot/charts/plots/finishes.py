"""A heat map of every team's chance of each place, with the zones and the points."""

from __future__ import annotations

from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.charts.canvas import FAINT, INK, frame, legible
from bot.charts.league_specs import FinishChart, FinishRow, FinishTable
from bot.charts.plots import grid, zones
from bot.charts.specs import GridChart

_LONGEST_NAME = 30
_ROOM = 330  # between the names and the points
_STRIP = 0.45  # of a row


def draw(chart: FinishChart) -> Figure:
    looks = zones.looks_of(zone for table in chart.tables for zone in table.zones)
    key = zones.key_entries(looks)
    # Above each table is a row for its name and the strip of its zones.
    rows = [row for table in chart.tables for row in (FinishRow(table.name), *table.rows)]
    key_inches = zones.key_inches(key) + 0.1
    figure, axes = frame(chart, grid.height_for(len(rows)) + key_inches + 0.2, key_inches)
    grid.fill(axes, _as_grid(rows), _LONGEST_NAME, _ROOM, usual_length=len("99"))
    tops = list(accumulate((len(table.rows) + 1 for table in chart.tables), initial=0))
    for top, table in zip(tops, chart.tables, strict=False):
        _mark_zones(axes, table, top + 1, looks)
    for tick, label in zip(axes.get_yticks(), axes.get_yticklabels(), strict=True):
        if int(tick) in tops:
            label.set_fontweight("bold")
    _write_points(axes, chart, rows)
    zones.add_key(figure, key)
    return figure


def _as_grid(rows: list[FinishRow]) -> GridChart:
    places = max(len(row.chances) for row in rows)
    return GridChart(
        title="",
        x_axis="",
        y_axis="",
        columns=[str(place) for place in range(1, places + 1)],
        rows=[row.name for row in rows],
        cells=[[*row.chances, *[None] * (places - len(row.chances))] for row in rows],
        texts=[[*row.texts, *[""] * (places - len(row.texts))] for row in rows],
    )


def _mark_zones(axes: Axes, table: FinishTable, top: int, looks: dict[str, zones.Look]) -> None:
    teams = len(table.rows)
    for place in range(1, teams + 1):
        look = zones.look_of_place(place, table.zones, looks)
        axes.add_patch(Rectangle((place - 1, top - _STRIP - 0.1), 1, _STRIP, **look))
    edges = {edge for zone in table.zones for edge in (zone.first - 1, zone.last)}
    axes.vlines(sorted(edges - {0, teams}), top - _STRIP - 0.1, top + teams, color=INK, lw=1.1)


def _write_points(axes: Axes, chart: FinishChart, rows: list[FinishRow]) -> None:
    ticks = axes.get_yticks()
    right = axes.secondary_yaxis("right")
    size = axes.get_yticklabels()[0].get_fontsize()
    right.set_ticks(ticks, [rows[int(tick)].points for tick in ticks], size=size, color=INK)
    right.tick_params(length=0)
    right.spines[:].set_visible(False)
    heading = legible(chart.points_heading, 16)
    axes.annotate(heading, (1, 1), (3, 3), "axes fraction", "offset points", size=9.5, color=FAINT)
