"""Text to dice questions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from itertools import accumulate
from typing import TypeVar, cast

from lark import Lark, Token, Tree, UnexpectedInput

from core.dice.limits import MAX_DEPTH, Fault
from core.dice.questions import Question, check_limits
from core.games.model import Play
from core.games.playing import questions_in
from core.mistakes import Problem
from grammar.dice.expressions import ExpressionReader, first_token
from grammar.dice.macros import PAINT, painted
from grammar.dice.mistakes import Note, Slip
from grammar.dice.modifiers import ONE_MODIFIER
from grammar.dice.presets import PRESET, read_preset
from grammar.dice.rolls import RollReader
from grammar.dice.source import Source, start_of
from grammar.dice.syntax_errors import explained
from grammar.text import fold

Item = Question | Play
T = TypeVar("T")

MAX_EXPANSION = 2_000  # characters, once every macro is written out
MAX_MACRO_DEPTH = 10

_ROLL = re.compile(r"(?:\s*[0-9]+\s*#)?(?:\[[^\[\]]*\]|(?:#|(?<!\S)!(?=\s+\S))[\s\S]*|[^;])*")
_REPEATS = re.compile(r"\s*(?:([0-9]{1,9})(?:\s*#|x\s|\s)\s*)?")


@dataclass(frozen=True, slots=True)
class Message:
    questions: tuple[Item, ...]
    notes: tuple[Note, ...]
    throws: float  # how many dice to expect when it is rolled


@cache
def _parser() -> Lark:
    grammar = resources.files(__package__).joinpath("dice.lark").read_text("utf-8")
    return Lark(grammar.replace("ONE_MODIFIER", ONE_MODIFIER), parser="lalr")


def parse_dice(text: str, macros: Mapping[str, str] | None = None) -> Message:
    """Raises `Problem` unless every roll in `text` is well formed and within the limits."""
    reader = _MessageReader(macros or {})
    items = reader.read(text)
    if reader.expanded:
        items = _MessageReader({}).reread(items)
    thrown = [
        each
        for item in items
        for each in (questions_in(item) if isinstance(item, Play) else [item])
    ]
    return Message(tuple(items), tuple(reader.notes), check_limits(thrown))


class _MessageReader:
    def __init__(self, macros: Mapping[str, str]) -> None:
        self._macros = macros
        self._opened: list[str] = []
        self.expanded: dict[str, list[Item]] = {}
        self.notes: list[Note] = []

    def read(self, text: str, bare_numbers: bool = False) -> list[Item]:
        folded = fold(text).rstrip()
        source = Source(text, folded, painted(folded, self._macros), self.notes)
        special = dict(self._special_rolls(source)) if self._macros or PRESET.search(folded) else {}
        try:
            tree = _parser().parse(source.lexed)
        except UnexpectedInput as error:
            raise explained(error, source) from None
        reader, begin = ExpressionReader(source, self._one_roll), 0
        items: list[Item] = []
        for roll, separator in zip(tree.children[::2], [*tree.children[1::2], None], strict=True):
            end = start_of(first_token(separator)) if separator else len(folded)
            items += special.get(begin, [])
            if parts := cast("Tree[Token]", roll).children:
                items.append(RollReader(reader, parts, begin, end, bare_numbers).read())
            begin = end + 1
        return items or [RollReader(reader, [], 0, 0, bare_numbers).read()]

    def reread(self, items: list[Item]) -> list[Item]:
        """Buttons keep rolls written out, so what macros add up to must itself be readable."""
        _check_length(items)
        return _placeless(lambda: [self.read(str(item))[0] for item in items])

    def _special_rolls(self, source: Source) -> Iterator[tuple[int, list[Item]]]:
        """Presets, and macros that are not one roll. They are blanked out for the grammar."""
        begin = 0
        while begin < len(source.lexed):
            end = roll.end() if (roll := _ROLL.match(source.lexed, begin)) else begin
            repeats = _REPEATS.match(source.lexed, begin, end)
            start, times = (repeats.end(), int(repeats[1] or 1)) if repeats else (begin, 1)
            if times and (items := self._special(source, start, end)):
                source.lexed = source.lexed[:begin] + " " * (end - begin) + source.lexed[end:]
                yield begin, [replace(item, repeats=item.repeats * times) for item in items]
            begin = end + 1

    def _special(self, source: Source, start: int, end: int) -> list[Item]:
        name_end = end - len(source.lexed[start:end].lstrip(PAINT))
        if name_end == start:
            is_preset = PRESET.match(source.lexed, start, end)
            return [read_preset(source.typed[start:end], self._damage)] if is_preset else []
        name, rest = source.folded[start:name_end].lower(), source.typed[name_end:end]
        items = list(self._macro(name))
        if len(items) == 1 and isinstance(items[0], Question):
            return []
        if rest.strip():
            # Of "attack; damage", a critical hit is for the damage and all else for the attack.
            index = -1 if fold(rest).strip() in ("crit", "暴击", "暴擊") else 0
            items[index] = self._extended(items[index], rest)
        return items

    def _extended(self, item: Item, rest: str) -> Item:
        if isinstance(item, Play):
            return read_preset(rest, self._damage, item)
        reader = _MessageReader({**self._macros, "it": ""})
        reader.expanded["it"] = [item]
        return _placeless(lambda: reader.read(f"it{' ' * rest[0].isalnum()}{rest}")[0])

    def _damage(self, text: str) -> Question:
        (item,) = _placeless(lambda: self.read(text, bare_numbers=True))[:1]
        if isinstance(item, Play):
            raise Problem(Slip.NOT_FOR_GAME, game="attack", found=text.strip())
        return item

    def _one_roll(self, name: str, position: int) -> Question:
        match self._macro(name):
            case [Question() as question]:
                return question
        raise Problem(Slip.MACRO_NOT_ONE_ROLL, position, [name], name=name)

    def _macro(self, name: str) -> list[Item]:
        if name in self._opened:
            raise Problem(Slip.MACRO_CYCLE, path=" → ".join([*self._opened, name]))
        if name not in self.expanded:
            if len(self._opened) >= MAX_MACRO_DEPTH:
                raise Problem(Fault.TOO_DEEP, limit=MAX_MACRO_DEPTH)
            self._opened.append(name)
            items = _placeless(lambda: self.read(self._macros[name], bare_numbers=True), name)
            self._opened.pop()
            _check_length(items)
            self.expanded[name] = items
        return self.expanded[name]


def _check_length(items: list[Item]) -> None:
    """Looked at after each macro, so that doubling again and again is stopped early."""
    texts = [item.mechanics for item in items]
    if sum(map(len, texts)) > MAX_EXPANSION or len(texts) > MAX_EXPANSION // 10:
        raise Problem(Slip.MACRO_TOO_LONG, limit=MAX_EXPANSION)
    if any(
        max(accumulate((each in "({") - (each in ")}") for each in text)) > MAX_DEPTH
        for text in texts
    ):
        raise Problem(Fault.TOO_DEEP, limit=MAX_DEPTH)


def _placeless(read: Callable[[], T], macro: str | None = None) -> T:
    """Positions and corrections in another text mean nothing in the message."""
    try:
        return read()
    except Problem as problem:
        values = ({"macro": macro} if macro else {}) | problem.values
        raise Problem(problem.kind, None, (), **values) from None
