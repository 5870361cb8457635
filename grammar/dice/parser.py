"""Text to dice questions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import cast

from lark import Lark, Token, Tree, UnexpectedInput

from core.budget import Budget
from core.dice.game import GameRoll
from core.dice.limits import MAX_DEPTH, DiceMistake
from core.dice.questions import Question, check_limits
from core.mistakes import Mistake
from grammar.dice import keywords
from grammar.dice.expressions import ExpressionReader, first_token
from grammar.dice.games import GAME_BY_NAME, GAME_NAME, extend_game, read_game
from grammar.dice.macros import PAINT, painted
from grammar.dice.mistakes import NotationMistake, Note
from grammar.dice.modifiers import ONE_MODIFIER
from grammar.dice.rolls import RollReader
from grammar.dice.syntax_errors import explained
from grammar.dice.typed_text import TypedText, start_of
from grammar.text import fold

MAX_EXPANSION = 2_000  # characters, once every macro is written out
MAX_MACRO_DEPTH = 10
_SECONDS_A_CHARACTER = 2e-5

_ROLL = re.compile(r"(?:\s*[0-9]+\s*#)?(?:\[[^\[\]]*\]|(?:#|(?<!\S)!(?=\s+\S))[\s\S]*|[^;])*")
_REPEATS = re.compile(r"\s*(?:([0-9]{1,9})(?:\s*#|x\s|\s)\s*)?")
_ONLY_CRIT = re.compile(rf"\s*(?:crit|{keywords.CRIT})\s*")
_PLACEHOLDERS = {
    "ONE_MODIFIER": ONE_MODIFIER,
    "ADVANTAGE_WORDS": keywords.EITHER_ADVANTAGE,
    "CRIT_WORDS": keywords.CRIT,
    "DC_WORDS": keywords.DC,
}


@dataclass(frozen=True, slots=True)
class DiceMessage:
    questions: tuple[Question, ...]
    notes: tuple[Note, ...]
    rolling_seconds: float  # the price of rolling it and wording the result

    @classmethod
    def of(
        cls, questions: Iterable[Question], budget: Budget, notes: Iterable[Note] = ()
    ) -> DiceMessage:
        """Raises `Mistake` unless the questions are within the limits."""
        questions = tuple(questions)
        return cls(questions, tuple(notes), check_limits(questions, budget))


@cache
def _parser() -> Lark:
    grammar = resources.files(__package__).joinpath("dice.lark").read_text("utf-8")
    for placeholder, pattern in _PLACEHOLDERS.items():
        grammar = grammar.replace(placeholder, pattern)
    return Lark(grammar, parser="lalr")


def parse_dice(
    text: str, macros: Mapping[str, str] | None = None, budget: Budget | None = None
) -> DiceMessage:
    """Raises `Mistake` unless every roll in `text` is well formed and within the limits."""
    budget = budget or Budget.unlimited()
    reader = _MessageReader(macros or {}, budget)
    questions = reader.read(text)
    if reader.expanded:
        # Buttons keep rolls written out, so what macros add up to must itself be readable.
        _check_length(questions)
        with _in_another_text():
            questions = _read_written_out(map(str, questions), budget)
    return DiceMessage.of(questions, budget, reader.notes)


def parse_written_out(notations: Iterable[str], budget: Budget | None = None) -> DiceMessage:
    """Read back what `str` gave for each of some questions."""
    budget = budget or Budget.unlimited()
    return DiceMessage.of(_read_written_out(notations, budget), budget)


def _read_written_out(notations: Iterable[str], budget: Budget) -> list[Question]:
    return [_MessageReader({}, budget).read(notation)[0] for notation in notations]


class _MessageReader:
    def __init__(self, macros: Mapping[str, str], budget: Budget) -> None:
        self._macros = macros
        self._budget = budget
        self._being_expanded: list[str] = []
        self.expanded: dict[str, list[Question]] = {}
        self.notes: list[Note] = []

    def read(self, typed: str, bare_numbers: bool = False) -> list[Question]:
        self._budget.pay(len(typed) * _SECONDS_A_CHARACTER)
        folded = fold(typed).rstrip()
        text = TypedText(typed, folded, painted(folded, self._macros), self.notes)
        read_apart = self._read_apart(text) if self._macros or GAME_NAME.search(folded) else {}
        try:
            tree = _parser().parse(text.lexed)
        except UnexpectedInput as error:
            raise explained(error, text) from None

        reader = ExpressionReader(text, self._one_roll)
        rolls, separators = tree.children[::2], tree.children[1::2]
        ends = [*(start_of(first_token(separator)) for separator in separators), len(folded)]
        questions: list[Question] = []
        begin = 0
        for roll, end in zip(rolls, ends, strict=True):
            questions += read_apart.get(begin, [])
            if parts := cast("Tree[Token]", roll).children:
                questions.append(RollReader(reader, parts, begin, end, bare_numbers).read())
            begin = end + 1
        return questions or [RollReader(reader, [], 0, 0, bare_numbers).read()]

    def _read_apart(self, text: TypedText) -> dict[int, list[Question]]:
        """Games, and macros that are not one roll, by where they begin.

        They are blanked out for the grammar.
        """
        found = {}
        begin = 0
        while begin < len(text.lexed):
            roll = _ROLL.match(text.lexed, begin)
            end = roll.end() if roll else begin
            repeats = _REPEATS.match(text.lexed, begin, end)
            start, times = (repeats.end(), int(repeats[1] or 1)) if repeats else (begin, 1)
            if times and (questions := self._game_or_long_macro(text, start, end)):
                text.lexed = text.lexed[:begin] + " " * (end - begin) + text.lexed[end:]
                found[begin] = [
                    replace(question, repeats=question.repeats * times) for question in questions
                ]
            begin = end + 1
        return found

    def _game_or_long_macro(self, text: TypedText, start: int, end: int) -> list[Question]:
        if name := GAME_NAME.match(text.lexed, start, end):
            return [read_game(GAME_BY_NAME[name[1]], text.typed[name.end() : end], self._damage)]
        end_of_name = end - len(text.lexed[start:end].lstrip(PAINT))
        if end_of_name == start:
            return []
        questions = list(self._macro(text.folded[start:end_of_name].lower()))
        if _is_one_roll(questions):
            return []
        rest = text.typed[end_of_name:end]
        if rest.strip():
            # Of "attack; damage", a critical hit is for the damage and all else for the attack.
            index = -1 if _ONLY_CRIT.fullmatch(fold(rest)) else 0
            questions[index] = self._extended(questions[index], rest)
        return questions

    def _extended(self, question: Question, rest: str) -> Question:
        if isinstance(question.form, GameRoll):
            return extend_game(question, rest, self._damage)
        reader = _MessageReader({**self._macros, "it": ""}, self._budget)
        reader.expanded["it"] = [question]
        with _in_another_text():
            return reader.read(f"it {rest}" if rest[0].isalnum() else f"it{rest}")[0]

    def _damage(self, typed: str) -> Question:
        with _in_another_text():
            question = self.read(typed, bare_numbers=True)[0]
        if isinstance(question.form, GameRoll):
            raise Mistake(NotationMistake.NOT_FOR_GAME, game="attack", found=typed.strip())
        return question

    def _one_roll(self, name: str, position: int) -> Question:
        questions = self._macro(name)
        if not _is_one_roll(questions):
            raise Mistake(NotationMistake.MACRO_NOT_ONE_ROLL, position, [name], name=name)
        return questions[0]

    def _macro(self, name: str) -> list[Question]:
        if name in self._being_expanded:
            path = " → ".join([*self._being_expanded, name])
            raise Mistake(NotationMistake.MACRO_CYCLE, path=path)
        if name not in self.expanded:
            if len(self._being_expanded) >= MAX_MACRO_DEPTH:
                raise Mistake(DiceMistake.TOO_DEEP, limit=MAX_MACRO_DEPTH)
            self._being_expanded.append(name)
            with _in_another_text(macro=name):
                questions = self.read(self._macros[name], bare_numbers=True)
            self._being_expanded.pop()
            _check_length(questions)
            self.expanded[name] = questions
        # Each use is gone through again, and a macro may use another hundreds of times.
        length = sum(len(question.mechanics) for question in self.expanded[name])
        self._budget.pay(length * _SECONDS_A_CHARACTER / 10)
        return self.expanded[name]


def _is_one_roll(questions: list[Question]) -> bool:
    """Whether a macro of these can stand inside an expression."""
    return len(questions) == 1 and not isinstance(questions[0].form, GameRoll)


def _check_length(questions: list[Question]) -> None:
    """Looked at after each macro, so that doubling again and again is stopped early."""
    notations = [question.mechanics for question in questions]
    if sum(map(len, notations)) > MAX_EXPANSION or len(notations) > MAX_EXPANSION // 10:
        raise Mistake(NotationMistake.MACRO_TOO_LONG, limit=MAX_EXPANSION)
    if max(map(_depth_of_brackets, notations)) > MAX_DEPTH:
        raise Mistake(DiceMistake.TOO_DEEP, limit=MAX_DEPTH)


def _depth_of_brackets(notation: str) -> int:
    depth = deepest = 0
    for character in notation:
        if character in "({":
            depth += 1
            deepest = max(deepest, depth)
        elif character in ")}":
            depth -= 1
    return deepest


@contextmanager
def _in_another_text(macro: str | None = None) -> Iterator[None]:
    """Positions and corrections in another text mean nothing in the message."""
    try:
        yield
    except Mistake as mistake:
        values = ({"macro": macro} if macro else {}) | mistake.values
        raise Mistake(mistake.kind, None, (), **values) from None
