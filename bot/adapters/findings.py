"""What `oddsbot doctor` reports, of a platform or of anything else."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

EXAMINING_SECONDS = 10


class Health(StrEnum):
    GOOD = "ok"
    DOUBTFUL = "note"
    BROKEN = "FAULT"


class Finding(NamedTuple):
    health: Health
    text: str  # if it is not good, this says how to mend it
