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
    DOWNWARDS = auto()
    TOO_MANY_ROUNDS_TO_LIST = auto()
    TOO_MUCH_AT_ONCE = auto()


class ImpossibleQuery(Mistake):
    """`likely` holds the questions that may have been meant."""

    def __init__(self, kind: PlanMistake, *likely: Query, **values: object) -> None:
        super().__init__(kind, None, (), **values)
        self.likely = likely
