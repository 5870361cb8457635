"""Draw each kind of chart."""

from __future__ import annotations

from matplotlib.figure import Figure

from bot.charts.league_specs import FinishChart, PlacesChart, ShiftChart, TrendChart
from bot.charts.plots import bars, curve, finishes, grid, lines, path, places, rows, shifts, trends
from bot.charts.specs import (
    BarChart,
    Chart,
    ComparisonChart,
    CurveChart,
    GridChart,
    PathChart,
    RowChart,
)


def draw(chart: Chart) -> Figure:
    match chart:
        case BarChart():
            return bars.draw(chart)
        case ComparisonChart():
            return lines.draw(chart)
        case CurveChart():
            return curve.draw(chart)
        case FinishChart():
            return finishes.draw(chart)
        case GridChart():
            return grid.draw(chart)
        case PathChart():
            return path.draw(chart)
        case PlacesChart():
            return places.draw(chart)
        case RowChart():
            return rows.draw(chart)
        case ShiftChart():
            return shifts.draw(chart)
        case TrendChart():
            return trends.draw(chart)
    raise TypeError(f"nothing draws a {type(chart).__name__}")
