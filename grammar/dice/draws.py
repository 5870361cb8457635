"""The dice for a request that names none: a number in a range, or a coin."""

from __future__ import annotations

import re
from typing import NamedTuple

from core.dice.expression import Dice, Number
from core.dice.questions import Question, Total
from grammar.dice.mistakes import Note, Remark
from grammar.draws import coins_flipped, number_range
from grammar.text import fold
from grammar.vocabulary import words_for

HEADS = 1
_MOST_COINS = 100
_RANGE_THEN_WORDS = re.compile(r"([01]-[0-9]{1,9}) [^\W0-9][^0-9]*")


class Draw(NamedTuple):
    text: str
    notes: tuple[Note, ...] = ()


def as_dice(text: str, coin: str = "") -> Draw:
    """Any other text stays as it is. `coin` labels coins, if they are to be told as such."""
    request, after = _split_label(text)
    if span := number_range(request):
        repeats = f"{span.wanted}#" if span.wanted != 1 else ""
        offset = f"{span.low - 1:+}" if span.low != 1 else ""
        dice = f"{repeats}1d{span.high - span.low + 1}{offset}"
        if not span.may_be_a_subtraction:
            return Draw(dice + after)
        if span.low <= 1 and " " not in request.strip():
            subtraction = f"{span.low} - {span.high}{after}"
            return Draw(dice + after, (Note(Remark.RANGE, request.strip(), subtraction),))
        return Draw(text, (Note(Remark.SUBTRACTED, request.strip(), dice + after),))
    coins = coins_flipped(text) if coin else None
    return Draw(f"{coins}d2 # {coin}" if coins and coins <= _MOST_COINS else text)


def _split_label(text: str) -> tuple[str, str]:
    """The label keeps its #. Words after "1-100" are one too, but are still judged as words."""
    if "#" in text:
        request, _, label = text.partition("#")
        return request, f" #{label}"
    found = _RANGE_THEN_WORDS.fullmatch(fold(text))
    if found and not number_range(text):
        return text[: found.end(1)], text[found.end(1) :]
    return text, ""


def is_coin_flip(question: Question) -> bool:
    if not question.label or question.repeats != 1 or question.until:
        return False
    match question.form:
        case Total(Dice(Number(count), Number(2), ())) if 0 < count <= _MOST_COINS:
            return fold(question.label) in words_for("draws.coins.label")
    return False
