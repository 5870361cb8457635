"""The mistakes that dice notation can hold, and the readings that are worth a remark."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto


class NotationMistake(Enum):
    UNEXPECTED = auto()
    UNFINISHED = auto()
    UNCLOSED = auto()
    UNKNOWN_WORD = auto()
    LONE_NUMBER = auto()
    FRACTION = auto()
    MISSING_FACES = auto()
    FACES_NOT_NUMBERS = auto()
    ONE_ARGUMENT = auto()
    SEVERAL_ARGUMENTS = auto()
    SPLIT_DICE = auto()
    REPEAT_LAST = auto()
    REPEAT_OR_TIMES = auto()
    NO_REPEATS = auto()
    MECHANICS_IN_LABEL = auto()
    MODIFIER_WITHOUT_DICE = auto()
    MODIFIER_WITHOUT_NUMBER = auto()
    DROP_OR_ADD = auto()
    TIMES_OR_EXPLODE = auto()
    UNEQUAL_OR_EXPLODE = auto()
    NO_PLAIN_D20 = auto()
    TWO_COMPARISONS = auto()
    TRIES_WITHOUT_COMPARISON = auto()
    IMPOSSIBLE_TRIES = auto()
    NOT_FOR_GAME = auto()
    GAME_NEEDS_NUMBER = auto()
    OUT_OF_RANGE = auto()
    MACRO_CYCLE = auto()
    MACRO_TOO_LONG = auto()
    MACRO_NOT_ONE_ROLL = auto()


class Remark(Enum):
    SUM_COMPARED = auto()
    EXTRA_DICE_RANKED = auto()
    STRICT_CONDITION = auto()
    REROLLED_ONCE = auto()
    EXPLODED_FREELY = auto()
    MULTIPLIED = auto()
    DROPPED = auto()
    GROUP_OF_ONE = auto()
    ADVANTAGE_CANCELLED = auto()
    DICE_IN_LABEL = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """What was done with `written`, and the spelling that would do the `other` thing."""

    remark: Remark
    written: str = ""
    other: str = ""
