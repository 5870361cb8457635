"""The limit on how fast one user may ask."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

from cachetools import TTLCache

BURST = 20
PER_SECOND = 1
_USERS_TRACKED = 100_000  # about 20 MB; a user is forgotten once their allowance is full again


class Verdict(Enum):
    ALLOWED = auto()
    WARN = auto()
    IGNORE = auto()


class Throttle:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._users: TTLCache[str, tuple[float, float, bool]] = TTLCache(
            _USERS_TRACKED, BURST / PER_SECOND, clock
        )

    def judge(self, user: str) -> Verdict:
        now = self._clock()
        allowance, then, warned = self._users.get(user, (BURST, now, False))
        allowance = min(BURST, allowance + (now - then) * PER_SECOND)
        if allowance >= 1:
            # Someone who keeps flooding earns one message a second, but no new warning.
            self._users[user] = allowance - 1, now, warned and allowance < BURST / 2
            return Verdict.ALLOWED
        self._users[user] = allowance, now, True
        return Verdict.IGNORE if warned else Verdict.WARN
