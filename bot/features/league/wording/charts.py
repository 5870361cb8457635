"""The charts about a league."""

from __future__ import annotations

from bot.charts.specs import BarChart, GridChart, Series
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number
from bot.features.league.wording import overview
from bot.features.league.wording.phrases import name_in_column
from core.distribution import Distribution
from core.histogram import histogram
from core.league.focus import Focus
from core.league.projection import Projection
from core.league.view import LeagueView

_ROUNDS_TO_NOTHING = 0.005


def _footnote(t: Translator, seasons: int | None) -> str:
    return t("{seasons} simulated seasons", seasons=f"{seasons:,}") if seasons else t("exact")


def _cell(p: float, simulated: bool) -> str:
    if p < _ROUNDS_TO_NOTHING:
        return ""
    return "99+" if p >= 1 - _ROUNDS_TO_NOTHING and simulated else number(100 * p, 0)


def positions(view: LeagueView, projection: Projection, t: Translator) -> GridChart:
    places = range(1, len(projection.teams) + 1)
    teams = sorted(projection.teams, key=lambda outlook: float(outlook.positions @ places))
    cells = [outlook.positions.tolist() for outlook in teams]
    simulated = projection.seasons is not None
    return GridChart(
        title=overview.title(t, view),
        subtitle=t("The chance of each final place, in %"),
        footnote=_footnote(t, projection.seasons),
        x_axis="",
        y_axis="",
        columns=list(map(str, places)),
        rows=[name_in_column(outlook.row.team) for outlook in teams],
        cells=cells,
        texts=[[_cell(p, simulated) for p in row] for row in cells],
    )


def one_team(focus: Focus, t: Translator) -> BarChart:
    positions = focus.outlook.positions
    teams = len(positions)
    places = histogram(Distribution.on_grid(1, 1, positions), 1, teams, teams, step=1)
    return BarChart(
        title=focus.outlook.row.team,
        subtitle=t("The chance of each final place, in %"),
        footnote=_footnote(t, focus.seasons),
        axis=t("Place"),
        series=[Series("", places)],
    )
