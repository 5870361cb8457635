"""Turn the parse tree of an expression into the core's tree."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

from lark import Token, Tree

from core.dice.expression import (
    FATE,
    Call,
    Chain,
    Dice,
    Expression,
    Group,
    Labelled,
    Negative,
    Number,
)
from core.dice.limits import MAX_DEPTH, MAX_VALUE, DiceMistake
from core.dice.modifiers import Explode, Explosion, Keep, Modifier, Pick
from core.dice.questions import Question
from core.mistakes import Mistake
from grammar.dice.mistakes import NotationMistake, Remark
from grammar.dice.modifiers import read_modifiers
from grammar.dice.typed_text import TypedText, end_of, start_of

Branch = Tree[Token] | Token


def first_token(branch: Branch) -> Token:
    while isinstance(branch, Tree):
        branch = branch.children[0]
    return branch


@dataclass(slots=True)
class ExpressionReader:
    source: TypedText
    macro: Callable[[str, int], Question]
    used: list[tuple[int, Question]] = field(default_factory=list)  # macros, and where

    def read(self, branch: Branch, depth: int = 0) -> Expression:
        if depth > MAX_DEPTH:
            raise Mistake(DiceMistake.TOO_DEEP, start_of(first_token(branch)), limit=MAX_DEPTH)
        if isinstance(branch, Token):
            return self._leaf(branch)
        parts = branch.children
        position = start_of(first_token(branch))
        match str(branch.data):  # a token is slow to compare
            case "dice":
                return self._dice(parts, depth)
            case "sum" | "product":
                return self._chain(parts, depth)
            case "bracket":
                return self.read(parts[0], depth + 1)
            case "signed":
                operand = self.read(parts[1], depth + 1)
                return Negative(operand, position=position) if parts[0] == "-" else operand
            case "labelled":
                tag = cast("Token", parts[1])
                label = " ".join(self.source.typed[start_of(tag) + 1 : end_of(tag) - 1].split())
                operand = self.read(parts[0], depth)
                return Labelled(operand, label, position=position) if label else operand
            case "call":
                return self._call(parts, depth)
            case _:
                return self._group(parts, depth)

    def _leaf(self, token: Token) -> Expression:
        start, stop = start_of(token), end_of(token)
        if token.type == "NUMBER":
            return _number(token, start)
        if token.type == "MACRO":
            self.used.append((start, self.macro(self.source.folded[start:stop].lower(), start)))
            return self.used[-1][1].expressions[0]
        if token == "d":
            raise Mistake(
                NotationMistake.MISSING_FACES, stop, [self.source.edited(stop, stop, "6")]
            )
        before = self.source.typed[:start].rstrip().rstrip("+-*/ ")
        offers = [f"{before} # {self.source.typed[start:]}".strip()]
        word = self.source.typed[start:stop]
        raise Mistake(NotationMistake.UNKNOWN_WORD, start, offers, word=word, stop=stop)

    def _chain(self, parts: list[Branch], depth: int) -> Expression:
        first = self.read(parts[0], depth)
        signs = [str(sign).strip().replace("x", "*") for sign in parts[1::2]]
        rest = tuple(zip(signs, (self.read(part, depth) for part in parts[2::2]), strict=True))
        match first, rest[0]:
            case Number(above), ("/", Dice(Number(below), Number(sides))) if 0 < above < below:
                die = f"{above}d{sides}/{below}"
                stop = end_of(first_token(parts[2]))
                offers = [self.source.edited(first.position or 0, stop, die)]
                raise Mistake(NotationMistake.FRACTION, first.position, offers)
        return Chain(first, rest, position=first.position)

    def _call(self, parts: list[Branch], depth: int) -> Expression:
        name = cast("Token", parts[0])
        arguments = tuple(self.read(part, depth + 1) for part in parts[1:])
        several = name in ("min", "max")
        if (len(arguments) > 1) != several:
            offer = f"{name}(1d20,1d12)" if several else f"{name}(3d6/2)"
            kind = NotationMistake.SEVERAL_ARGUMENTS if several else NotationMistake.ONE_ARGUMENT
            raise Mistake(kind, start_of(name), [offer], name=str(name))
        return Call(str(name), arguments, position=start_of(name))

    def _group(self, parts: list[Branch], depth: int) -> Expression:
        tokens = _modifier_tokens(parts)
        members = tuple(self.read(part, depth + 1) for part in parts[1 : len(parts) - len(tokens)])
        modifiers, factor = read_modifiers(self.source, tokens, Number(len(members)), ())
        group = Group(members, modifiers, position=start_of(first_token(parts[0])))
        if len(members) == 1 and modifiers:
            self.source.note(Remark.GROUP_OF_ONE, str(group))
        return _times(group, factor)

    def _dice(self, parts: list[Branch], depth: int) -> Expression:
        position = start_of(first_token(parts[0]))
        if isinstance(parts[0], Tree):  # a rolled number of dice, as in (1d4)d6
            count, parts = self.read(parts[0], depth), parts[1:]
        else:
            count = _number(str(parts[0]).partition("d")[0] or "1", position)
        written_sides = str(parts[0]).partition("d")[2]
        faces: Expression | tuple[int, ...]
        if written_sides == "f":
            faces = FATE
        elif written_sides:
            faces = _number("100" if written_sides == "%" else written_sides, position)
        elif (size := cast("Tree[Token]", parts[1])).data == "faces":
            faces = tuple(self._face(part) for part in size.children[1:])
        else:
            faces = self.read(size, depth)
        if not (tokens := _modifier_tokens(parts)):
            return Dice(count, faces, position=position)
        modifiers, factor = read_modifiers(self.source, tokens, count, faces)
        dice = Dice(count, faces, modifiers, position=position)
        if _ranks_extra_dice(modifiers):
            self.source.note(Remark.EXTRA_DICE_RANKED, str(dice), str(dice).replace("!", "!!"))
        return _times(dice, factor)

    def _face(self, branch: Branch) -> int:
        match self.read(branch, MAX_DEPTH - 1):
            case Number(value):
                return value
            case Negative(Number(value)):
                return -value
        raise Mistake(
            NotationMistake.FACES_NOT_NUMBERS, start_of(first_token(branch)), ["d{1,1,2,3}"]
        )


def _number(digits: str, position: int) -> Number:
    if int(digits) > MAX_VALUE:
        raise Mistake(DiceMistake.TOO_LARGE, position, limit=MAX_VALUE)
    return Number(int(digits), position=position)


def _modifier_tokens(parts: list[Branch]) -> list[Token]:
    return [part for part in parts if isinstance(part, Token) and part.type == "MODIFIERS"]


def _times(term: Expression, factor: int | None) -> Expression:
    return term if factor is None else Chain(term, (("*", Number(factor)),), position=term.position)


def _ranks_extra_dice(modifiers: tuple[Modifier, ...]) -> bool:
    exploded = False
    for modifier in modifiers:
        if isinstance(modifier, Explode):
            exploded = modifier.kind is Explosion.ADD
        elif exploded and isinstance(modifier, Keep) and modifier.pick is Pick.KEEP_HIGHEST:
            return True
    return False
