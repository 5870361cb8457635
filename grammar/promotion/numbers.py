"""The values of numbers as parents type them."""

from __future__ import annotations

from lark import Token

from grammar.promotion.words import compiled
from grammar.vocabulary import VOCABULARIES

_SHARE_DECIMALS = 12


def _places_in(key: str) -> dict[str, int]:
    """Each character's place in the list that holds it."""
    return {
        character: place
        for vocabulary in VOCABULARIES.values()
        for place, characters in enumerate(vocabulary.words(key))
        for character in characters
    }


_DIGITS = _places_in("promotion.numerals.digits")
_UNITS = {
    character: 10 ** (place + 1)
    for character, place in _places_in("promotion.numerals.powers_of_ten").items()
}


def whole(text: str) -> int:
    if text.isascii():
        return int(text)
    total = 0
    digit = 0
    # A last digit counts in the place below the unit before it: 一百五 is 150, but 一百零五 105.
    last_place = 1
    for character in text:
        if unit := _UNITS.get(character):
            total += (digit or 1) * unit
            digit = 0
            last_place = unit // 10
        else:
            digit = _DIGITS[character]
            if digit == 0:
                last_place = 1
    return total + digit * last_place


def amount(text: str) -> float:
    """4, 4.5, 4,5 or 四点五."""
    if found := compiled("(.+)<point_five>").fullmatch(text):
        return whole(found[1]) + 0.5
    return float(text.replace(",", ".")) if text.isascii() else whole(text)


def share(token: Token) -> float:
    """60%, 百分之六十, 六成五, 六四开, 一半 or 0.6."""
    match token.type:
        case "PERCENT":
            percent = amount(compiled(r"<percent_before>|\s*(?:%|<percent_after>)").sub("", token))
            return round(percent / 100, _SHARE_DECIMALS)
        case "TENTHS":
            tenths, rest = compiled(r"\s*<tenths>").split(token)
            more = 5 if compiled("<half_a_tenth>").fullmatch(rest) else whole(rest or "0")
            return round((amount(tenths) * 10 + more) / 100, _SHARE_DECIMALS)
        case "SPLIT":
            own, other = map(whole, token[:2])
            return own / (own + other)
        case "EVENS":
            return 0.5
        case _:
            return amount(token)
