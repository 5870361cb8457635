"""What `oddsbot doctor` reports, of a platform or of anything else."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from bot.connections import why_unreachable

EXAMINING_SECONDS = 10


class Health(StrEnum):
    GOOD = "ok"
    DOUBTFUL = "note"
    BROKEN = "FAULT"


class Finding(NamedTuple):
    health: Health
    text: str  # if it is not good, this says how to mend it


def unreachable(service: str, address_setting: str, error: Exception) -> str:
    mend = why_unreachable(error) or f"Check the network, ODDSBOT_PROXY and {address_setting}."
    return f"{service} cannot be reached. {mend}"
