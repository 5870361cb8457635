"""Ranks and the rule that moves each one up.

A rank is a whole number that rises with strength: 2 kyu is -1, 1 kyu is 0 and 1 dan is 1.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby

from core.promotion.event import Rule, Window

LOWEST_KYU = 30
HIGHEST_DAN = 9


def kyu(number: int) -> int:
    return 1 - number


def kyu_number(rank: int) -> int:
    return 1 - rank


def is_dan(rank: int) -> bool:
    return rank > 0


@dataclass(frozen=True, slots=True)
class WindowRule:
    windows: tuple[Window, ...]
    games: int  # within which one of them has to be reached


@dataclass(frozen=True, slots=True)
class TierRule:
    tiers: tuple[int, ...]  # the wins for one rank, for two, and so on
    games: int


@dataclass(frozen=True, slots=True)
class PlaceRule:
    top: int | float  # a number of places, or a share of the field
    games: int
    players: int | None = None


RungRule = Rule | WindowRule | TierRule | PlaceRule


@dataclass(frozen=True, slots=True)
class Rung:
    lowest: int
    highest: int
    rule: RungRule


Ladder = tuple[Rung, ...]

# As a parent reported it.
SHANGHAI: Ladder = (
    Rung(kyu(2), kyu(1), Rule(10, 7)),
    Rung(kyu(5), kyu(3), Rule(8, 7)),
    Rung(kyu(8), kyu(6), Rule(6, 6)),
    Rung(kyu(10), kyu(9), Rule(4, 5)),
)


def left_out(before: Ladder, after: Ladder) -> Ladder:
    """The rungs of `before`, cut down to the ranks for which `after` has no rule."""
    rungs = []
    for rung in before:
        ranks = range(rung.highest, rung.lowest - 1, -1)
        for is_kept, run in groupby(ranks, lambda rank: rule_for(after, rank) is not None):
            if not is_kept:
                dropped = list(run)
                rungs.append(Rung(dropped[-1], dropped[0], rung.rule))
    return tuple(rungs)


def rule_for(ladder: Ladder, rank: int) -> RungRule | None:
    return next((rung.rule for rung in ladder if rung.lowest <= rank <= rung.highest), None)
