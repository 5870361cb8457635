"""Make a table of its written rows, and read the name of one that is to be rolled."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from core.budget import Budget, TooCostly
from core.dice.odds import COUNTING_SECONDS
from core.dice.outcomes import distribution_of
from core.dice.questions import Question
from core.dice.reach import reach_of
from core.distribution import Distribution
from core.mistakes import Mistake
from core.tabletop.random_tables import (
    MAX_ROW_LENGTH,
    MAX_ROWS,
    MAX_TABLE_LENGTH,
    MAX_TIMES,
    Insert,
    RandomTable,
    TableMistake,
    TableRow,
    with_chances,
)
from grammar.dice.habits import Dialect
from grammar.dice.names import Macro, is_word, macro_name
from grammar.dice.parser import parse_dice, parse_notation
from grammar.dice.sentences import rolls_in
from grammar.random_tables.rows import WrittenTable
from grammar.text import fold
from grammar.vocabulary import words_for
from grammar.vocabulary.patterns import normalised, patterns_for

_NAME_FIRST = re.compile(r"([^\s:=]*)[ \t]*[:=]?")
_TIMES_WORD = f"(?:{'|'.join(words_for('commands.table.times'))})"
_TIMES = re.compile(
    rf"(?:(?P<before>[0-9]{{1,9}})(?: ?[#*] ?|x ?| x | ?{_TIMES_WORD} ?| ))?(?P<name>.*?)"
    rf"(?:(?: ?\* ?| [#x]? ?)(?P<after>[0-9]{{1,9}})(?: ?(?:x|{_TIMES_WORD}))?)?"
)
_OF_A_TABLE = re.compile(r"(?:(?P<times>[^#]+)#\s*)?(?P<said>table[\s:]+)?(?P<name>[^\W0-9][\w-]*)")
_AROUND_A_NAME = re.compile("|".join(patterns_for("commands.table.around")))
_MOST_NAME = 32
_LONGEST_REQUEST = 80
_DIGITS_OF_D66 = "1d6*10+1d6"


def table_key(name: str) -> str:
    return normalised(name).lower()


def is_table_name(name: str) -> bool:
    is_dice = re.match("d[0-9%]", fold(name))
    return len(name) <= _MOST_NAME and is_word(name.replace("-", "_")) and not is_dice


def split_name(text: str) -> tuple[str, str]:
    """A table's name, and its rows."""
    found = _NAME_FIRST.match(fold(text))
    assert found
    return text[: found.end(1)], text[found.end() :].strip()


def split_times(text: str) -> tuple[str, int]:
    """As in "3#loot", "loot x3" and "loot 3 times". A name is one word, so none is mistaken."""
    text = " ".join(text.split())
    found = _TIMES.fullmatch(fold(text))
    assert found
    times = int(found["before"] or found["after"] or 1)
    if not 0 < times <= MAX_TIMES:
        raise Mistake(TableMistake.TOO_MANY_TIMES, limit=MAX_TIMES)
    return text[found.start("name") : found.end("name")], times


def table_named_in(text: str, names: Mapping[str, str]) -> str | None:
    """As /table roll takes it, for a text such as "on the loot table". `names` are by their keys."""
    plain = " ".join(normalised(text[:_LONGEST_REQUEST]).split())
    for typed in (plain, _AROUND_A_NAME.sub("", plain)):
        with suppress(Mistake):
            name, times = split_times(typed)
            if known := names.get(table_key(name)):
                return known if times == 1 else f"{times}#{known}"
    return None


