"""The question beside a what-if or a match in play. Nothing in it is ever supposed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from core.league.targets import Target
from grammar.league.clauses import target_of
from grammar.league.fan_words import ASKING, of_kind
from grammar.league.lexer import Word
from grammar.league.red_cards import CARDS
from grammar.league.supposed_words import MARKS, SUBJECTS, is_of_sort, phrases_of

_ASKING = (*ASKING, "WHAT_THEN")
_OPENING = (*_ASKING, "TARGET", "REMARK")
_CLOCKS = ("MINUTE", "HALF_TIME")
# With only these, a question asks for nothing that the reply lacks.
_ANSWERED = {
    *(*_OPENING, *SUBJECTS, "AND", "TO", "VERSUS", "FROM", "BY", "AT", "MORE", "BOTH"),
    *("FULL_TIME", "FAN", "TOTAL", "POINTS", "GAMES", "FILLER", "BRACKET"),
}
_ANSWERED_IN_PLAY = _ANSWERED | {"OUTCOME", "REST", "NEXT", "BACK", "HEDGE", "PERIOD"}
_BEFORE_A_QUESTION = (*SUBJECTS, "AND", "WORDS", "BOTH", "VERSUS", "TO")
_BEFORE_AN_OPPONENT = ("OUTCOME", "STANDING", "SCORE", "TO", "VERSUS", "AT", "BY", "AND", "FROM")


class FollowUp(NamedTuple):
    words: list[Word]
    targets: list[Target]
    is_answered: bool

    @property
    def asks_who(self) -> bool:
        return bool(of_kind(self.words, "WHO"))

    def has(self, sort: str) -> bool:
        return any(is_of_sort(word, sort) for word in self.words)


def follow_ups(all_words: Sequence[Word], is_live: bool) -> Iterator[FollowUp]:
    phrases = list(phrases_of(word for word in all_words if word.kind != "FILLER"))
    for phrase, following in zip(phrases, [*phrases[1:], []], strict=False):
        start = _start_of_question(phrase, following[0].kind if following else "")
        if start is None:
            continue
        words = [word for word in phrase[start:] if word.kind not in _CLOCKS]
        if not of_kind(words, "SCORE", "DEDUCT", "NEGATIVE", *CARDS):
            yield _read(words, is_live)
        elif is_live and not of_kind(words, "TARGET"):  # can Reds hold on at 1-0 up, 80'
            yield FollowUp(of_kind(words, *_OPENING), [], is_answered=True)


def _start_of_question(phrase: Sequence[Word], next_mark: str) -> int | None:
    """It runs to the end of the phrase."""
    first = int(phrase[0].kind in MARKS)
    start = next((place for place, word in enumerate(phrase) if word.kind in _OPENING), None)
    if start is None:
        return None
    opening = phrase[start]
    if opening.kind == "TARGET" and _is_supposed(phrase, start):
        return None
    # "Will Reds…" has its name after it, and "Reds' chances" and 红队能… have theirs before.
    comes_first = opening.kind == "WHO" or (opening.kind == "ASK" and opening.text.isascii())
    if all(word.kind in _BEFORE_A_QUESTION for word in phrase[first:start]):
        start = first
    elif not comes_first and phrase[start - 1].kind in SUBJECTS:
        start -= not _is_opponent(phrase, start - 1)
    is_asked = next_mark in ("IF", "QUERY") or of_kind(phrase[start:], *_ASKING)
    is_stated = opening.kind == "TARGET" and start == first and of_kind(phrase, "TEAM")
    return None if is_stated and not is_asked and phrase[0].kind != "THEN" else start


def _is_supposed(phrase: Sequence[Word], target: int) -> bool:
    """As in "if Reds go down" and "… and Blues go down". In 红队赢冠军 it is what they win."""
    before = [word.kind for word in phrase[:target] if word.kind not in SUBJECTS]
    return before[-1:] in (["AND"], ["IF"]) or before == ["OUTCOME"]


def _is_opponent(phrase: Sequence[Word], place: int) -> bool:
    """As Blues are in 红队赢了蓝队能夺冠吗, and are not in 红队全胜蓝队能夺冠吗."""
    *earlier, before = phrase[:place]
    if before.kind in ("DEDUCT", *CARDS):
        return False
    if before.kind == "OUTCOME" and is_of_sort(before, "without_object"):
        return False
    if before.kind == "OUTCOME" and earlier and earlier[-1].kind in ("ALL", "ROW", "COUNT", "BOTH"):
        return False
    kinds = [word.kind for word in earlier if word.kind not in ("AND", "VERSUS")]
    return before.kind in _BEFORE_AN_OPPONENT and kinds[-2:] != ["TEAM", "TEAM"]


def _read(words: list[Word], is_live: bool) -> FollowUp:
    down = [word for word in of_kind(words, "STANDING") if is_of_sort(word, "down")]
    moves = [
        word
        for before, word in pairwise(words)
        if before.kind == "ODDS" and word.start <= before.end + 1 and is_of_sort(word, "movement")
    ]
    named = [word for word in of_kind(words, "TARGET") if word not in moves]
    targets = [*map(target_of, named), *(["relegation"] if down else [])]
    if not targets and not is_live and any(is_of_sort(word, "favourite") for word in words):
        targets = ["title"]
    answered = _ANSWERED_IN_PLAY if is_live and not targets else _ANSWERED
    is_answered = all(word.kind in answered or word in down for word in words)
    return FollowUp(words, targets if is_answered else [], is_answered)
