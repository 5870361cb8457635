"""How much a roll says of its odds."""

from __future__ import annotations

from enum import StrEnum, auto


class Detail(StrEnum):
    FULL = auto()
    SHORT = auto()  # one figure
    OFF = auto()
