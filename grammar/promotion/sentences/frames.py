"""A frame says one thing about some games.

Its marks are the meanings of the words around it, which are the keys of [before], [after] and [aside]
in promotion_words.toml, and those of its verb. A few more are given as it is gathered:

- asked: a question mark or 吗 follows it
- rate: its verb belongs to a win rate, as in "wins 60%"
- points: its count is of points, not of wins
- chance: its chance is asked for, so it cannot be the record
- bare, verbless: its number has no unit, or no verb
"""

from __future__ import annotations

from dataclasses import dataclass, field

from core.promotion.event import RoundResult
from grammar.promotion.mistakes import Excerpt
from grammar.promotion.sentences.tokens import Token

WIN, LOSS, DRAW, BYE = RoundResult.WIN, RoundResult.LOSS, RoundResult.DRAW, RoundResult.BYE


@dataclass(slots=True, eq=False)
class Frame:
    """Such as "won 3 of the first 4", 还剩三盘 and "3-1"."""

    excerpt: Excerpt
    marks: set[str]
    scope: str = ""  # which games it is about: "count", "first", "next", "last" or "nth"
    size: int | None = None  # how many those are
    places: list[int] = field(default_factory=list)  # their numbers, for "nth"
    verb: RoundResult | None = None  # the latest, which may still lack its count
    counts: dict[RoundResult, float] = field(default_factory=dict)
    run: tuple[RoundResult, ...] = ()

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    @property
    def has_result(self) -> bool:
        return bool(self.verb or self.run)

    @property
    def is_a_score(self) -> bool:
        return len(self.counts) > 1

    @property
    def awaits_count(self) -> bool:
        return self.verb is not None and self.verb not in self.counts and not self.has("never")


@dataclass(frozen=True, slots=True)
class Marked:
    """A token that is no part of a frame, such as a rank or a rate, with its clause's marks."""

    token: Token
    marks: set[str]  # shared by the clause, so it has those that come later too
    frame: Frame | None  # that was open when it came

    @property
    def is_beside_a_result(self) -> bool:
        return self.frame is not None and self.frame.has_result
