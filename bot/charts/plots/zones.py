"""A league's zones, each told by its pattern as well as its colour."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from bot.charts.canvas import BLUE, GREY, ORANGE, legible
from bot.charts.league_specs import Zone, ZoneKind

_LOOKS = {
    ZoneKind.BEST: ("#c99700", "xxx"),
    ZoneKind.GOOD: (BLUE, ""),
    ZoneKind.FAIR: ("#1d9a8a", "..."),
    ZoneKind.BAD: (ORANGE, "---"),
    ZoneKind.WORST: ("#c0302b", "////"),
}
_OTHER_LOOKS = (("#7b52ab", "\\\\\\"), ("#4d7c2a", "|||"), ("#a8477a", "++"), ("#6b5b4b", "oo"))
_MOST_IN_KEY = 10
_KEY_COLUMNS = 2
_KEY_ROW_INCHES = 0.24

Look = dict[str, Any]


def _look(colour: str, hatch: str = "") -> Look:
    return {"facecolor": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}


def looks_of(zones: Iterable[Zone]) -> dict[str, Look]:
    """By their names."""
    looks: dict[str, Look] = {}
    others = 0
    for name, kind in {zone.name: zone.kind for zone in zones}.items():
        looks[name] = _look(*_LOOKS.get(kind, _OTHER_LOOKS[others % len(_OTHER_LOOKS)]))
        others += kind is ZoneKind.OTHER
    return looks


def look_of_place(place: int, zones: Sequence[Zone], looks: dict[str, Look]) -> Look:
    """That of its narrowest zone, since the title is also a place in Europe."""
    holding = [zone for zone in zones if zone.first <= place <= zone.last]
    if not holding:
        return _look(GREY)
    return looks[min(holding, key=lambda zone: zone.last - zone.first).name]


def key_entries(looks: dict[str, Look]) -> list[Artist]:
    return [Patch(label=legible(name, 28), **looks[name]) for name in list(looks)[:_MOST_IN_KEY]]


def key_inches(entries: Sequence[Artist]) -> float:
    return _KEY_ROW_INCHES * -(-len(entries) // _KEY_COLUMNS)


def add_key(figure: Figure, entries: Sequence[Artist]) -> None:
    """In the room that `frame` left for it above the footnote."""
    if entries:
        figure.legend(
            entries,
            [str(entry.get_label()) for entry in entries],
            loc="lower left",
            bbox_to_anchor=(0.02, 0.24 / figure.get_figheight()),
            ncols=_KEY_COLUMNS,
            frameon=False,
            fontsize=11.5,
            labelspacing=0.3,
            handleheight=1.1,
        )
