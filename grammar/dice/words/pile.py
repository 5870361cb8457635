"""The phrases of one roll, while it is worked out which of them are used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeVar

from grammar.dice.words.phrases import Phrase, Simple, is_simple

P = TypeVar("P", bound=Phrase)


class Pile:
    """A phrase that is used leaves a `Simple` in its place, so the others keep their neighbours."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self.phrases = list(phrases)

    def __iter__(self) -> Iterator[Phrase]:
        return iter(self.phrases)

    def all(self, kind: type[P]) -> list[P]:
        return [phrase for phrase in self.phrases if isinstance(phrase, kind)]

    def simple(self, *kinds: str) -> list[Simple]:
        return [phrase for phrase in self.all(Simple) if is_simple(phrase, *kinds)]

    def after(self, phrase: Phrase) -> list[Phrase]:
        return self.phrases[self.phrases.index(phrase) + 1 :]

    def swap(self, phrase: Phrase, instead: Phrase) -> None:
        self.phrases[self.phrases.index(phrase)] = instead

    def use(self, phrase: Phrase, kind: str = "used") -> None:
        self.swap(phrase, Simple(words=phrase.words, kind=kind))

    def take(self, *kinds: str) -> list[Simple]:
        """Those that say what is asked, and so are no rule that words beside them could undo."""
        found = self.simple(*kinds)
        for phrase in found:
            self.use(phrase, "asking")
        return found
