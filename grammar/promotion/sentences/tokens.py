"""Cut a message into the words that matter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from core.mistakes import Mistake
from grammar.promotion.mistakes import Excerpt, PhrasingMistake
from grammar.promotion.numbers import amount
from grammar.vocabulary import words_for
from grammar.vocabulary.lexicon import Lexicon
from grammar.vocabulary.numbers import whole
from grammar.vocabulary.patterns import normalised

_LEXICON = Lexicon("promotion_words")
_OTHER_WORD = re.compile(r"[a-z]+(?:['’][a-z]+)?|[0-9]+|[\s\S]")
_NAMED_NUMBERS = {
    word: number for number in range(11) for word in words_for(f"promotion.named.{number}")
}


@cache
def pattern(name: str) -> re.Pattern[str]:
    return _LEXICON.pattern(name)


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    kind: str
    meaning: str
    slots: dict[str, str]
    excerpt: Excerpt
    gap: str  # what was passed over since the last token
    after: str  # the next few characters

    def number(self, slot: str = "n") -> float:
        written = self.slots.get(slot, "1")
        if written in _NAMED_NUMBERS:
            return _NAMED_NUMBERS[written]
        return amount(written) if "." in written else whole(written)

    def count(self, slot: str = "n") -> int:
        return int(self.number(slot))

    @property
    def listed(self) -> list[int]:
        """Such as the games in "the second and third"."""
        found = pattern("listed").findall(self.slots["list"])
        return [_NAMED_NUMBERS[word] if word in _NAMED_NUMBERS else whole(word) for word in found]

    @property
    def is_adjacent(self) -> bool:
        return bool(pattern("adjacent").fullmatch(self.gap))


def unclear(excerpt: Excerpt) -> Mistake:
    return excerpt.mistake(PhrasingMistake.UNEXPECTED)


def tokens_in(message: str) -> Iterator[Token]:
    text, position, last_stop = normalised(message), 0, 0
    while position < len(text):
        found = None if text[position] == " " else _LEXICON.longest_at(text, position)
        if not found:
            other = _OTHER_WORD.match(text, position)
            position = other.end() if other else position + 1
            continue
        stop = position + len(found.match[0].rstrip(" "))
        if found.kind != "HARMLESS":
            yield Token(
                kind=found.kind,
                meaning=found.meaning,
                slots={name: slot for name, slot in found.match.groupdict().items() if slot},
                excerpt=Excerpt(message, position, stop),
                gap=text[last_stop:position],
                after=text[stop : stop + 8],
            )
            last_stop = stop
        position = stop
