"""Charts. They are described in `specs` and drawn in a worker, which alone loads Matplotlib."""

from __future__ import annotations

from bot.charts.specs import Chart


def render(chart: Chart, in_english: Chart) -> bytes:
    """A PNG. Where no font has Chinese characters, the English labels are used."""
    from bot.charts import canvas, plots

    with canvas.styled():
        return canvas.png(plots.draw(chart if canvas.chinese_font() else in_english))


def warm_up() -> str | None:
    """Load Matplotlib before anyone is waiting for it. Returns the Chinese font's name."""
    from bot.charts import canvas, plots  # noqa: F401

    return canvas.chinese_font()
