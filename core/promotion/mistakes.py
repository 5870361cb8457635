"""Why a question that was understood still cannot be answered."""

from __future__ import annotations

from enum import Enum, auto

from core.mistakes import Mistake
from core.promotion.query import Query


class PlanMistake(Enum):
    NO_RULE = auto()
    NOT_ON_LADDER = auto()
    MORE_WINS_THAN_GAMES = auto()
    NOTHING_TO_WIN = auto()
    TOO_MANY_GAMES = auto()
    TWO_LENGTHS = auto()
    RECORD_TOO_LONG = auto()
    FIGURES_PER_GAME = auto()
    TRIES = auto()
    PLAYERS = auto()
    SPREAD = auto()
    NO_ROUNDS = auto()
    NO_PLAYERS = auto()
    CUT = auto()
    CUT_AND_RULE = auto()
    TIERS = auto()
    WINDOW_AND_RULE = auto()
    TOO_MANY_WINDOWS = auto()
    WINDOW_TOO_LONG = auto()
    WINDOW_TOO_COSTLY = auto()
    WITHIN_HOW_MANY = auto()
    DRAWS_IN_WINDOW = auto()
    WHICH_ORDER = auto()
    FIELD_NEEDS_PLAIN_RULE = auto()
    NO_GAMES_TO_SUPPOSE = auto()
    OUTCOME_GAMES = auto()
    NEEDS_ONE_RATE = auto()
    PUPILS = auto()
    PUPILS_IN_FIELD = auto()
    PUPILS_OR_CHILD = auto()
    DOWNWARDS = auto()
    TOO_MANY_ROUNDS_TO_LIST = auto()
    TOO_MUCH_AT_ONCE = auto()


class ImpossibleQuery(Mistake):
    """`likely` holds the questions that may have been meant."""

    def __init__(self, kind: Enum, *likely: Query, **values: object) -> None:
        super().__init__(kind, None, (), **values)
        self.likely = likely
