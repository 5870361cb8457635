"""What each game derives from the values that a character was given."""

from __future__ import annotations

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple, assert_never

from core.mistakes import Mistake
from core.tabletop import character_cthulhu as cthulhu
from core.tabletop.character import (
    ARMOUR_CLASS,
    DEATH_FAILURES,
    DEATH_SUCCESSES,
    HIT_POINTS,
    INITIATIVE,
    MAX_HIT_POINTS,
    TEMPORARY_HIT_POINTS,
    Character,
    CharacterMistake,
    Check,
    Ruleset,
    Value,
)

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
SAVES = {f"{ability}_save": ability for ability in ABILITIES}
SKILLS = {
    "acrobatics": "dex",
    "animal_handling": "wis",
    "arcana": "int",
    "athletics": "str",
    "deception": "cha",
    "history": "int",
    "insight": "wis",
    "intimidation": "cha",
    "investigation": "int",
    "medicine": "wis",
    "nature": "int",
    "perception": "wis",
    "performance": "cha",
    "persuasion": "cha",
    "religion": "int",
    "sleight_of_hand": "dex",
    "stealth": "dex",
    "survival": "wis",
}
TRAINABLE = SAVES | SKILLS | {INITIATIVE: "dex"}
LEVEL = "level"
PROFICIENCY = "prof"
PASSIVE_PERCEPTION = "passive_perception"

SCORES = range(1, 31)
MODIFIERS = range(-10, 21)
LEVELS = range(1, 21)

_FIRST_PROFICIENCY = 2
_NOT_CHECKS = (
    HIT_POINTS,
    MAX_HIT_POINTS,
    ARMOUR_CLASS,
    LEVEL,
    PASSIVE_PERCEPTION,
    "speed",
    "spell_dc",
    TEMPORARY_HIT_POINTS,
    DEATH_SUCCESSES,
    DEATH_FAILURES,
)
_SCORE = re.compile("[0-9]+")


class Origin(Enum):
    GIVEN = auto()
    DERIVED = auto()
    BASE = auto()  # the rules' starting value, which is assumed since none was given


class Entry(NamedTuple):
    notation: str
    origin: Origin


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def score_of(character: Character, key: str) -> int | None:
    """None unless it is an ability, and was given without a sign."""
    value = character.values.get(key)
    is_ability = character.game is Ruleset.FIFTH_EDITION and key in ABILITIES
    return (
        int(value.notation) if value and is_ability and _SCORE.fullmatch(value.notation) else None
    )


def scores_with(character: Character, key: str) -> list[int]:
    """Those that have the modifier that an ability was given as."""
    if character.game is not Ruleset.FIFTH_EDITION or key not in ABILITIES:
        return []
    return [score for score in SCORES if modifier_of(score) == character.values[key].plain_number]


def check_of(game: Ruleset, key: str) -> Check:
    match game:
        case Ruleset.FIFTH_EDITION:
            if key in TRAINABLE:
                return Check.ALWAYS_D20
            return Check.NONE if key in _NOT_CHECKS else Check.D20
        case Ruleset.CTHULHU:
            is_a_quantity = key in _NOT_CHECKS or key in cthulhu.NOT_CHECKS
            return Check.NONE if is_a_quantity else Check.PERCENTILE
        case _:
            assert_never(game)


def entries_of(character: Character) -> dict[str, Entry]:
    """All that it can roll or add, by key. An ability is its modifier."""
    given = {key: Entry(value.notation, Origin.GIVEN) for key, value in character.values.items()}
    match character.game:
        case Ruleset.FIFTH_EDITION:
            for ability in ABILITIES:
                if (score := score_of(character, ability)) is not None:
                    given[ability] = Entry(f"{modifier_of(score):+}", Origin.GIVEN)
            derived, base = _derived_in_fifth_edition(character), {}
            if character.training:
                base[PROFICIENCY] = str(_FIRST_PROFICIENCY)
        case Ruleset.CTHULHU:
            derived, base = cthulhu.derived(character), cthulhu.base_skills(character)
        case _:
            assert_never(character.game)
    for key, other in ((MAX_HIT_POINTS, HIT_POINTS), (HIT_POINTS, MAX_HIT_POINTS)):
        if other in given and key not in derived:
            derived[key] = other
    return _as_entries(base, Origin.BASE) | _as_entries(derived, Origin.DERIVED) | given


def _as_entries(notations: Mapping[str, str], origin: Origin) -> dict[str, Entry]:
    return {key: Entry(notation, origin) for key, notation in notations.items()}


def _derived_in_fifth_edition(character: Character) -> dict[str, str]:
    derived = {}
    if LEVEL in character.values:
        derived[PROFICIENCY] = f"({LEVEL}+7)/4"
    for key, ability in TRAINABLE.items():
        if ability in character.values:
            derived[key] = "+".join([ability, *[PROFICIENCY] * character.training.get(key, 0)])
    if "perception" in derived or "perception" in character.values:
        derived[PASSIVE_PERCEPTION] = "10+perception"
    return derived


def source_of(game: Ruleset, key: str) -> str:
    """The value to give a character that lacks this one."""
    if game is not Ruleset.FIFTH_EDITION:
        return key
    return {**TRAINABLE, PASSIVE_PERCEPTION: SKILLS["perception"], PROFICIENCY: LEVEL}.get(key, key)


def must_be_a_number(game: Ruleset, key: str) -> bool:
    return game is Ruleset.FIFTH_EDITION and key in (*ABILITIES, LEVEL)


def sign_means_change(game: Ruleset, key: str) -> bool:
    """As in "hp -3". A signed ability is a modifier instead, and a damage bonus has its sign."""
    if game is Ruleset.CTHULHU:
        return key not in (cthulhu.DAMAGE_BONUS, cthulhu.BUILD)
    return key in (HIT_POINTS, MAX_HIT_POINTS, LEVEL)


def check_number(game: Ruleset, key: str, value: Value) -> None:
    """Raises `Mistake` for a score, a modifier or a level that nobody can have."""
    if not must_be_a_number(game, key):
        return
    kind, allowed = CharacterMistake.BAD_ABILITY, MODIFIERS
    if key == LEVEL:
        kind, allowed = CharacterMistake.BAD_LEVEL, LEVELS
    elif _SCORE.fullmatch(value.notation):
        allowed = SCORES
    if value.plain_number not in allowed:
        raise Mistake(kind, name=value.name, found=value.notation)
