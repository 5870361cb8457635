"""The charts about a league."""

from __future__ import annotations

from bot.charts.specs import BarChart, GridChart, Series
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording import overview
from core.distribution import Distribution
from core.histogram import histogram
from core.league.focus import Focus
from core.league.projection import Projection
from core.league.state import View


def _footnote(t: Translator, seasons: int | None) -> str:
    return t("{seasons} simulated seasons", seasons=f"{seasons:,}") if seasons else t("exact")


def _cell(p: float, simulated: bool) -> str:
    if p < 0.005:
        return ""
    return "99+" if p >= 0.995 and simulated else number(100 * p, 0)


def positions(view: View, projection: Projection, t: Translator) -> GridChart:
    places = range(1, len(projection.teams) + 1)
    teams = sorted(projection.teams, key=lambda each: float(each.positions @ places))
    return GridChart(
        title=overview.title(t, view),
        subtitle=t("The chance of each final place, in %"),
        footnote=_footnote(t, projection.seasons),
        x_axis="",
        y_axis="",
        columns=list(map(str, places)),
        rows=[overview.name(each.row.team) for each in teams],
        cells=[each.positions.tolist() for each in teams],
        texts=[
            [_cell(p, bool(projection.seasons)) for p in each.positions.tolist()] for each in teams
        ],
    )


def one_team(focus: Focus, t: Translator) -> BarChart:
    positions = focus.outlook.positions
    places = histogram(
        Distribution.on_grid(1, 1, positions), 1, len(positions), len(positions), step=1
    )
    return BarChart(
        title=focus.outlook.row.team,
        subtitle=t("The chance of each final place, in %"),
        footnote=_footnote(t, focus.seasons),
        axis=t("Place"),
        series=[Series("", places)],
    )
