"""Other bots' notation, rewritten as ours where the same text would mean something else here."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from lark import Token, Tree

from core.dice.expression import Dice, Number, is_one_d20
from core.dice.modifiers import Count
from core.mistakes import Mistake
from grammar.dice.mistakes import Remark, WordsMistake
from grammar.dice.notation import NotationReader
from grammar.dice.typed_text import Branch, Edit, TypedText, end_of, kind_of, start_of, trees_in

# Most rolls have none of this, and are not looked at further.
_MAY_DIFFER = re.compile(
    r"[0-9%f)}!] ?(?:[refx][0-9(<>=]|e(?![a-z])|c[sf])|[^\s]>|[^\s]<|[0-9]=|=\s*[0-9]+-|[-+]d20|\{"
)
_NEXT_DICE = re.compile(
    r'(?P<label>"[^"]*")|(?P<end>(?<![0-9])#|\s!\s)|\{|(?<![a-z0-9])[0-9]*d[0-9%f({]'
)
_SIGN_FIRST = re.compile(r"(?:^|;)\s*(?:[0-9]+\s*#\s*)?(?P<sign>[-+])d20(?![0-9a-z!])")
_TOUCHING_COMPARISON = re.compile(r"([<>])=?(?=[0-9])|=(?=[0-9])")
_STRICT = re.compile(r"[<>](?=[0-9]+(?![0-9d]))")
_BONUS_FOLLOWS = re.compile(r"\s*[-+]\s*[\w(]")
_RANGE = re.compile(r"\s*==?\s*([0-9]{1,9})-([0-9]{1,9})(?![0-9d*/+-])")
_MOST_DICE_RANKED = 100


class Dialect(StrEnum):
    DEFAULT = auto()
    DICEMAIDEN = auto()
    ROLL20 = auto()
    FOUNDRY = auto()


class Habit(NamedTuple):
    """Some text that is read in more than one way."""

    written: str
    edits: dict[Dialect | None, tuple[Edit, ...]]  # under None, what gives its earlier reading here
    remark: Remark | None = None  # if that earlier reading has been given up
    is_worth_a_hint: bool = True


def rewritten(text: TypedText, habits: list[Habit], dialect: Dialect) -> str:
    edits = (edit for habit in habits for edit in habit.edits.get(dialect, ()))
    return text.part(0, len(text.typed), edits)


def as_once_read(text: TypedText, habits: list[Habit], corrected: Habit) -> str:
    edits = (
        edit
        for habit in habits
        for edit in habit.edits.get(None if habit is corrected else Dialect.DEFAULT, ())
    )
    return text.part(0, len(text.typed), edits)


def habits_in(text: TypedText, reader: NotationReader) -> list[Habit]:
    if not _MAY_DIFFER.search(text.plain):
        return []
    habits = [
        _sign_as_advantage(found) for found in _SIGN_FIRST.finditer(text.plain.split(" #")[0])
    ]
    position = 0
    while (found := _NEXT_DICE.search(text.plain, position)) and not found["end"]:
        position = found.end()
        parse = None if found["label"] else reader.resolver.parse(text, found.start(), "fragment")
        if parse and parse.tree:
            position = parse.stop
            habits += _in_branch(text, parse.tree, reader)
            habits += _range_of_totals(text, position)
            habits += list(_strict_comparison(text, position, habits))
    return habits


def _everywhere(*edits: Edit) -> dict[Dialect | None, tuple[Edit, ...]]:
    return dict.fromkeys(Dialect, edits)


def _sign_as_advantage(found: re.Match[str]) -> Habit:
    keep, remark = ("kh1", Remark.SIGN_AS_ADVANTAGE)
    if found["sign"] == "-":
        keep, remark = "kl1", Remark.SIGN_AS_DISADVANTAGE
    edit = Edit(found.start("sign"), found.end(), f"2d20{keep}")
    return Habit(f"{found['sign']}d20", _everywhere(edit), remark)


def _range_of_totals(text: TypedText, position: int) -> Iterator[Habit]:
    """Nobody who writes `d20 = 19-20` means -1."""
    found = _RANGE.match(text.plain, position)
    if found and int(found[1]) < int(found[2]):
        edit = Edit(position, found.end(), f" between {found[1]} and {found[2]}")
        yield Habit(found[0], _everywhere(edit))


def _strict_comparison(text: TypedText, position: int, found: list[Habit]) -> Iterator[Habit]:
    """In Roll20 `d20>15` and `{d20+5}>15` include the 15. To others they are too plain for a hint."""
    edits = (edit for habit in found for edit in habit.edits.get(Dialect.ROLL20, ()))
    is_counted = any(edit.start == position for edit in edits)
    if _STRICT.match(text.plain, position) and not is_counted:
        inclusive = Edit(position + 1, position + 1, "=")
        yield Habit(text.typed[position], {Dialect.ROLL20: (inclusive,)}, is_worth_a_hint=False)


def _in_branch(text: TypedText, branch: Branch, reader: NotationReader) -> Iterator[Habit]:
    if isinstance(branch, Token):
        return
    if kind_of(branch) == "group" and (ranked := _group_of_one(text, branch)):
        yield ranked
    if kind_of(branch) == "dice":
        yield from _in_dice(text, branch, reader)
    elif kind_of(branch) == "modifier":
        yield from _in_modifier(text, branch)
    for child in branch.children:
        yield from _in_branch(text, child, reader)


def _in_modifier(text: TypedText, modifier: Tree[Token]) -> Iterator[Habit]:
    word, *arguments = modifier.children
    assert isinstance(word, Token)
    written = text.typed[start_of(word) : text.end_of(modifier)]
    is_bare = len(arguments) == 1
    is_above_one = is_bare and arguments[0] != "1"  # where "1 or less" is the same as "1"

    def respelled(spelling: str) -> tuple[Edit, ...]:
        return (Edit(start_of(word), end_of(word), spelling),)

    if word == "r":
        in_dice_maiden = respelled("ro<=") if is_above_one else ()
        yield Habit(written, {Dialect.DICEMAIDEN: in_dice_maiden, Dialect.ROLL20: respelled("rr")})
    elif word == "e" and len(arguments) < 2:
        yield Habit(written, {Dialect.DICEMAIDEN: respelled("!o>=" if is_bare else "!o")})
    elif word == "f" and is_above_one:
        yield Habit(written, {Dialect.ROLL20: respelled("f=")})
    elif word == "x" and is_bare and isinstance(arguments[0], Token):
        exploding = Edit(start_of(word), start_of(arguments[0]), "!")
        yield Habit(written, {Dialect.FOUNDRY: (exploding,)})
    elif word.type == "KEEP_MATCHING":
        yield Habit(written, {None: respelled("kh1 ")}, Remark.MATCHING_KEPT)
    for relation in modifier.children[:2]:
        if isinstance(relation, Token) and relation in ("<", ">"):
            yield Habit(written, {Dialect.ROLL20: (Edit(end_of(relation), end_of(relation), "="),)})


def _in_dice(text: TypedText, term: Tree[Token], reader: NotationReader) -> Iterator[Habit]:
    stop, modifiers = text.end_of(term), trees_in(term.children, "modifier")
    marks = [modifier for modifier in modifiers if modifier.children[0] in ("cs", "cf")]
    touching = _TOUCHING_COMPARISON.match(text.plain, stop)
    if not marks and not touching:
        return
    others = [child for child in term.children if not any(child is mark for mark in marks)]
    try:
        dice = reader.expression(text, Tree("dice", others))
    except Mistake:  # which is reported when the message is read
        return
    if not isinstance(dice, Dice):
        return
    if marks and is_one_d20(dice):
        yield from _marks_of_criticals(text, marks, stop)
    elif touching and not marks and _could_be_counted(dice, text.plain[touching.end() :]):
        counting = Edit(stop, touching.end(), f"cs{touching[1] or ''}=")
        written = text.typed[start_of(term) : touching.end()] + _digits(
            text.plain[touching.end() :]
        )
        yield Habit(written, {Dialect.ROLL20: (counting,)})


def _digits(text: str) -> str:
    return text[: len(text) - len(text.lstrip("0123456789"))][:12]


def _could_be_counted(dice: Dice, after: str) -> bool:
    target = _digits(after)
    if dice.count == Number(1) or is_one_d20(dice) or after[len(target) :].startswith(("d", "-")):
        return False
    is_counted = any(isinstance(modifier, Count) for modifier in dice.modifiers)
    return isinstance(dice.faces, Number) and int(target) <= dice.faces.value and not is_counted


def _marks_of_criticals(text: TypedText, marks: list[Tree[Token]], stop: int) -> Iterator[Habit]:
    words = [mark.children[0] for mark in marks]
    has_fumble = "cf" in words
    if not has_fumble and any(
        len(mark.children) > 2 and mark.children[1] not in (">", "=") for mark in marks
    ):
        return
    edits = tuple(
        Edit(start_of(word), start_of(word) + 2, "crit" if word == "cs" else "fumble")
        for word in words
    )
    written = text.typed[start_of(marks[0]) : text.end_of(marks[-1])]
    if len(set(words)) < 2 and not _BONUS_FOLLOWS.match(text.plain, stop):
        yield Habit(written, {Dialect.ROLL20: edits})
        return
    dialects = (Dialect.DEFAULT, Dialect.DICEMAIDEN, Dialect.ROLL20)
    yield Habit(written, dict.fromkeys(dialects, edits), Remark.CRITICALS_MARKED)


def _group_of_one(text: TypedText, group: Tree[Token]) -> Habit | None:
    """It ranks the dice inside it, and any number there is added afterwards."""
    brace, member, *modifiers = group.children
    ranks = any(
        kind_of(modifier.children[0]) in ("KEEP", "DROP", "DROP_ONE")
        for modifier in trees_in(modifiers, "modifier")
    )
    is_alone = all(kind_of(modifier) == "modifier" for modifier in modifiers)
    if not (ranks and is_alone and isinstance(member, Tree) and kind_of(member) in ("dice", "sum")):
        return None
    start, stop = start_of(brace), text.end_of(group)
    written, closing = text.typed[start:stop], text.plain.index("}", text.end_of(member))
    if kind_of(member) == "dice":
        edits = [Edit(start, start + 1, ""), Edit(text.end_of(member), closing + 1, "")]
        return Habit(written, _everywhere(*edits), Remark.GROUP_OF_ONE)
    dice, numbers = [], ""
    for sign, term in zip(["+", *member.children[1::2]], member.children[::2], strict=True):
        each_die = re.fullmatch(
            r"([0-9]{0,3})(d[0-9]+)", text.plain[start_of(term) : text.end_of(term)]
        )
        if kind_of(term) == "NUMBER":
            numbers += f"{sign}{term}"
        elif each_die and sign == "+":
            dice += [f"1{each_die[2]}"] * int(each_die[1] or 1)
        else:
            raise Mistake(WordsMistake.SEVERAL_READINGS, start, found=written)
    if not 1 < len(dice) <= _MOST_DICE_RANKED:
        raise Mistake(WordsMistake.SEVERAL_READINGS, start, found=written)
    opening, ending = ("(", f"{numbers})") if numbers else ("", "")
    edits = [Edit(start, closing, f"{opening}{{{','.join(dice)}"), Edit(stop, stop, ending)]
    return Habit(written, _everywhere(*edits), Remark.GROUP_OF_ONE)
