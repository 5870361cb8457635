"""The look that all charts share: nearly square, in large type, to be read on a phone."""

from __future__ import annotations

import io
from contextlib import AbstractContextManager
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from wcwidth import wcswidth

from bot.charts import fonts
from bot.charts.specs import Chart
from bot.locales.languages import Language

INK, FAINT, GREY = "#1d2733", "#5d6875", "#c3cad3"
BLUE, ORANGE = "#2f6fc1", "#e0701a"

_WIDTH, _DPI = 6.0, 160


def styled(language: Language) -> AbstractContextManager[None]:
    style: Any = {
        "font.family": fonts.families_for(language),
        "font.size": 13,
        "text.parse_math": False,  # users' text stays text
        "text.color": INK,
        "axes.labelcolor": FAINT,
        "axes.edgecolor": GREY,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e8ebef",
        "xtick.color": FAINT,
        "ytick.color": FAINT,
    }
    return mpl.rc_context(style)


def legible(text: str, width: int) -> str:
    """At most `width` columns, without the characters that would be drawn as boxes."""
    drawable = [fonts.characters_of(family) for family in mpl.rcParams["font.family"]]
    kept = "".join(
        character for character in text if any(ord(character) in font for font in drawable)
    ).strip()
    if text and not kept:
        return "?"
    if wcswidth(kept) <= width:
        return kept
    kept = kept[:width]
    while wcswidth(kept) >= width:
        kept = kept[:-1]
    return kept + "…"


def frame(chart: Chart, height: float = 4.8) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height), _DPI)
    top = 0.9 if chart.subtitle else 0.6
    figure.set_layout_engine(
        "constrained", rect=(0.01, 0.3 / height, 0.97, 1 - (top + 0.3) / height)
    )
    lines = [(chart.title, 0.15, 19, "bold", INK), (chart.subtitle, 0.55, 14, "normal", FAINT)]
    for text, drop, size, weight, colour in lines:
        room = 560 if weight == "bold" else 690  # columns times points that fit across
        text = legible(text, room // 12)
        size = min(size, room // max(wcswidth(text), 1))
        figure.text(0.03, 1 - drop / height, text, size=size, weight=weight, color=colour, va="top")
    figure.text(0.97, 0.1 / height, legible(chart.footnote, 70), size=10, color=FAINT, ha="right")
    return figure, figure.add_subplot()


def png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", facecolor="white", pil_kwargs={"compress_level": 3})
    return image.getvalue()
