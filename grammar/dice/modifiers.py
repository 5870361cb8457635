"""What each modifier's word means. The words themselves are terminals of the grammar."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from core.dice.expression import Dice, Expression, Group, Number
from core.dice.faces import Condition
from core.dice.modifiers import (
    Clamp,
    Count,
    CriticalRange,
    Explode,
    Explosion,
    Keep,
    KeepMatching,
    Mark,
    Modifier,
    Pick,
    Reroll,
    Sort,
    window,
)
from core.mistakes import Mistake
from grammar.dice.mistakes import NotationMistake, Note, Remark
from grammar.dice.typed_text import TypedText

RELATION_SPELLINGS = {
    "≥": ">=",
    "=>": ">=",
    "≤": "<=",
    "=<": "<=",
    "==": "=",
    "≠": "!=",
    "<>": "!=",
}
_PICKS = {
    **dict.fromkeys(("k", "kh"), Pick.KEEP_HIGHEST),
    **dict.fromkeys(("d", "dl", "pl", "-l"), Pick.DROP_LOWEST),
    **dict.fromkeys(("dh", "ph", "-h"), Pick.DROP_HIGHEST),
    "kl": Pick.KEEP_LOWEST,
    "km": Pick.KEEP_MIDDLE,
}
_EXPLOSIONS = {
    **dict.fromkeys(("!", "e", "x", "ie"), Explosion.ADD),
    **dict.fromkeys(("!o", "xo"), Explosion.ONCE),
    "!!": Explosion.COMPOUND,
    "!p": Explosion.PENETRATE,
}
_MARKS = {
    **dict.fromkeys(("", "cs", "cf", "t", "tl"), Mark.SUCCESS),
    **dict.fromkeys(("f", "df"), Mark.FAILURE),
    "ds": Mark.DOUBLE,
}
_REROLLS = {"r": False, "ro": False, "rg": False, "rr": True, "ir": True, "irg": True}
# What a number without a relation means, where that is not "=".
_BARE_RELATIONS = {
    **dict.fromkeys(("ir", "tl", "f"), "<="),
    **dict.fromkeys(("rg", "irg", "ie", "t", "ds"), ">="),
}


class WrittenModifier(NamedTuple):
    word: str  # empty for the count in 7d10>=6f1
    relation: str
    number: int | None
    start: int
    stop: int

    @property
    def condition(self) -> Condition:
        relation = RELATION_SPELLINGS.get(self.relation, self.relation)
        return Condition(relation or _BARE_RELATIONS.get(self.word, "="), self.number or 0)


def modified(
    term: Dice | Group,
    written: list[WrittenModifier],
    text: TypedText,
    note: Callable[[Note], None],
) -> tuple[tuple[Modifier, ...], int | None]:
    """A term's modifiers, and the factor if the last one was really a multiplication."""
    modifiers: list[Modifier] = []
    for index, modifier in enumerate(written):
        word, relation, number, start, stop = modifier
        later_words = [later.word for later in written[index + 1 :]]
        if word == "x" and number is not None and not relation and "cs" not in later_words:
            if later_words or _is_face(number, term):
                raise _times_or_explode(term, modifier, text)
            note(Note(Remark.MULTIPLIED, text.typed[start:stop]))
            return tuple(modifiers), number
        if word == "!" and relation == "=":
            offers = [text.edited(start, start + 2, other) for other in (" != ", "!")]
            raise Mistake(NotationMistake.UNEQUAL_OR_EXPLODE, start, offers)
        if word == "d":
            _check_drop(term, modifier, modifiers, text, note)
        if word in ("crit", "fumble") and not (isinstance(term, Dice) and term.faces == Number(20)):
            raise Mistake(NotationMistake.ONLY_FOR_D20, start, written=text.typed[start:stop])
        modifiers += _meaning(modifier, written, text)
    return tuple(modifiers), None


def _meaning(
    modifier: WrittenModifier, all_written: list[WrittenModifier], text: TypedText
) -> list[Modifier]:
    word, relation, number, start, stop = modifier
    if word == "k" and relation:
        return [KeepMatching(modifier.condition)]
    if word in _PICKS:
        if number is not None and number < 0:
            raise Mistake(NotationMistake.UNEXPECTED, start, found=text.typed[start:stop])
        return [Keep(_PICKS[word], 1 if number is None else number)]
    if word in _EXPLOSIONS:
        return [Explode(_EXPLOSIONS[word], () if number is None else (modifier.condition,))]
    if word in _REROLLS:
        return [Reroll((modifier.condition,), until_clear=_REROLLS[word])]
    if word in ("sa", "sd"):
        return [Sort(descending=word == "sd")]
    if word in ("crit", "fumble"):
        return [CriticalRange(word == "fumble", modifier.condition)]
    if word not in _MARKS:
        return [Clamp(number or 0, is_minimum=word.startswith("mi"))]
    successes = [other for other in all_written if _MARKS.get(other.word) is Mark.SUCCESS]
    if word == "cf" and any(other.word != "cf" for other in successes):
        offers = [text.edited(start, stop, str(Count(Mark.FAILURE, modifier.condition)))]
        raise Mistake(NotationMistake.UNEXPECTED, start, offers, found=text.typed[start:stop])
    if number is not None:
        return [Count(_MARKS[word], modifier.condition)]
    if not successes:
        raise Mistake(NotationMistake.MODIFIER_WITHOUT_NUMBER, start, written=word)
    return [Count(Mark.DOUBLE, success.condition) for success in successes]


def _is_face(value: int, term: Dice | Group) -> bool:
    if isinstance(term, Group):
        return False
    faces: Expression | tuple[int, ...] = term.faces
    if isinstance(faces, tuple):
        return value in faces
    return 1 <= value <= faces.value if isinstance(faces, Number) else True


def _times_or_explode(term: Dice | Group, modifier: WrittenModifier, text: TypedText) -> Mistake:
    _, _, number, start, stop = modifier
    begin = len(text.plain[:start].rstrip())
    offers = [text.edited(begin, stop, f"{sign}{number}") for sign in "*!"]
    if begin < start and not term.position:  # standing apart, it may also count rolls
        offers.insert(0, f"{number}#{text.edited(begin, stop, '')}")
    return Mistake(NotationMistake.TIMES_OR_EXPLODE, start, offers, written=text.typed[start:stop])


def _check_drop(
    term: Dice | Group,
    modifier: WrittenModifier,
    before: list[Modifier],
    text: TypedText,
    note: Callable[[Note], None],
) -> None:
    """`d4` may be a die whose sign was forgotten, or the end of one, as in `1d6!>1d4`."""
    start, stop = modifier.start, modifier.stop
    spaced = text.plain[start - 1].isspace()
    after_condition = bool(before) and not isinstance(before[-1], Keep)
    if not spaced and not after_condition:
        return
    size = Number(len(term.members)) if isinstance(term, Group) else term.count
    keeps = tuple(earlier for earlier in before if isinstance(earlier, Keep))
    first, last = window(keeps, size.value) if isinstance(size, Number) else (0, 0)
    as_added_die = text.edited(len(text.plain[:start].rstrip()), start, "+")
    if (modifier.number or 0) >= last - first:
        written = text.typed[start:stop]
        raise Mistake(NotationMistake.DROP_OR_ADD, start, [as_added_die], written=written)
    if spaced:
        note(Note(Remark.DROPPED, text.typed[start:stop], as_added_die))
