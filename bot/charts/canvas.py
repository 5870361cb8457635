"""The look that all charts share: nearly square, in large type, to be read on a phone."""

from __future__ import annotations

import io
import textwrap
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
from wcwidth import wcswidth

from bot.charts import fonts
from bot.charts.specs import Chart
from bot.locales.languages import Language

INK = "#1d2733"
FAINT = "#5d6875"
GREY = "#c3cad3"
BLUE = "#2f6fc1"
ORANGE = "#e0701a"

PERCENT = FuncFormatter(lambda share, _: f"{share * 100:.3g}%")

_WIDTH_INCHES = 6.0
_DPI = 160
_TOP_INCHES = 0.15
_BELOW_HEADINGS_INCHES = 0.05
_FOOTER_INCHES = 0.3
_SMALLEST_HEADING_POINTS = 12
_MOST_TITLE_LINES = 4


class _HeadingStyle(NamedTuple):
    inches: float  # of height, with the space below it
    points: int  # unless the text is too long for that
    weight: str
    colour: str
    room: int  # columns times points that fit across


_TITLE = _HeadingStyle(inches=0.4, points=19, weight="bold", colour=INK, room=560)
_WRAPPED_TITLE = _TITLE._replace(inches=0.26, points=_SMALLEST_HEADING_POINTS)
_DATELINE = _HeadingStyle(inches=0.32, points=14, weight="bold", colour=INK, room=620)
_SUBTITLE = _HeadingStyle(inches=0.3, points=14, weight="normal", colour=FAINT, room=690)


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
    cut = kept[:width]
    while wcswidth(cut) >= width:
        cut = cut[:-1]
    whole_words = kept[: len(cut) + 1].rpartition(" ")[0].rstrip(" ,;·")
    return (whole_words if 2 * len(whole_words) >= len(cut) else cut) + "…"


def frame(chart: Chart, height: float = 4.8, key_inches: float = 0) -> tuple[Figure, Axes]:
    """A figure of `height` inches, or more for a long title, with the chart's headings and
    footnote, and its empty axes. `key_inches` of it are left free above the footnote."""
    title = _title_lines(chart.title)
    height += sum(style.inches for _, style in title[1:])
    figure = Figure(figsize=(_WIDTH_INCHES, height), dpi=_DPI)
    header_inches = _TOP_INCHES
    headings = (*title, (chart.dateline, _DATELINE), (chart.subtitle, _SUBTITLE))
    points = _TITLE.points  # no heading is larger than one above it
    for text, style in headings:
        if text:
            no_larger = style._replace(points=min(style.points, points))
            points = _write_heading(figure, text, no_larger, header_inches)
            header_inches += style.inches
    header_inches += _BELOW_HEADINGS_INCHES
    bottom = (_FOOTER_INCHES + key_inches) / height
    share_of_height = 1 - header_inches / height - bottom
    figure.set_layout_engine("constrained", rect=(0.01, bottom, 0.97, share_of_height))
    figure.text(0.97, 0.1 / height, legible(chart.footnote, 78), size=10, color=FAINT, ha="right")
    return figure, figure.add_subplot()


def _title_lines(title: str) -> list[tuple[str, _HeadingStyle]]:
    """A long question is wrapped, so that a chart that is forwarded still says what it answers."""
    width = _TITLE.room // _SMALLEST_HEADING_POINTS
    if wcswidth(title) <= width:
        return [(title, _TITLE)]
    characters = width * len(title) // max(wcswidth(title), len(title))
    lines = textwrap.wrap(title, characters, max_lines=_MOST_TITLE_LINES, placeholder=" …")
    return [(line, _WRAPPED_TITLE) for line in lines]


def _write_heading(figure: Figure, text: str, style: _HeadingStyle, inches_from_top: float) -> int:
    """Gives the size that it took."""
    text = legible(text, style.room // _SMALLEST_HEADING_POINTS)
    size = min(style.points, style.room // max(wcswidth(text), 1))
    top = 1 - inches_from_top / figure.get_figheight()
    figure.text(0.03, top, text, size=size, weight=style.weight, color=style.colour, va="top")
    return size


def png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", facecolor="white", pil_kwargs={"compress_level": 3})
    return image.getvalue()
