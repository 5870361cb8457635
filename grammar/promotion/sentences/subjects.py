"""Whose results a message tells, where a name is not one that the chat knows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.mistakes import Mistake
from grammar.promotion.mistakes import Excerpt, PhrasingMistake
from grammar.promotion.names import Mention, without_link
from grammar.promotion.sentences.frames import Frame
from grammar.promotion.sentences.gathering import gather
from grammar.promotion.sentences.tokens import Token, pattern, tokens_in
from grammar.vocabulary.patterns import normalised

_KNOWN = "\ue000"  # stands for each character of the child's own name
_NOT_A_REPORT = ("other", "earlier", "if", "not", "habit", "recent", "goal", "need")


class _Claim(NamedTuple):
    name: Excerpt  # an unknown word that stands where the one who won or lost would
    frame: Frame


class Stranger(NamedTuple):
    word: str
    readings: list[str]  # the message without that result, and with it as the child's own


def stranger_in(text: str, known: Sequence[Mention]) -> Stranger | None:
    """In a message about one child, as Zoe is in "Emma won and Zoe lost"."""
    for mention in known:
        filler = " " if mention.is_opponent else _KNOWN
        text = (
            text[: mention.start] + filler * (mention.stop - mention.start) + text[mention.stop :]
        )
    tokens = list(tokens_in(text))
    try:
        frames = gather(tokens).frames
    except Mistake:  # which is asked back when the message is read
        return None
    claims = list(_claims(tokens, frames))
    if not claims:
        return None
    without_results = without_names = text
    for name, frame in reversed(claims):
        start = min(name.start, frame.excerpt.start)
        without_results = f"{without_results[:start]} {without_results[frame.excerpt.stop :]}"
        without_names = f"{without_names[: name.start]} {without_names[name.stop :]}"
    has_own = sum(frame.has_result for frame in frames) > len(claims)
    readings = [without_results, without_names] if has_own else [without_names]
    unnamed = (" ".join(reading.replace(_KNOWN, " ").split()) for reading in readings)
    return Stranger(claims[0].name.text, list(map(without_link, unnamed)))


def check_it_is_about_one_child(tokens: Sequence[Token], frames: Sequence[Frame]) -> None:
    """With no name known, two that look like names are two children."""
    names = [claim.name for claim in _claims(tokens, frames) if _looks_like_a_name(claim)]
    if other := next((name for name in names if name.text != names[0].text), None):
        raise other.mistake(PhrasingMistake.WHOSE_RESULT)


def _looks_like_a_name(claim: _Claim) -> bool:
    name = claim.name
    if name.text.isascii():
        return name.text.istitle()
    return name.stop == claim.frame.excerpt.start and bool(pattern("short").fullmatch(name.text))


def _claims(tokens: Sequence[Token], frames: Sequence[Frame]) -> Iterator[_Claim]:
    words = _passed_over(tokens) if tokens else ""
    start = 0
    for frame in (frame for frame in frames if frame.has_result):
        start = max(start, words.rfind(",", start, frame.excerpt.start) + 1)
        stop = frame.excerpt.stop
        is_a_report = frame.has("past") or frame.is_a_score or frame.run
        found = pattern("subject").search(words, start, stop)
        is_with_known = pattern("with_known").search(words, start, stop)
        if found and is_a_report and not is_with_known and not frame.has(*_NOT_A_REPORT):
            yield _Claim(Excerpt(frame.excerpt.message, *found.span()), frame)
        start = stop


def _passed_over(tokens: Sequence[Token]) -> str:
    """The message with all that cannot be a name blanked out, and a comma where a clause ends."""
    text = normalised(tokens[0].excerpt.message)
    letters = list(text)
    for token in tokens:
        start, stop = token.excerpt.start, token.excerpt.stop
        if token.kind == "BREAK" or pattern("but").fullmatch(text, start, stop):
            letters[start:stop] = "," * (stop - start)
        elif token.kind != "NUMBER":  # which may be part of a name, as in 小七
            letters[start:stop] = " " * (stop - start)
    return pattern("no_name").sub(lambda found: " " * len(found[0]), "".join(letters))