@dataclass(frozen=True, slots=True)
class TableReader:
    """Dice are kept in standard notation, so that they mean the same whoever rolls the table."""

    tables: Container[str]  # the keys of the chat's
    macros: Mapping[str, Macro]
    dialect: Dialect

    def read(self, name: str, written: WrittenTable) -> RandomTable:
        rows = written.rows
        if len(rows) < 2:
            raise Mistake(TableMistake.NO_ROWS)
        if len(rows) > MAX_ROWS:
            raise Mistake(TableMistake.TOO_MANY_ROWS, limit=MAX_ROWS)
        if sum(len(row.text) for row in rows) > MAX_TABLE_LENGTH:
            raise Mistake(TableMistake.TABLE_TOO_LONG, limit=MAX_TABLE_LENGTH)
        question = self._one_total(_dice_for(written))
        rows = [self._with_inserts(row, name) for row in rows]
        return RandomTable(name, question.mechanics, with_chances(rows, _totals(question, rows)))

    def extended(self, old: RandomTable, more: WrittenTable) -> RandomTable:
        """A die that had a face for each number grows with the rows. Other dice stay."""
        if not more.rows:
            raise Mistake(TableMistake.NO_ROWS)
        last = old.rows[-1].high
        grows = old.dice == f"1d{last}"
        rows = more.rows
        if not more.is_numbered:
            if not grows or last != len(old.rows):
                raise Mistake(TableMistake.NO_NUMBER, found=rows[0].text)
            rows = [replace(row, low=at, high=at) for at, row in enumerate(rows, last + 1)]
        dice = more.dice or ("" if grows else old.dice)
        return self.read(old.name, WrittenTable([*old.rows, *rows], dice))

    def _one_total(self, typed: str) -> Question:
        try:
            message = parse_dice(typed, self.macros, dialect=self.dialect)
        except Mistake as mistake:
            raise Mistake(mistake.kind, None, (), **mistake.values, inside=typed) from None
        question, *others = message.questions
        is_more = others or message.sweep or question.repeats > 1 or question.until
        if is_more or question.procedure.outcomes or message.ignored:
            raise Mistake(TableMistake.NOT_ONE_TOTAL, found=typed)
        return question

    def _with_inserts(self, row: TableRow, own_name: str) -> TableRow:
        if len(row.text) > MAX_ROW_LENGTH:
            raise Mistake(TableMistake.ROW_TOO_LONG, found=row.text, limit=MAX_ROW_LENGTH)
        sentence = None if row.inserts else rolls_in(row.text)  # a stored row keeps its meaning
        if not sentence:
            return row
        inserts = tuple(self._insert(typed, own_name) for typed in sentence.rolls)
        return replace(row, prose=sentence.prose, inserts=inserts)

    def _insert(self, typed: str, own_name: str) -> Insert:
        """A word that is neither dice nor a macro is a table, which may be saved later."""
        found = _OF_A_TABLE.fullmatch(fold(typed))
        name = typed[found.start("name") :] if found else ""
        key = table_key(name)
        is_known = key in self.tables or key == table_key(own_name)
        if not found or not is_table_name(name):
            return Insert(self._one_total(typed).mechanics)
        if macro_name(name) in self.macros and not (is_known or found["said"]):
            return Insert(self._one_total(typed).mechanics)
        times = (found["times"] or "").strip()
        if times and not times.isdecimal():
            times = self._one_total(times).mechanics
        return Insert(times, name, key)


def _dice_for(written: WrittenTable) -> str:
    """Without any named, one die that has a face for each number. Rows from 2 on need theirs named."""
    lows = [row.low for row in written.rows if row.low is not None]
    highs = [row.high for row in written.rows if row.high is not None]
    is_by_digits = min(lows, default=0) == 11 and max(highs, default=0) == 66
    if is_by_digits and written.dice in ("", "d66", "1d66"):
        return _DIGITS_OF_D66
    if written.dice:
        return written.dice
    if len(lows) < len(written.rows) or len(highs) < len(written.rows):
        raise Mistake(TableMistake.OPEN_WITHOUT_DICE)
    low, high = min(lows), max(highs)
    if 1 < low < high and high % low == 0 and low <= 4 and high // low in (4, 6, 8, 10, 12, 20):
        raise Mistake(TableMistake.GAP, None, [f"{low}d{high // low}"], low=1, high=low - 1)
    return f"1d{high - low + 1}{low - 1:+}" if low < 1 else f"1d{high}"


def _totals(question: Question, rows: list[TableRow]) -> Distribution:
    """With the furthest totals of dice that have no end, which counting leaves out."""
    try:
        totals = distribution_of(question.procedure, Budget(COUNTING_SECONDS))
    except TooCostly:
        raise Mistake(TableMistake.TOO_WIDE, found=question.mechanics) from None
    reach = reach_of(question.expressions[0])
    has_top = any(row.holds(reach.high) for row in rows)
    has_bottom = any(row.holds(reach.low) for row in rows)
    if (reach.high > totals.high and not has_top) or (reach.low < totals.low and not has_bottom):
        raise Mistake(TableMistake.NO_END, found=question.mechanics)
    return totals


def stored_dice(notation: str, budget: Budget) -> Question:
    message = parse_notation(notation, budget=budget)
    budget.pay(message.rolling_seconds)
    return message.questions[0]
