"""Some words of a what-if that may be one clause, and what they are found to say."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.league.data import Side
from core.league.finding import MatchForm
from core.league.statements import Statement, TypedName
from core.mistakes import Mistake
from grammar.league.cover import parsed, parser_of
from grammar.league.fan_words import of_kind
from grammar.league.lexer import Word
from grammar.league.supposed_words import SUBJECTS

NOBODY = TypedName("", 0)  # in a clause's statement, until its subjects are found
DAYS = ("PERIOD", "WEEKDAY")

_FORMS = {"win": MatchForm.WIN, "draw": MatchForm.DRAW, "loss": MatchForm.LOSS}
_SEEN_AS = {
    **dict.fromkeys((*SUBJECTS, "VENUE"), "TEAM"),
    "STANDING": "OUTCOME",
    "BOTH": "ALL",
    "COMMA": "AND",
}


class Saying(NamedTuple):
    message: str
    words: list[Word]
    mark: str  # the kind of the word before them

    @property
    def text(self) -> str:
        return self.message[self.words[0].start : self.words[-1].end]

    def without(self, *kinds: str) -> list[Word]:
        return [word for word in self.words if word.kind not in kinds]

    @property
    def grounds(self) -> set[Side]:
        return {Side(word.meaning) for word in of_kind(self.words, "GROUND")}


class Clause(NamedTuple):
    saying: Saying
    subjects: list[Word]  # none if they are those of the clause before
    statement: Statement | Mistake
    is_game: bool = False
    takes_more_opponents: bool = False
    is_bare: bool = False  # as "Reds win" is, which may only tell more of a game before it


def rule_for(start: str, words: Iterable[Word]) -> str | None:
    return _rule(start, tuple(_SEEN_AS.get(word.kind, word.kind) for word in words))


@lru_cache(maxsize=4096)
def _rule(start: str, kinds: tuple[str, ...]) -> str | None:
    tree = parsed(parser_of("what_ifs.lark", start), start, kinds)
    return str(tree.data) if tree else None


def form_of(outcome: Word) -> MatchForm:
    return _FORMS[outcome.meaning.split()[-1]]


def is_denial(outcome: Word) -> bool:
    return " " in outcome.meaning


def with_misspelt_name(words: Sequence[Word]) -> list[Word]:
    """An unknown word at the head is taken for a team, so that others are offered."""
    if len(words) > 2 and words[0].kind == "WORDS" and words[1].kind not in SUBJECTS:
        return [words[0]._replace(kind="TEAM"), *words[1:]]
    return list(words)
