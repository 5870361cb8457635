"""A roll that begins with a character's value: its check, its label, and what was assumed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lark import Token, Tree

from core.dice.expression import D20, dice_in, is_rolled
from core.dice.game import GameRoll, Written
from core.dice.questions import Total
from core.mistakes import Mistake
from core.tabletop.character import Check
from grammar.dice.checks import meaning_of_number
from grammar.dice.expressions import fixed_value
from grammar.dice.game_names import named_roll
from grammar.dice.mistakes import NotationMistake, Note, Remark
from grammar.dice.names import macro_name, mentions
from grammar.dice.resolver import Resolver
from grammar.dice.rolls import Meaning
from grammar.dice.typed_text import Branch, TypedText, end_of, first_token, kind_of, start_of
from grammar.vocabulary import pattern_for

_LOOKED_AROUND = 200
_AFTER_A_NUMBER = re.compile(r"[0-9] ?$")
_AFTER_ITS_ROLL = re.compile(r"(?:[-+]|[0-9]d|(?<![a-z])d)[0-9]+ ?$")
_AFTER_DAMAGE = re.compile(r"[0-9]d(?!20)[0-9][^;]*$")
_BONUS_THEN_DAMAGE = re.compile(r" ?[-+][0-9]+[, ][^;+]*?[0-9]d(?!20)[0-9]")
_SAVE = re.compile(pattern_for("characters.words.save"))


def is_only_a_word(resolver: Resolver, text: TypedText, name: Token) -> bool:
    """A character has many everyday words for names, as in "30 hp" and "8d6, dex save for half"."""
    check, start = resolver.check_of(name), start_of(name)
    if not check:
        return False
    before = text.plain[max(start - _LOOKED_AROUND, 0) : start]
    if _SAVE.search(name):  # beside damage, it is the target's
        after = text.plain[end_of(name) : end_of(name) + _LOOKED_AROUND]
        if _AFTER_DAMAGE.search(before) or _BONUS_THEN_DAMAGE.match(after):
            return True
    return bool((_AFTER_A_NUMBER if check is Check.NONE else _AFTER_ITS_ROLL).search(before[-12:]))


def as_check(resolver: Resolver, text: TypedText, parts: list[Branch], meaning: Meaning) -> Meaning:
    """Half a Cthulhu skill, as in "listen/2", is rolled against as the whole of it is."""
    form = meaning.questions[0].form
    is_percentile = resolver.check_of(first_token(parts[0])) is Check.PERCENTILE
    if not is_percentile or not isinstance(form, Total) or is_rolled(form.expression):
        return meaning
    number = fixed_value(form.expression)
    check = meaning_of_number(number, Check.PERCENTILE)
    if not isinstance(check.questions[0].form, GameRoll):
        name = text.typed[start_of(parts[0]) : text.end_of(parts[0])]
        raise Mistake(NotationMistake.NOT_A_CHECK, name=name, number=number)
    return check


def check_is_rollable(resolver: Resolver, text: TypedText, name: Token) -> None:
    """For a name that is all of a roll's dice."""
    meaning = resolver.meaning_of(name)
    if resolver.check_of(name) and meaning.bonus is not None and not meaning.implies_d20:
        written, number = text.typed[start_of(name) : end_of(name)], fixed_value(meaning.bonus)
        raise Mistake(NotationMistake.NOT_A_CHECK, name=written, number=number)


def _skill_as_label(resolver: Resolver, game: Token, arguments: list[Branch]) -> Token | None:
    """In "coc listen 60" and "yze 3 brawl" the number is given, so the value's name is a label.

    Where a game takes a bonus, a value adds to it, unless it is a percentage.
    """
    names = [first_token(argument) for argument in arguments if kind_of(argument) == "NAME"]
    check = resolver.check_of(names[0]) if len(names) == 1 else None
    if not check:
        return None
    others = [argument for argument in arguments[:2] if argument is not names[0]]
    if named_roll(game).game.parameter_written(Written.SIGNED):
        has_bonus = any(first_token(other).type in ("NUMBER", "SIGN") for other in others)
        return names[0] if has_bonus and check is Check.PERCENTILE else None
    is_before_slash = any(first_token(argument) == "/" for argument in arguments)
    has_number = any(kind_of(other) == "NUMBER" for other in others)
    follows_switch = kind_of(arguments[0]) == "SWITCH"  # whose number that is
    return names[0] if has_number and not (is_before_slash or follows_switch) else None


def without_skill_as_label(
    resolver: Resolver, game: Token, arguments: list[Branch]
) -> list[Branch]:
    name = _skill_as_label(resolver, game, arguments)
    if name:
        resolver.expanded.pop(macro_name(name), None)  # so that nothing is said of its base value
    return [kept for kept in arguments if kept is not name]


def with_name_of_check(
    resolver: Resolver, text: TypedText, parts: list[Branch], meaning: Meaning, label: str
) -> str:
    """The label, after the name of the value that is being rolled."""
    name = _subject(resolver, parts, meaning)
    if not name or meaning.questions[0].label:
        return label
    written = text.typed[start_of(name) : end_of(name)]
    return label if macro_name(written) in macro_name(label) else f"{written} {label}"


def _subject(resolver: Resolver, parts: list[Branch], meaning: Meaning) -> Token | None:
    first = next((part for part in parts if kind_of(part) != "UNTIL"), parts[0])
    name, question = first_token(first), meaning.questions[0]
    if name.type == "GAME" and isinstance(first, Tree) and not resolver.is_macro(name):
        if label := _skill_as_label(resolver, name, first.children[1:]):
            return label
        skills = (
            first_token(argument)
            for argument in first.children[1:]
            if kind_of(argument) != "option"
        )
        is_cthulhu = isinstance(question.form, GameRoll) and question.form.game.name == "coc"
        return next(filter(resolver.check_of, skills), None) if is_cthulhu else None
    if not resolver.check_of(name):
        return None
    if resolver.meaning_of(name).bonus is None or isinstance(question.form, GameRoll):
        return name
    dice = [found for expression in question.expressions for found in dice_in(expression)]
    return name if any(found.faces == D20.faces for found in dice) else None  # not in "dex+1d8"


def base_notes(resolver: Resolver, notation: str) -> Iterator[Note]:
    """A name in a label was looked at too, and plays no part."""
    bases = [
        name
        for name in resolver.expanded
        if name in resolver.macros and resolver.macros[name].is_base
    ]
    if not bases:
        return
    mechanics, _, label = notation.rpartition(" # ")
    used = [
        name
        for name in bases
        if not mechanics or mentions(mechanics, name) or not mentions(label, name)
    ]
    if used:
        yield Note(
            Remark.BASE_VALUE, ", ".join(f"{name} {resolver.number_of(name)}" for name in used)
        )
