"""A label never swallows mechanics: refuse one that seems to, with the likely command."""

from __future__ import annotations

import re
from fractions import Fraction

from core.mistakes import Mistake
from grammar.dice import keywords
from grammar.dice.mistakes import NotationMistake
from grammar.dice.modifiers import MODIFIER_WORD, UNFINISHED_MODIFIER
from grammar.dice.typed_text import TypedText
from grammar.vocabulary import words_for

_DICE = r"(?<![a-z0-9])(?:[0-9]*d(?:[0-9]+|%)|[0-9]+df)[a-z0-9!]*"
_MECHANICS = re.compile(
    rf"""
      (?P<target>(?:(?<![a-z])(?:(?:vs\.?|versus|ac|dc)[\s:]*)+|(?P<relation>[<>=≥≤≠]+)\s*)
      (?P<dc>{_DICE}|[0-9]+))
    | (?<![a-z])(?P<pick>keep|drop)\s*(?:the\s+)?(?P<end>high|low)?(?:est)?\s*
      (?P<picked>[0-9]+|(?<=est))
    | (?<![a-z0-9])(?P<modifier>(?:k[hlm]?|d[hl])[0-9]+)(?![a-z0-9])
    | (?P<sign>[-+*/]|(?<![a-z])(?:plus|minus)|{keywords.PLUS}|{keywords.MINUS})\s*(?P<signed>{_DICE}|[0-9]+)
    | (?P<term>{_DICE}|^[0-9]+)
    | (?P<advantage>(?<![a-z])(?:(?:dis)?adv(?:antage)?|dis|crit)(?![a-z'’]|-[a-z])
      |{keywords.EITHER_ADVANTAGE}|{keywords.CRIT})
    """,
    re.VERBOSE,
)
_SIGNS = {
    **dict.fromkeys(("plus", *words_for("dice.plus")), "+"),
    **dict.fromkeys(("minus", *words_for("dice.minus")), "-"),
}
# Where the dice of a roll end, and its advantage or its target begins.
_END_OF_DICE = re.compile(
    rf"(?=\s*(?:\s(?:with|adv|dis|dc|vs)|^(?:adv|dis)|{keywords.EITHER_ADVANTAGE}|\s[<>=]|$))"
)
_DECIMALS = re.compile(r"(?P<sign>[*/]?)\s*(?P<number>[0-9]+\.[0-9]+)")


def holds_mechanics(label: str) -> bool:
    return bool(_MECHANICS.search(label)) or label[:1] in "+-*/<>=."


def check_bare_label(source: TypedText, begin: int, start: int, stop: int) -> None:
    """The label runs from `start` to `stop`, in a roll that starts at `begin`."""
    label, head = source.folded[start:stop], source.folded[begin:start].strip()
    word, end_of_head = label.split()[0], len(source.folded[:start].rstrip())
    as_text = source.edited(end_of_head, start, " # ")

    if re.match(r"\.[0-9]", label) and end_of_head == start:
        raise Mistake(NotationMistake.FRACTION, start, _whole_numbers(source, begin))
    if head.isdecimal():
        _check_after_number(source, label, start, end_of_head)
    if times := re.fullmatch(r"x\s*([0-9]+)", label):
        versions = (f"{times[1]}#{head}", f"({head})*{times[1]}")
        raise Mistake(
            NotationMistake.REPEAT_OR_TIMES,
            start,
            [source.edited(begin, stop, version) for version in versions],
        )
    if MODIFIER_WORD.fullmatch(word) and not word.isalpha() and not re.match("d[0-9]", word):
        moved = re.sub(_DICE, lambda dice: dice[0] + word, head, count=1)
        offers = [source.edited(begin, start + len(word), moved)] if moved != head else []
        raise Mistake(
            NotationMistake.MODIFIER_WITHOUT_DICE, start, [*offers, as_text], written=word
        )
    touching = end_of_head == start and word[0].isascii() and word[0] not in "(:\"'"
    if unfinished := _unfinished_modifier(label, touching):
        offers = [
            source.edited(start + len(unfinished), stop, ">=5" if unfinished == "cs" else "1")
        ]
        raise Mistake(NotationMistake.MODIFIER_WITHOUT_NUMBER, start, offers, written=unfinished)
    if mechanics := _MECHANICS.search(label):
        offers = [
            source.edited(begin, stop, _likely(head, label, source.typed[start:stop])),
            as_text,
        ]
        raise Mistake(
            NotationMistake.MECHANICS_IN_LABEL,
            start + mechanics.start(),
            offers,
            found=mechanics[0].strip(),
        )
    if macro := re.compile(r"[-+*/]\s*\ue000+").search(source.lexed, start, stop):
        found = source.typed[macro.start() : macro.end()]
        offers = [
            source.edited(
                end_of_head, macro.end(), f"{found} # {source.typed[start : macro.start()]}"
            ),
            as_text,
        ]
        raise Mistake(NotationMistake.MECHANICS_IN_LABEL, macro.start(), offers, found=found)
    if touching or not (
        word[0].isalpha() or not word[0].isascii() or word[0] in "(:\"'!@<*~_|`\\$"
    ):
        raise Mistake(
            NotationMistake.UNEXPECTED, start, [as_text], found=source.typed[start:stop].split()[0]
        )
    if word[0].isnumeric() and not word[0].isalpha():  # such as ² and ½
        raise Mistake(NotationMistake.UNEXPECTED, start, [as_text], found=word[0])


