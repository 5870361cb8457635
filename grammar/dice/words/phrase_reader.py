"""Find the phrases in a run of words."""

from __future__ import annotations

from collections.abc import Callable

from core.dice.spans import Spans
from grammar.dice.notation import NotationReader
from grammar.dice.typed_text import TypedText
from grammar.dice.words.number_phrases import NumberPhrases, fragment_of
from grammar.dice.words.phrase_grammar import OPERANDS, meaning_in, of_kind, possible_phrases
from grammar.dice.words.phrases import (
    Amount,
    Argument,
    Arithmetic,
    Leftover,
    Phrase,
    Roll,
    Simple,
    Stated,
    Topical,
)
from grammar.dice.words.rule_phrases import RulePhrases
from grammar.dice.words.surroundings import Surroundings
from grammar.dice.words.tokens import Fragment, Word
from grammar.vocabulary.numbers import whole

_LONGEST_PHRASE = 40  # in words
_SECONDS_A_PHRASE = 1e-4


class PhraseReader:
    """Each rule of the grammar has a reader, which gives nothing if the phrase makes no sense there."""

    def __init__(self, text: TypedText, words: list[Word], reader: NotationReader) -> None:
        self._all_words = words
        self._reader = reader
        self._around = Surroundings(text)
        numbers = NumberPhrases(self._around, reader)
        rules = RulePhrases(text, self._around, numbers)
        self._readers: dict[str, Callable[[list[Word]], Phrase | list[Phrase] | None]] = {
            "roll": self._roll,
            "signed": self._signed,
            "arithmetic": self._arithmetic,
            "values": numbers.values,
            "amount": numbers.amount,
            "goal": numbers.goal,
            "rule": rules.rule,
            "pick": rules.pick,
            "single": self._single,
            "topical": self._topical,
            "argument": self._argument,
        }

    def read(self) -> list[Phrase]:
        words, index = self._all_words, 0
        while index < len(words):
            phrases = self._phrases_at(index) or [Leftover(words=(words[index],))]
            self._around.phrases += phrases
            stop = max(phrase.stop for phrase in phrases)
            while index < len(words) and words[index].start < stop:
                index += 1
        return self._around.phrases

    def _phrases_at(self, index: int) -> list[Phrase]:
        if self._all_words[index].kind in ("WORD", "MARK", "FILLER", "SKIPPED", "HARMLESS"):
            return []
        self._reader.resolver.budget.pay(_SECONDS_A_PHRASE)
        ahead = self._all_words[index : index + _LONGEST_PHRASE]
        ahead = [word for word in ahead if word.kind != "SKIPPED"]
        for rule, words in possible_phrases(ahead):
            self._around.next = ahead[len(words)] if len(words) < len(ahead) else None
            found = self._readers[rule](words)
            if found:
                return found if isinstance(found, list) else [found]
        return []

    def _fragment(self, word: Word, count: int | None = None) -> Fragment:
        return fragment_of(word, self._reader, count)

    def _roll(self, words: list[Word]) -> Phrase | list[Phrase] | None:
        first = words[0]
        if first.kind == "QUANTIFIER":  # as in "all three of my d4s"
            every = Amount(words=(first,), unit="", spans=None)
            roll = Roll(words=tuple(words[1:]), fragment=self._fragment(words[-1], words[1].number))
            return [every, roll] if first.meaning == "all" else None
        if first.kind != "NUMBER":
            return Roll(
                words=(first,), fragment=self._fragment(first), is_name=first.kind == "NAME"
            )
        die, unit = words[1], meaning_in(words, "UNIT")
        if unit == "tries":
            tries = Amount(
                words=(first,), unit=unit, spans=Spans.listed([first.number]), count=first.number
            )
            return [tries, Roll(words=tuple(words[1:]), fragment=self._fragment(die))]
        if unit not in ("", "dice"):
            return None
        is_spelled = first.meaning == "measured" or not first.slots["number"].isdigit()
        is_introduced = bool(self._around.phrases) and self._around.phrases[-1].words[-1].kind in (
            "FILLER",
            "IN",
        )
        if is_spelled or is_introduced or unit or not die.fragment:
            return Roll(words=tuple(words), fragment=self._fragment(die, first.number))
        return Roll(words=tuple(words), fragment=self._fragment(die), loose_count=first.number)

    def _signed(self, words: list[Word]) -> Phrase | None:
        if meaning_in(words, "NUMBER_AFTER") == "*":
            return None
        fragment = self._fragment(words[0])
        return Arithmetic(words=tuple(words), operator="", operand=fragment)

    def _arithmetic(self, words: list[Word]) -> Phrase | None:
        operator = meaning_in(words, "NUMBER_BEFORE") or meaning_in(words, "NUMBER_AFTER")
        operands, unit = of_kind(words, *OPERANDS), meaning_in(words, "UNIT")
        number = operands[0].number if operands[0].kind == "NUMBER" else None
        if operator == "repeat":
            if number is None or len(operands) > 1 or unit not in ("", "times", "sets"):
                return None
            return Amount(
                words=tuple(words), unit="sets", spans=Spans.listed([number]), count=number
            )
        if unit or (operator in ("x", "floor") and number is None):
            return None
        operand = self._fragment(operands[-1], number if len(operands) > 1 else None)
        if operands[0].kind == "SIGNED" and operator == "+":  # as in "a modifier of -1"
            operator = ""
        if operands[0].kind != "NUMBER" and not self._around.has_roll() and operator in ("*", "/"):
            return None
        per_die = bool(of_kind(words, "PER_DIE"))
        return Arithmetic(words=tuple(words), operator=operator, operand=operand, per_die=per_die)

    def _single(self, words: list[Word]) -> Phrase | None:
        (word,) = words
        if word.kind != "CHANCE":
            kind = word.meaning if word.kind in ("SIMPLE", "THEN") else word.kind.lower()
            return Simple(words=(word,), kind=kind)
        above = word.slots.get("number", "1")
        above = above if "." in above else str(whole(above))
        below = f"/{whole(word.slots['below'])}" if "below" in word.slots else "%"
        return Stated(words=(word,), chance=above + below)

    def _topical(self, words: list[Word]) -> Phrase | None:
        (word,) = of_kind(words, "TOPIC")
        before, after = meaning_in(words, "BEFORE"), meaning_in(words, "AFTER")
        if before and after and before != after:
            return None
        number = word.number if "number" in word.slots else None
        return Topical(
            words=tuple(words), kind=word.meaning, number=number, relation=before or after
        )

    def _argument(self, words: list[Word]) -> Phrase | None:
        (name,) = of_kind(words, "OPTION", "SWITCH")
        if name is not words[0] and name.kind == "OPTION" and self._around.next_is(*OPERANDS):
            return None
        values = [self._fragment(word).text for word in of_kind(words, *OPERANDS)]
        is_a_count = of_kind(words, "UNIT") or words[0].meaning == "measured"
        if name.kind == "SWITCH" and values and not is_a_count:
            return None  # the number is another argument, as in "coc 45 bonus"
        if (
            not values
            and self._around.next
            and self._around.next.kind == "NUMBER"
            and self._around.next.number <= 2
        ):
            words, values = [*words, self._around.next], [str(self._around.next.number)]
        return Argument(words=tuple(words), option=name.meaning, value=" ".join(values))
