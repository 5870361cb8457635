"""Tables to roll on, whose rows may roll dice and other tables."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import pairwise

from core.distribution import Distribution
from core.mistakes import Mistake

MAX_TABLES = 50
MAX_ROWS = 200
MAX_ROW_LENGTH = 500
MAX_TABLE_LENGTH = 20_000
MAX_TIMES = 20
MAX_ROLLS = 100  # for one message, since a table may lead back to itself
_MAX_DEPTH = 10


class TableMistake(Enum):
    NO_ROWS = auto()
    TOO_MANY_ROWS = auto()
    ROW_TOO_LONG = auto()
    TABLE_TOO_LONG = auto()
    NOT_TEXT = auto()
    NO_NUMBER = auto()
    NO_TEXT = auto()
    BACKWARDS = auto()
    GAP = auto()
    OVERLAP = auto()
    OUT_OF_REACH = auto()
    OPEN_WITHOUT_DICE = auto()
    NO_END = auto()
    TOO_WIDE = auto()
    NOT_ONE_TOTAL = auto()
    TOO_FEW_CHOICES = auto()
    TOO_MANY_TIMES = auto()
    NOT_A_LIST = auto()
    COUNT_OR_THING = auto()
    ONE_OR_TWO_THINGS = auto()


@dataclass(frozen=True, slots=True)
class Insert:
    """What stands in [[ ]]: some dice, or a table and the dice for how often to roll on it."""

    dice: str = ""  # in standard notation
    table: str = ""  # as it was typed
    key: str = ""  # of that table


@dataclass(frozen=True, slots=True)
class TableRow:
    low: int | None  # None where there is no end
    high: int | None
    text: str  # as it was typed
    prose: tuple[str, ...] = ()  # before, between and after its inserts, if it has any
    inserts: tuple[Insert, ...] = ()
    chance: float = 0.0

    def holds(self, total: float) -> bool:
        return (self.low is None or self.low <= total) and (self.high is None or total <= self.high)


@dataclass(frozen=True, slots=True)
class RandomTable:
    name: str
    dice: str  # in standard notation
    rows: tuple[TableRow, ...]

    @property
    def keys_used(self) -> set[str]:
        return {insert.key for row in self.rows for insert in row.inserts if insert.key}


def with_chances(rows: Sequence[TableRow], totals: Distribution) -> tuple[TableRow, ...]:
    """In the order of their numbers. Raises `Mistake` unless each total has exactly one row."""
    ordered = sorted(rows, key=lambda row: -math.inf if row.low is None else row.low)
    for row, following in pairwise(ordered):
        if row.high is None or following.low is None or following.low <= row.high:
            highs = [end for end in (row.high, following.high) if end is not None]
            shared = {"low": following.low, "high": min(highs, default=None)}
            raise Mistake(
                TableMistake.OVERLAP, None, (), first=row.text, second=following.text, **shared
            )
    checked, covered = [], totals.low - 1
    for row in ordered:
        low = totals.low if row.low is None else row.low
        high = max(totals.high, low) if row.high is None else row.high
        _check_gap(covered + 1, low - 1, totals)
        chance = float(totals.binned([low, high + 1])[0]) if low <= high else 0.0
        if not chance:
            raise Mistake(TableMistake.OUT_OF_REACH, found=row.text)
        checked.append(replace(row, chance=chance))
        covered = high
    _check_gap(covered + 1, totals.high, totals)
    return tuple(checked)


def _check_gap(low: int, high: int, totals: Distribution) -> None:
    """Totals that the dice cannot show, as 17 on two digits of d6, need no row."""
    missed = totals.values[(totals.values >= low) & (totals.values <= high)]
    if len(missed):
        raise Mistake(TableMistake.GAP, low=int(missed[0]), high=int(missed[-1]))


def chance_of_being_picked(copies: int, options: int, wanted: int) -> float:
    """For something that is in a list so many times, when so many different places are picked."""
    if copies == 1:
        return wanted / options
    picks = math.comb(options, wanted)
    return (picks - math.comb(options - copies, wanted)) / picks


@dataclass(frozen=True, slots=True)
class TableResult:
    total: int
    row: TableRow
    text: str  # with all its inserts rolled


@dataclass(slots=True)
class TableRoller:
    """For one message."""

    tables: Mapping[str, RandomTable]  # by key
    roll_dice: Callable[[str], int]
    details: list[tuple[str, int]] = field(default_factory=list)  # each insert, and its total
    missing: set[str] = field(default_factory=set)  # names that are no table's
    is_cut_short: bool = False

    def roll(self, table: RandomTable, depth: int = 0) -> TableResult:
        total = self.roll_dice(table.dice)
        if depth:
            self.details.append((table.name, total))
        row = next(row for row in table.rows if row.holds(total))
        parts = list(row.prose[:1]) or [row.text]
        for insert, after in zip(row.inserts, row.prose[1:], strict=True):
            parts += [", ".join(self._filled(insert, depth)) or "0", after]
        return TableResult(total, row, "".join(parts))

    def _filled(self, insert: Insert, depth: int) -> Iterator[str]:
        if insert.key and insert.key not in self.tables:
            self.missing.add(insert.table)
            yield f"[{insert.table}]"
            return
        if self._has_to_stop(depth):
            yield f"[{insert.table or insert.dice}]"
            return
        total = self.roll_dice(insert.dice) if insert.dice else 1
        if insert.dice and not insert.dice.isdecimal():
            self.details.append((insert.dice, total))
        if not insert.key:
            yield str(total)
            return
        for _ in range(total):
            if self._has_to_stop(depth):
                yield f"[{insert.table}]"
                return
            yield self.roll(self.tables[insert.key], depth + 1).text

    def _has_to_stop(self, depth: int) -> bool:
        is_over = len(self.details) >= MAX_ROLLS or depth >= _MAX_DEPTH
        self.is_cut_short |= is_over
        return is_over
