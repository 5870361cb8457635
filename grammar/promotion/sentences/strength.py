"""How often a child wins. A habit is a rate, and a recent run is evidence."""

from __future__ import annotations

from lark import Token as NumberToken

from core.promotion.event import Form, PerGame, Steady
from core.promotion.query import Query
from grammar.promotion.mistakes import PhrasingMistake
from grammar.promotion.numbers import share
from grammar.promotion.sentences.frames import LOSS, WIN, Frame, Marked
from grammar.promotion.sentences.story import results_of
from grammar.promotion.sentences.tokens import Token, pattern, unclear
from grammar.vocabulary.numbers import whole
from grammar.vocabulary.patterns import normalised


def strength_of(others: list[Marked], habits: list[Frame]) -> Query:
    stated = [marked for marked in others if marked.token.kind == "RATE"]
    target = next((marked for marked in stated if "want" in marked.marks), None)
    stated = [marked for marked in stated if marked is not target]
    definite = [marked for marked in stated if marked.token.meaning != "hedged"]
    if stated and not definite and not habits:
        raise unclear(stated[0].token.excerpt)
    query = Query(target=_share(target.token) if target else None)
    rates = list(map(_rate, definite))
    if any(_is_for_one_game(marked) for marked in definite) or len(set(rates)) > 1:
        return Query(strength=PerGame(tuple(rates)), target=query.target)
    if rates:
        return Query(strength=Steady(rates[0]), target=query.target)
    if len(habits) > 1:
        raise unclear(habits[1].excerpt)
    if not habits:
        return query
    results = results_of(habits[0])
    if not results:
        raise unclear(habits[0].excerpt)
    wins = results.count(WIN)
    strength = Form(wins, len(results)) if habits[0].has("recent") else Steady(wins / len(results))
    return Query(strength=strength, target=query.target)


def strength_in_words(text: str) -> tuple[str, bool] | None:
    """Words such as "better than most", which give no figure, and whether they mean stronger."""
    for name in ("weaker", "stronger"):
        if found := pattern(name).search(normalised(text)):
            return text[found.start() : found.end()], name == "stronger"
    return None


def _is_for_one_game(marked: Marked) -> bool:
    frame = marked.frame
    if not frame or frame.has("past") or "each" in marked.marks:
        return False
    return frame.scope in ("next", "nth") and frame.size == 1


def _rate(marked: Marked) -> float:
    rate, frame = _share(marked.token), marked.frame
    is_of_another = "other" in marked.marks and not pattern("own_chance").match(marked.token.after)
    if is_of_another and rate != 0.5:  # whose it is cannot be told
        raise unclear(marked.token.excerpt)
    is_of_losing = frame and frame.verb is LOSS and frame.has("rate") and not frame.has("past")
    if is_of_losing or pattern("of_losing").match(marked.token.after):
        return round(1 - rate, 12)
    return rate


def _share(token: Token) -> float:
    match token.meaning:
        case "evens":
            return 0.5
        case "odds":
            value = token.number() / 100
        case "split":
            return share(NumberToken("SPLIT", token.slots["split"]))
        case "fraction":
            value = token.number() / (token.number("parts" if "parts" in token.slots else "m") or 1)
        case _:
            value = _written_share(token.slots.get("share", ""), token)
    if value > 1:
        raise token.excerpt.mistake(PhrasingMistake.NOT_A_CHANCE)
    return value


def _written_share(written: str, token: Token) -> float:
    if not written:
        raise unclear(token.excerpt)
    if written.isascii() and written[0].isalpha():
        return whole(pattern("spelled").findall(written)[0]) / 100
    if pattern("tenths").search(written):
        return share(NumberToken("TENTHS", written))
    if written.replace(".", "").isdecimal():
        return float(written)
    return share(NumberToken("PERCENT", written.replace("per cent", "percent")))
