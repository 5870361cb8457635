"""The values of numbers as parents type them."""

from __future__ import annotations

from lark import Token

from grammar.promotion.words import compiled
from grammar.vocabulary.numbers import whole

_SHARE_DECIMALS = 12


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
