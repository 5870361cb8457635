"""How modifiers are spelled. A new spelling is one row of `_SPELLINGS`."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from lark import Token

from core.dice.expression import Expression, Number
from core.dice.faces import Condition
from core.dice.limits import MAX_VALUE, DiceMistake
from core.dice.modifiers import (
    Clamp,
    Count,
    Explode,
    Explosion,
    Keep,
    Mark,
    Modifier,
    Pick,
    Reroll,
    window,
)
from core.mistakes import Mistake
from grammar.dice.mistakes import NotationMistake, Remark
from grammar.dice.typed_text import TypedText, start_of

RELATION_SPELLINGS = {
    "≥": ">=",
    "=>": ">=",
    "≤": "<=",
    "=<": "<=",
    "==": "=",
    "≠": "!=",
    "<>": "!=",
}

_CONDITION = r"(?:(?:[<>]=?|[=≥≤])\s*-?[0-9]+|[0-9]+)"
_ARGUMENT = re.compile(r"([<>=≥≤]*)\s*(-?[0-9]+)")


@dataclass(frozen=True, slots=True)
class _Spelling:
    words: str
    argument: str  # a pattern
    build: Callable[[tuple[Condition, ...]], Modifier]  # given its argument, or nothing
    bare: str = "="  # what a number without a relation means


def _keep(words: str, pick: Pick, argument: str = "[0-9]*") -> _Spelling:
    return _Spelling(words, argument, lambda given: Keep(pick, given[0].value if given else 1))


def _reroll(words: str, until_clear: bool, bare: str = "=") -> _Spelling:
    return _Spelling(words, _CONDITION, lambda given: Reroll(given, until_clear), bare)


def _clamp(words: str, is_minimum: bool) -> _Spelling:
    return _Spelling(words, "-?[0-9]+", lambda given: Clamp(given[0].value, is_minimum))


def _explode(words: str, kind: Explosion, bare: str = "=", argument: str = _CONDITION) -> _Spelling:
    return _Spelling(words, f"(?![lh])(?:{argument})?", lambda given: Explode(kind, given), bare)


def _count(words: str, mark: Mark, bare: str = "=") -> _Spelling:
    return _Spelling(words, _CONDITION, lambda given: Count(mark, given[0]), bare)


_SPELLINGS = (
    _keep("kh k", Pick.KEEP_HIGHEST),
    _keep("kl", Pick.KEEP_LOWEST),
    _keep("km", Pick.KEEP_MIDDLE),
    _keep("dl pl", Pick.DROP_LOWEST),
    _keep("d", Pick.DROP_LOWEST, "[0-9]+"),
    _keep("dh ph", Pick.DROP_HIGHEST),
    _reroll("r ro", until_clear=False),
    _reroll("rr", until_clear=True),
    _reroll("ir", until_clear=True, bare="<="),
    _clamp("min mi", is_minimum=True),
    _clamp("max ma", is_minimum=False),
    _explode("! e", Explosion.ADD),
    _explode("x", Explosion.ADD, argument=rf"\s+[0-9]+|{_CONDITION}"),
    _explode("ie", Explosion.ADD, bare=">="),
    _explode("!o xo", Explosion.ONCE),
    _explode("!!", Explosion.COMPOUND),
    _explode("!p", Explosion.PENETRATE),
    _count("cs", Mark.SUCCESS),
    _count("t", Mark.SUCCESS, bare=">="),
    _count("f", Mark.FAILURE, bare="<="),
    _count("ds", Mark.DOUBLE, bare=">="),
)
_BY_WORD = {word: spelling for spelling in _SPELLINGS for word in spelling.words.split()}
_WORDS = sorted(_BY_WORD, key=len, reverse=True)

ONE_MODIFIER = "|".join(f"{word}{_BY_WORD[word].argument}" for word in _WORDS)
MODIFIER_WORD = re.compile(f"(?>(?:{ONE_MODIFIER})+)")
UNFINISHED_MODIFIER = re.compile(f"(?:{'|'.join(_WORDS)})(?![a-z0-9])")
_EACH = re.compile("|".join(f"({word}){_BY_WORD[word].argument}" for word in _WORDS))


def read_modifiers(
    source: TypedText, tokens: list[Token], count: Expression, faces: Expression | tuple[int, ...]
) -> tuple[tuple[Modifier, ...], int | None]:
    """A term's modifiers, and the factor if the last one was really a multiplication."""
    modifiers: list[Modifier] = []
    found = [(start_of(token), match) for token in tokens for match in _EACH.finditer(token)]
    for offset, match in found:
        word = match[match.lastindex or 0]
        argument = _ARGUMENT.search(match[0])
        start, stop = offset + match.start(), offset + match.end()
        spelling, written = _BY_WORD[word], argument[1] if argument else None
        given: tuple[Condition, ...] = ()
        if argument:
            relation = RELATION_SPELLINGS.get(argument[1], argument[1]) or spelling.bare
            given = (Condition(relation, int(argument[2])),)
            if abs(given[0].value) > MAX_VALUE:
                raise Mistake(DiceMistake.TOO_LARGE, start, limit=MAX_VALUE)
        modifier = spelling.build(given)

        if word == "x" and written == "":
            factor = given[0].value
            if not _is_face(factor, faces) and match is found[-1][1]:
                source.note(Remark.MULTIPLIED, match[0], f"*{factor}")
                return tuple(modifiers), factor
            offers = [source.edited(start, stop, f"{sign}{factor}") for sign in "*!"]
            raise Mistake(NotationMistake.TIMES_OR_EXPLODE, start, offers, written=match[0])
        if word == "!" and source.folded[start + 1 : start + 2] == "=":
            offers = [source.edited(start, start + 2, other) for other in (" != ", "!")]
            raise Mistake(NotationMistake.UNEQUAL_OR_EXPLODE, start, offers)
        if word == "d":
            _check_drop(source, start, stop, given[0].value, count, modifiers)
        if word == "r":
            source.note(Remark.REROLLED_ONCE, match[0], f"r{match[0]}")
        if word == "e":
            source.note(Remark.EXPLODED_FREELY, match[0], f"!o{match[0][1:]}")
        if written in ("<", ">"):
            source.note(Remark.STRICT_CONDITION, match[0], match[0].replace(written, f"{written}="))
        modifiers.append(modifier)
    return tuple(modifiers), None


def _is_face(value: int, faces: Expression | tuple[int, ...]) -> bool:
    if isinstance(faces, tuple):
        return value in faces
    return 1 <= value <= faces.value if isinstance(faces, Number) else True


def _check_drop(
    source: TypedText,
    start: int,
    stop: int,
    dropped: int,
    count: Expression,
    before: list[Modifier],
) -> None:
    """`d4` may be a die whose sign was forgotten, or the end of one, as in `1d6!>1d4`."""
    spaced = source.folded[start - 1].isspace()
    after_condition = bool(before) and not isinstance(before[-1], Keep)
    if not spaced and not after_condition:
        return
    keeps = tuple(modifier for modifier in before if isinstance(modifier, Keep))
    first, last = window(keeps, count.value) if isinstance(count, Number) else (0, 0)
    begin = len(source.folded[:start].rstrip())
    if dropped >= last - first:
        offers = [source.edited(begin, start, "+")]
        raise Mistake(NotationMistake.DROP_OR_ADD, start, offers, written=source.folded[start:stop])
    if spaced:
        source.note(Remark.DROPPED, source.folded[start:stop], f"+1d{dropped}")
