"""Under which key a league keeps what people entered for one season."""

from __future__ import annotations

import datetime as dt
from collections.abc import Collection, Sequence

from core.league.seasons import Season

_UNDATED = ""
_NAMED = "="  # before the name of an undated season
_SAME_START_DAYS = 90


def is_edits_key(key: str) -> bool:
    if key == _UNDATED or key.startswith(_NAMED):
        return True
    try:
        dt.date.fromisoformat(key)
    except ValueError:
        return False
    return True


def edits_key_of(keys: Collection[str], season: Season, seasons: Sequence[Season]) -> str:
    """The day on which the season began. A newer file may move that a little, or date it."""
    by_name = f"{_NAMED}{season.name}"
    if by_name in keys:
        return by_name
    may_have_been_undated = not season.name or len(seasons) == 1 or season is seasons[0]
    was_undated = _UNDATED in keys and may_have_been_undated
    if not season.dates:
        return by_name if season.name and not was_undated else _UNDATED
    began = min(season.dates)
    starts = [min(other.dates) for other in seasons if other.dates]
    for key in keys:
        if key != _UNDATED and not key.startswith(_NAMED):
            day = dt.date.fromisoformat(key)
            nearest = min(abs(day - start) for start in starts)
            if abs(day - began) == nearest and nearest.days < _SAME_START_DAYS:
                return key
    return _UNDATED if was_undated else began.isoformat()
