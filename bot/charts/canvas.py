"""The look that all charts share: nearly square, in large type, to be read on a phone."""

from __future__ import annotations

import io
import logging
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from wcwidth import wcswidth

from bot.charts.specs import Chart

INK, FAINT, GREY = "#1d2733", "#5d6875", "#c3cad3"
BLUE, ORANGE = "#2f6fc1", "#e0701a"

_LATIN = "DejaVu Sans"
_PREFERRED = (
    "Noto Sans CJK SC",
    "Source Han Sans",
    "PingFang",
    "Microsoft YaHei",
    "WenQuanYi",
    "Noto Sans CJK",
)
_WIDTH, _DPI = 6.0, 160


@cache
def _characters(family: str) -> frozenset[int]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return frozenset(font_manager.get_font(path).get_charmap())


def _can_write_chinese(path: str) -> bool:
    try:
        font = font_manager.get_font(path)
    except (OSError, RuntimeError):
        return False
    return all(font.get_char_index(ord(each)) for each in "胜级骰概率")


@cache
def chinese_font() -> str | None:
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    manager = font_manager.fontManager
    # Matplotlib's list of fonts is cached, and misses those installed since.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        if _can_write_chinese(path):
            manager.addfont(path)

    def preference(font: font_manager.FontEntry) -> int:
        return next((i for i, name in enumerate(_PREFERRED) if font.name.startswith(name)), 99)

    fonts = (
        font for font in sorted(manager.ttflist, key=preference) if "Last Resort" not in font.name
    )
    return next((font.name for font in fonts if _can_write_chinese(font.fname)), None)


def _families() -> list[str]:
    return [name for name in (_LATIN, chinese_font()) if name]


def styled() -> AbstractContextManager[None]:
    style: Any = {
        "font.family": _families(),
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
    known = [_characters(family) for family in _families()]
    kept = "".join(each for each in text if any(ord(each) in font for font in known)).strip()
    kept = kept or "?" * bool(text)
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
