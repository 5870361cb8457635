"""Tell notation that went wrong from notation that is followed by words."""

from __future__ import annotations

import re

from core.mistakes import Mistake
from grammar.dice.lexer import Parse
from grammar.dice.mistakes import NotationMistake, WordsMistake
from grammar.dice.typed_text import TypedText
from grammar.dice.words.lexicon import judging, longest_at

_DICE = re.compile(r"[0-9]*d[0-9%f({]")
_END_OF_ROLL = re.compile(r"\s*(?:$|[;#])")
_UNFINISHED = re.compile(r"\s*(?:[-+*/<>=≥≤≠]\s*)+(?=$|[;#])")
_OPERAND_WORD = re.compile(r"(?P<sign>\s*[+*/]\s*|-|\s+-\s*)(?P<word>[^\W0-9]\w*)")
_WITHOUT_FACES = re.compile(r"[0-9]+d(?![a-z0-9%({])")
_X_BEFORE_DICE = re.compile(r"[0-9]+x(?=[0-9]+d[0-9%f])")
_DICE_RUN_ON = re.compile(r"[0-9]*d[0-9]++(?!['’]?s\b)(?P<rest>[a-z0-9²³½]+)")
_DECIMAL = re.compile(r"[0-9]*\.[0-9]+d[0-9]|[0-9]*d[0-9]+\.[0-9]")
_MODIFIER_WITHOUT_NUMBER = re.compile(
    r"\s*(?:cs|ro|rr)(?![a-z0-9])|(?:r|t|f|ir|min?|max?)(?![a-z0-9])"
)
_LOOSE_MODIFIER = re.compile(r"\s*((?:k[hlm]?|d[hl]|r[or]|cs[<>=]*)[0-9]+)(?![a-z0-9])")


def check_end_of_notation(text: TypedText, start: int, parse: Parse, is_word_too: bool) -> None:
    """`parse` began at `start`. `is_word_too` if what stands there can also be read as a word."""
    plain, stop = text.plain, parse.stop
    if found := _WITHOUT_FACES.match(plain, start):
        raise Mistake(NotationMistake.MISSING_FACES, found.end())
    if _DECIMAL.match(plain, start):
        raise Mistake(NotationMistake.FRACTION, start)
    if found := _X_BEFORE_DICE.match(plain, start):
        offers = [text.edited(found.end() - 1, found.end(), sign) for sign in "#*"]
        raise Mistake(NotationMistake.REPEAT_OR_TIMES, found.end() - 1, offers)
    if not parse.tree and not is_word_too and (found := _DICE_RUN_ON.match(plain, start)):
        raise _run_on(text, found)
    attempted = plain[start : parse.reached]
    if parse.unclosed and _DICE.search(attempted) and _END_OF_ROLL.match(plain, parse.reached):
        raise _unfinished(text, parse.reached, parse.unclosed)
    if not parse.tree or (is_word_too and parse.reached == stop) or not parse.tokens:
        return
    if not is_word_too and (found := _UNFINISHED.match(plain, stop)):
        raise _unfinished(text, found.end(), "")
    if (found := _OPERAND_WORD.match(plain, stop)) and not is_word_too:
        _check_operand(text, found)
    if not _DICE.search(attempted):
        return
    if found := _MODIFIER_WITHOUT_NUMBER.match(plain, stop):
        written = found[0].strip()
        raise Mistake(NotationMistake.MODIFIER_WITHOUT_NUMBER, found.end(), written=written)
    if found := _LOOSE_MODIFIER.match(plain, stop):
        dice = re.compile(r"d(?:[0-9]+|%|f)").search(plain, start, stop)
        moved = text.typed[dice.end() : stop] if dice else ""
        offers = [text.edited(stop - len(moved), found.end(), found[1] + moved)] if dice else []
        raise Mistake(
            NotationMistake.MODIFIER_WITHOUT_DICE, found.start(1), offers, written=found[1]
        )


def _run_on(text: TypedText, found: re.Match[str]) -> Mistake:
    start, stop = found.span("rest")
    if _MODIFIER_WITHOUT_NUMBER.fullmatch(found["rest"]):
        return Mistake(NotationMistake.MODIFIER_WITHOUT_NUMBER, stop, written=found["rest"])
    return Mistake(WordsMistake.UNCLEAR, start, found=text.typed[start:stop])


def _check_operand(text: TypedText, found: re.Match[str]) -> None:
    """A word after a sign was meant as a macro, unless the sign is a dash before a label."""
    start, stop = found.span("word")
    known = longest_at(text.plain, found.start("sign") + len(found["sign"].rstrip()) - 1)
    is_dash = found["sign"].strip() == "-" and not judging("labels.ability").fullmatch(
        found["word"]
    )
    following = longest_at(text.plain, start)
    if is_dash or (known and known.kind == "SIMPLE") or (following and following.kind == "SIMPLE"):
        return
    raise Mistake(NotationMistake.UNKNOWN_WORD, start, found=text.typed[start:stop])


def _unfinished(text: TypedText, position: int, unclosed: str) -> Mistake:
    before = text.plain[:position].rstrip()
    trimmed = before.rstrip("+-*/<>=!≥≤≠,({ ")
    if trimmed == before and unclosed:
        offers = [text.edited(len(before), len(before), unclosed)]
        return Mistake(NotationMistake.UNCLOSED, position, offers, missing=unclosed[0])
    return Mistake(NotationMistake.UNFINISHED, position, after=before[-1:])
