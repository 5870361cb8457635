"""The rolls that mean something else when a character makes them."""

from __future__ import annotations

import re
from typing import assert_never

from core.dice.expression import Dice
from core.dice.questions import Question
from core.games import GAMES
from core.tabletop.character import SANITY, Character, Ruleset
from core.tabletop.character_rules import ABILITIES, SKILLS, TRAINABLE, entries_of
from grammar.characters.names import keys_by_name, names_by_key, value_key
from grammar.dice.game_names import names_of
from grammar.dice.names import end_of_name
from grammar.text import fold
from grammar.vocabulary import any_of

_NO_DICE = re.compile(r"\s*(?:[0-9]{1,9}\s*#)?\s*(?=$|#)")
_NUMBER_IS_GIVEN = re.compile(r"d[0-9%]|[-+] ?[0-9]|^ *[0-9]")
_SKILL_AFTER_ABILITY = re.compile(r"(\w{2,12}) ?\(([\w ]{2,20})\)")
_ONLY_A_NUMBER = re.compile(r" *[0-9]{1,3}(?![0-9d/])")
_SANITY_NAME = any_of([*names_of(GAMES["san"]), *names_by_key(Ruleset.CTHULHU)[SANITY]])
_SANITY_ROLL = re.compile(
    rf"{_SANITY_NAME}\s*(?:(?P<given>[0-9]{{1,3}})\s+)?(?=[0-9d][-+0-9d]{{0,30}}\s*/\s*[0-9d])"
)


def as_meant_by(character: Character | None, text: str) -> str:
    if not character:
        return text
    match character.game:
        case Ruleset.FIFTH_EDITION:
            return _in_fifth_edition(text)
        case Ruleset.CTHULHU:
            return _in_cthulhu(character, text)
        case _:
            assert_never(character.game)


def _in_fifth_edition(text: str) -> str:
    """The books write a skill as "Wisdom (Perception)"."""
    found = _SKILL_AFTER_ABILITY.match(fold(text))
    if not found:
        return text
    ability, skill = (value_key(Ruleset.FIFTH_EDITION, name) for name in found.groups())
    if SKILLS.get(skill) != ability:
        return text
    return text[found.start(2) : found.end(2)] + text[found.end() :]


def _in_cthulhu(character: Character, text: str) -> str:
    """A roll without dice is a d100, and "san 1/1d6" is against the character's own Sanity."""
    folded = fold(text)
    if bare := _NO_DICE.match(folded):
        return f"{text[: bare.end()]}1d100 {text[bare.end() :]}".strip()
    found = _SANITY_ROLL.match(folded)
    if found and (found["given"] or SANITY in entries_of(character)):
        return f"sc {found['given'] or SANITY} {text[found.end() :]}"
    stop = end_of_name(folded, 0, keys_by_name(character.game))
    if stop and _ONLY_A_NUMBER.match(folded, stop):
        is_known = value_key(character.game, text[:stop]) in entries_of(character)
        return text if is_known else f"coc {text}"
    return text


def leading_name(text: str, game: Ruleset) -> tuple[str | None, int]:
    """The key of the value whose name begins the text, and where that name ends."""
    folded, keys = fold(text), keys_by_name(game)
    stop = end_of_name(folded, 0, keys)
    return (keys[folded[:stop].lower()], stop) if stop else (None, 0)


def begins_with_a_skill(text: str) -> bool:
    """Of 5th edition."""
    return leading_name(text, Ruleset.FIFTH_EDITION)[0] in SKILLS


def check_without_bonus(text: str, question: Question) -> str | None:
    """The name in "stealth adv", which has only the d20 that is implied."""
    key, stop = leading_name(text, Ruleset.FIFTH_EDITION)
    if key not in (*ABILITIES, *TRAINABLE) or _NUMBER_IS_GIVEN.search(fold(text[stop:])):
        return None
    is_only_dice = question.has_d20 and isinstance(question.expressions[0], Dice)
    return text[:stop] if is_only_dice else None


def value_lacking(character: Character, text: str) -> str | None:
    """A name of its game that begins the roll, with no number there or on its sheet."""
    key, stop = leading_name(text, character.game)
    if not key or _NUMBER_IS_GIVEN.search(fold(text[stop:])):
        return None
    return None if key in entries_of(character) else text[:stop]
