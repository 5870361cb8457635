"""The mistakes that a question about dice can hold, and the readings that are worth a remark."""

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
    NOT_FIXED = auto()
    NOT_A_CHANCE = auto()
    ONE_ARGUMENT = auto()
    SEVERAL_ARGUMENTS = auto()
    SPLIT_DICE = auto()
    REPEAT_LAST = auto()
    REPEAT_OR_TIMES = auto()
    NO_REPEATS = auto()
    GROUP_TOO_LARGE = auto()
    MODIFIER_WITHOUT_DICE = auto()
    MODIFIER_WITHOUT_NUMBER = auto()
    DROP_OR_ADD = auto()
    TIMES_OR_EXPLODE = auto()
    UNEQUAL_OR_EXPLODE = auto()
    NO_PLAIN_D20 = auto()
    ONLY_FOR_D20 = auto()
    TWO_COMPARISONS = auto()
    TOTAL_OR_EACH = auto()
    TRIES_WITHOUT_COMPARISON = auto()
    IMPOSSIBLE_TRIES = auto()
    UNTIL_WITH_TRIES = auto()
    UNTIL_WITHOUT_CONDITION = auto()
    UNTIL_WITHOUT_SUM = auto()
    NOT_FOR_GAME = auto()
    NOT_A_PLAIN_SUM = auto()
    GAME_NEEDS_NUMBER = auto()
    OUT_OF_RANGE = auto()
    TWO_SWEEPS = auto()
    SWEEP_UNUSED = auto()
    NOT_A_COUNT = auto()
    SWEEP_IN_MACRO = auto()
    NAME_HAS_TWO_USES = auto()
    WRONG_ARGUMENTS = auto()
    DICE_USED_TWICE = auto()
    PARAMETER_UNUSED = auto()
    PARAMETERS_IN_WORDS = auto()
    MACRO_CYCLE = auto()
    MACRO_TOO_LONG = auto()
    MACRO_NOT_ONE_ROLL = auto()
    NOT_A_CHECK = auto()


class WordsMistake(Enum):
    """Each names the words in question as `found`."""

    UNCLEAR = auto()
    SEVERAL_READINGS = auto()
    SUM_OR_SEPARATE = auto()
    NO_DICE = auto()
    NO_CONDITION = auto()
    SUM_OR_ONE_ROLL = auto()
    DICE_HELD = auto()
    CARDS_UNSAID = auto()
    SAVE_UNSAID = auto()


# Each names as `found` a word that someone else may have as a macro.
UNKNOWN_NAMES = (NotationMistake.UNKNOWN_WORD, WordsMistake.NO_DICE)


class Remark(Enum):
    # Each of these three is about another tool's reading of the same text.
    IN_DICE_MAIDEN = auto()
    IN_ROLL20 = auto()
    IN_FOUNDRY = auto()
    # These five were once read in the other way.
    SIGN_AS_ADVANTAGE = auto()
    SIGN_AS_DISADVANTAGE = auto()
    MATCHING_KEPT = auto()
    GROUP_OF_ONE = auto()
    CRITICALS_MARKED = auto()

    EXTRA_DICE_RANKED = auto()
    MULTIPLIED = auto()
    DROPPED = auto()
    SIXTY_SIX_FACES = auto()
    ADVANTAGE_CANCELLED = auto()
    DICE_IN_LABEL = auto()
    REROLLED_ONCE = auto()
    NOT_A_TARGET = auto()
    SIX_SIDED = auto()
    ROLLED_OVER = auto()
    ROLLED_APART = auto()
    BASE_VALUE = auto()
    RANGE = auto()
    SUBTRACTED = auto()
    NO_BONUS = auto()


@dataclass(frozen=True, slots=True)
class Note:
    """What was done with `written`. `other` is the whole message in another reading."""

    remark: Remark
    written: str = ""
    other: str = ""
