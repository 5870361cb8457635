"""The phrases that change dice: rerolling, exploding, counting, keeping and dropping."""

from __future__ import annotations

from dataclasses import replace

from core.dice.modifiers import Pick
from grammar.dice.typed_text import TypedText
from grammar.dice.words.lexicon import judging
from grammar.dice.words.number_phrases import NumberPhrases
from grammar.dice.words.phrase_grammar import OPERANDS, meaning_in, of_kind
from grammar.dice.words.phrases import (
    Phrase,
    Picked,
    Rule,
)
from grammar.dice.words.surroundings import Surroundings
from grammar.dice.words.tokens import Word

_PICKS = {
    (True, "highest"): Pick.KEEP_HIGHEST,
    (True, "lowest"): Pick.KEEP_LOWEST,
    (True, "middle"): Pick.KEEP_MIDDLE,
    (False, "highest"): Pick.DROP_HIGHEST,
    (False, "lowest"): Pick.DROP_LOWEST,
}


class RulePhrases:
    def __init__(self, text: TypedText, around: Surroundings, numbers: NumberPhrases) -> None:
        self._text = text
        self._around = around
        self._numbers = numbers

    def rule(self, words: list[Word]) -> Phrase | None:
        kind = meaning_in(words, "RULE_BEFORE") or meaning_in(words, "RULE_AFTER") or "treat"
        if meaning_in(words, "QUANTIFIER") in ("none", "both"):
            return None
        is_said_twice = of_kind(words, "RULE_BEFORE") and of_kind(words, "RULE_AFTER")
        if is_said_twice and (kind, meaning_in(words, "RULE_AFTER")) != ("count", "succeeds"):
            return None
        kind = "succeeds" if kind == "counts" else kind
        becomes = None
        own = words
        if of_kind(words, "AS"):
            if kind not in ("treat", "count") or not words[-1].slots:
                return None
            kind, becomes, own = "treat", words[-1].number, words[:-1]
        faces = self._numbers.values(own) if of_kind(own, *OPERANDS) else None
        once = of_kind(words, "ONCE")
        if of_kind(own, *OPERANDS) and (not faces or not faces.spans):
            return None
        if (once and once[0].number != 1) or (kind == "treat" and becomes is None):
            return None
        if words[-1].kind == "NUMBER" and self._around.next_is("COUNTLESS", "UNIT"):
            return None
        if not faces and kind not in ("explode", "count", "reroll"):
            return None
        return Rule(words=tuple(words), kind=kind, faces=faces, once=bool(once), becomes=becomes)

    def pick(self, words: list[Word]) -> Phrase | None:
        verb, end, unit = (meaning_in(words, kind) for kind in ("PICK", "END", "UNIT"))
        keeps, numbers = verb != "drop", of_kind(words, "NUMBER")
        if meaning_in(words, "RULE_AFTER") not in ("", "counts"):
            return None
        is_one_roll = unit == "tries" and len(numbers) == 0
        if unit not in ("", "dice") and not is_one_roll and not (unit == "tries" and verb and end):
            return None
        if words[-1].kind == "NUMBER" and self._around.next_is(
            "UNIT", "AFTER", "OR", "COUNTLESS", "FACES"
        ):
            return None
        if not end:
            return self._pick_by_values(words, verb)
        ending = self._text.plain[words[-1].start : words[-1].stop]
        may_describe = not verb or judging("labels.adjective").fullmatch(ending)
        if may_describe and not unit and self._around.next_is("WORD", "HARMLESS"):
            return None  # as in "high elf" and "take the high ground"
        if not verb and self._around.follows_a_verb():
            return None  # which may say to keep them or to drop them
        pick = _PICKS.get((keeps, end))
        count = numbers[0].number if numbers else 1
        return Picked(words=tuple(words), pick=pick, count=count) if pick else None

    def _pick_by_values(self, words: list[Word], verb: str) -> Phrase | None:
        values = self._numbers.values(words)
        if verb == "take" or not values or not values.spans or self._around.next_is_counted():
            return None
        if values.single is not None and not values.is_plural:
            pick = Pick.KEEP_HIGHEST if verb == "keep" else Pick.DROP_LOWEST
            return Picked(words=tuple(words), pick=pick, count=values.single)
        kept = values.spans if verb == "keep" else values.spans.complement
        return Rule(words=tuple(words), kind="keep", faces=replace(values, spans=kept))
