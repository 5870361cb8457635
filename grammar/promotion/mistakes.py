"""What is wrong with the words of a question, and where."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from core.mistakes import Mistake

LEFT_OUT = ""  # as a replacement


class PhrasingMistake(Enum):
    UNEXPECTED = auto()
    BARE_NUMBER = auto()
    WINS_ALONE = auto()
    POINTS = auto()
    HOW_MANY_TRIES = auto()
    CORRECTION = auto()
    RULE_OR_RECORD = auto()
    RECORD_OR_OUTCOME = auto()
    GAME_LEFT_OUT = auto()
    WHOSE_RESULT = auto()
    THREE_NUMBERS = auto()
    SAID_TWICE = auto()
    NOT_A_CHANCE = auto()
    NOT_HALF_POINTS = auto()
    EVEN_BEST_OF = auto()
    IMPOSSIBLE_FORM = auto()
    RATING = auto()
    NO_SUCH_RANK = auto()
    LADDER_RUNG = auto()
    LADDER_OVERLAP = auto()


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Some of a message, as it was typed."""

    message: str
    start: int
    stop: int

    @property
    def text(self) -> str:
        return self.message[self.start : self.stop]

    def through(self, last: Excerpt) -> Excerpt:
        return Excerpt(self.message, self.start, last.stop)

    def replaced_by(self, replacement: str) -> str:
        """The whole message."""
        before = self.message[: self.start]
        after = self.message[self.stop :]
        return " ".join(f"{before} {replacement} {after}".split())

    def mistake(self, kind: PhrasingMistake, *replacements: str, **values: object) -> Mistake:
        """Replacements are in standard notation. They are read and spelled anew to be shown."""
        offers = [self.replaced_by(replacement) for replacement in replacements]
        return Mistake(kind, self.start, offers, found=self.text, **values)


def said_twice(first: Excerpt, second: Excerpt) -> Mistake:
    offers = [second.replaced_by(LEFT_OUT), first.replaced_by(LEFT_OUT)]
    return Mistake(
        PhrasingMistake.SAID_TWICE, second.start, offers, found=second.text, first=first.text
    )
