"""Lay one file's matches over those that are known of its season."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.league.data import Match


def merge(known: list[Match], matches: Sequence[Match], xg_only: bool) -> None:
    """A match of the new file is the season's match between the same teams, on its date if one is."""
    unclaimed: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, match in enumerate(known):
        unclaimed[match.sides].append(index)
    for new in matches:
        candidates = [index for index in unclaimed[new.sides] if _may_be_one(known[index], new)]
        if candidates:
            index = min(candidates, key=lambda index: _unlikeness(known[index], new))
            unclaimed[new.sides].remove(index)
            known[index] = _combined(known[index], new, xg_only)
        elif not xg_only:
            known.append(new)


def _may_be_one(old: Match, new: Match) -> bool:
    """A match after the split is never one that was played before it."""
    if old.after_split == new.after_split or not old.date or not new.date:
        return True
    late, other = (old, new) if old.after_split else (new, old)
    return not other.goals or other.date == late.date


def _unlikeness(old: Match, new: Match) -> tuple[bool, bool, bool]:
    return old.date != new.date, old.after_split != new.after_split, old.goals != new.goals


def _combined(old: Match, new: Match, xg_only: bool) -> Match:
    if xg_only:
        return replace(
            old,
            xg=new.xg or old.xg,
            shots=old.shots or new.shots,
            on_target=old.on_target or new.on_target,
        )
    better = new if new.is_settled or not old.is_settled else old
    return replace(
        better,
        date=better.date or old.date or new.date,
        xg=new.xg or old.xg,
        shots=new.shots or old.shots,
        on_target=new.on_target or old.on_target,
        implied=new.implied or old.implied,
        market=new.market or old.market,
        after_split=new.after_split or old.after_split,
    )