def _unfinished_modifier(label: str, touching: bool) -> str | None:
    whole = MODIFIER_WORD.match(label)
    done = whole.end() if whole and touching else 0
    found = UNFINISHED_MODIFIER.match(label, done)
    if found and (touching or found[0] in ("cs", "ro", "rr")):
        return label[: found.end()]
    return None


def _check_after_number(source: TypedText, label: str, start: int, end_of_number: int) -> None:
    if re.fullmatch("d(?![a-z]).*", label) and not re.match("d[0-9%({]", label):
        raise Mistake(
            NotationMistake.MISSING_FACES, start + 1, [source.edited(start + 1, start + 1, "6")]
        )
    if re.match(r"d[0-9%f({]", label):
        offers = [source.edited(end_of_number, start, glue) for glue in ("", "#")]
        raise Mistake(NotationMistake.SPLIT_DICE, start, offers)
    if times := re.match(r"x\s*(?=[0-9d(])", label):
        offers = [source.edited(end_of_number, start + times.end(), glue) for glue in "#*"]
        raise Mistake(NotationMistake.REPEAT_OR_TIMES, start, offers)


def _whole_numbers(source: TypedText, begin: int) -> list[str]:
    found = _DECIMALS.search(source.folded, begin)
    if not found or not found["sign"] or len(found["number"]) > 12 or not Fraction(found["number"]):
        return []
    factor = Fraction(found["number"]) ** (1 if found["sign"] == "*" else -1)
    return [source.edited(*found.span(), f"*{factor.numerator}/{factor.denominator}")]


def _likely(head: str, label: str, typed: str) -> str:
    """Move the mechanics out of the label and into the roll."""
    head, closing = _END_OF_DICE.split(head, maxsplit=1)
    words, done = [], 0
    for found in _MECHANICS.finditer(label):
        words.append(typed[done : found.start()])
        done = found.end()
        if found["target"]:
            closing += f" {found['relation'] or 'vs'} {found['dc']}"
        elif found["advantage"]:
            closing = f" {found['advantage']}{closing}"
        elif found["pick"] or found["modifier"]:
            modifier = found["modifier"] or _keep_or_drop(found)
            head = re.sub(f"({_DICE})", rf"\g<1>{modifier}", head, count=1)
        else:
            sign = _SIGNS.get(found["sign"], found["sign"]) or ("+" if head else "")
            head += sign + (found["signed"] or found["term"])
    text = " ".join(" ".join([*words, typed[done:]]).split()).strip("(),")
    return f"{head} {closing.strip()}".strip() + (f" # {text}" if text else "")


def _keep_or_drop(found: re.Match[str]) -> str:
    """The modifier for words such as "keep 3" and "drop lowest"."""
    end = found["end"] or ("high" if found["pick"] == "keep" else "low")
    return f"{found['pick'][0]}{end[0]}{found['picked']}"
