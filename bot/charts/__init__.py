"""Charts. They are described in `specs` and drawn in a worker, which alone loads Matplotlib."""

from __future__ import annotations

from bot.charts.specs import Chart
from bot.locales.languages import LANGUAGES, Language


def render(chart: Chart, language: Language, in_english: Chart) -> bytes:
    """A PNG. Where no font has the language's characters, the English labels are used."""
    from bot.charts import canvas, fonts, plots

    with canvas.styled(language):
        figure = plots.draw(chart if fonts.font_for(language) else in_english)
        return canvas.png(figure)


def warm_up() -> dict[Language, str | None]:
    """Load Matplotlib before anyone is waiting for it. Returns each language's font."""
    from bot.charts import fonts, plots  # noqa: F401

    return {language: fonts.font_for(language) for language in LANGUAGES}
