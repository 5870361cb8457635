"""The phrases about numbers: values to look for, how many of something, and a goal."""

from __future__ import annotations

import math
from dataclasses import replace

from core.dice.spans import Span, Spans
from grammar.dice.notation import NotationReader
from grammar.dice.words.phrase_grammar import OPERANDS, meaning_in, of_kind
from grammar.dice.words.phrases import (
    Amount,
    Phrase,
    Values,
)
from grammar.dice.words.surroundings import Surroundings
from grammar.dice.words.tokens import Fragment, Word, fragment_from

_NAMED_FACES = {"heads": (1, 2), "tails": (2, 2), "two_ones": (1, 6), "two_sixes": (6, 6)}
_VALUE_WORDS = ("BEFORE", "AFTER", "BETWEEN", "TO", "NATURAL", "DOUBLE", "OR", "AND", "COMMA")


def fragment_of(word: Word, reader: NotationReader, count: int | None = None) -> Fragment:
    if word.fragment and count is None:
        return word.fragment
    if word.kind == "NUMBER":
        return Fragment(str(word.number))
    sides = word.number if word.slots else word.meaning
    written = word.fragment.text if word.fragment else f"d{sides}"
    usual = 4 if word.meaning == "f" else 1
    return fragment_from(f"{usual if count is None else count}{written}", reader)


class NumberPhrases:
    def __init__(self, around: Surroundings, reader: NotationReader) -> None:
        self._around = around
        self._reader = reader

    def values(self, words: list[Word]) -> Values | None:
        own = of_kind(words, *_VALUE_WORDS, *OPERANDS)
        operands = of_kind(own, *OPERANDS)
        before, after = meaning_in(own, "BEFORE"), meaning_in(own, "AFTER")
        if before and after and before != after:
            return None
        relation, first = before or after, operands[0]
        if first.kind not in ("NUMBER", "FACES"):
            is_second_side = self._around.has_roll() or first.kind in ("SUM", "SIGNED")
            values = Values(
                words=tuple(words),
                spans=None,
                relation=relation,
                operand=fragment_of(first, self._reader),
            )
            return values if is_second_side else None
        if len(operands) > 1 and operands[-1] is words[-1] and self._around.begins_next_phrase(own):
            return None
        named = _NAMED_FACES.get(first.meaning)
        numbers = [_NAMED_FACES.get(word.meaning, (0,))[0] or word.number for word in operands]
        if of_kind(own, "TO", "BETWEEN"):
            spans, relation = Spans.between(*numbers), "between"
        else:
            spans = Spans.meeting(relation, numbers[0]) if relation else Spans.listed(numbers)
        is_double = bool(of_kind(own, "DOUBLE")) or first.meaning.startswith("two_")
        return Values(
            words=tuple(words),
            spans=spans,
            relation=relation,
            is_plural=any(word.kind == "FACES" for word in operands),
            is_natural=bool(of_kind(words, "NATURAL", "ON_THE_DIE")),
            is_double=is_double,
            has_and=bool(of_kind(own, "AND")) and not relation,
            sides=named[1] if named else 6 if is_double else None,
        )

    def amount(self, words: list[Word]) -> Phrase | None:
        unit, phrase = meaning_in(words, "UNIT"), tuple(words)
        if self._around.is_a_comparison(words[0], unit):
            return None
        if quantifier := meaning_in(words, "QUANTIFIER"):
            numbers = of_kind(words, "NUMBER")
            if numbers and (
                quantifier != "all" or not (unit or self._around.next_is("FILLER", "FACES", "WORD"))
            ):
                return None
            count = numbers[0].number if numbers else 2 if quantifier == "both" else None
            spans = {"any": Spans.meeting(">=", 1), "none": Spans.listed([0])}.get(quantifier)
            return Amount(words=phrase, unit=unit, spans=spans, count=count)
        if once := of_kind(words, "ONCE"):
            words, unit = (
                [replace(word, kind="NUMBER") if word in once else word for word in words],
                "times",
            )
        values, introduction = self.values(words), meaning_in(words, "IN")
        if (
            not values
            or not values.spans
            or values.is_plural
            or values.is_natural
            or values.has_and
        ):
            return None
        if unit == "tries" and not introduction and self._around.only_numbers_it(values, words[-1]):
            return None
        if introduction and (values.single is None or self._around.next_is("COUNTLESS")):
            return None
        if not unit and not self._around.ends_with_tries(introduction):
            return None
        return Amount(
            words=phrase,
            unit=unit or "tries",
            spans=values.spans,
            count=values.single,
            is_whole=bool(introduction),
        )

    def goal(self, words: list[Word]) -> Phrase | None:
        goals = [word.meaning for word in of_kind(words, "GOAL", "GOAL_AFTER")]
        goal = next((goal for goal in goals if goal in ("dc", "ac")), goals[-1])
        values, unit = self.values(words), meaning_in(words, "UNIT")
        if not values or (
            values.single is not None
            and self._around.next_is_counted()
            and goal not in ("dc", "ac")
        ):
            return None
        if (
            values.operand
            and values.operand.dice
            and goal not in ("versus", "beat")
            and not values.relation
        ):
            return None
        if values.operand and words[-1].kind == "SIGNED" and goal not in ("versus", "beat"):
            return None  # the bonus in "skill +5"
        if (
            values.single is not None
            and self._around.next_is("COUNTLESS")
            and goal in ("need", "versus")
        ):
            return None
        if not unit:
            return replace(values, goal=goal)
        if unit not in ("successes", "dice") or goal != "need" or not values.spans:
            return None
        least = values.single
        spans = values.spans if least is None else Spans.union([Span(least, math.inf)])
        return Amount(words=tuple(words), unit=unit, spans=spans)
