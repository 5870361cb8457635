"""The words of each input language, as data: one folder of TOML files for each.

A key is a file's name and a path inside it, such as "dice.advantage". Words are written as
`grammar.text.fold` leaves them, so in lower case. The words of every language are understood in
every chat, whichever language it is answered in.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

_MATCHES_NOTHING = "(?!)"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    name: str  # of its folder
    entries: Mapping[str, tuple[str, ...]]

    def words(self, key: str) -> tuple[str, ...]:
        """The usual word comes first. A language may have none."""
        return self.entries.get(key, ())

    def text(self, key: str) -> str | None:
        """For an entry that holds one string, such as a pattern."""
        return next(iter(self.words(key)), None)


def _entries(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, tuple[str, ...]]]:
    for name, value in table.items():
        key = f"{prefix}.{name}"
        if isinstance(value, dict):
            yield from _entries(key, value)
        else:
            yield key, (value,) if isinstance(value, str) else tuple(value)


def _read(folder: Traversable) -> Vocabulary:
    entries: dict[str, tuple[str, ...]] = {}
    for file in folder.iterdir():
        if file.name.endswith(".toml"):
            table = tomllib.loads(file.read_text("utf-8"))
            entries.update(_entries(file.name.removesuffix(".toml"), table))
    return Vocabulary(folder.name, entries)


VOCABULARIES = {
    folder.name: _read(folder)
    for folder in sorted(resources.files(__package__).iterdir(), key=lambda folder: folder.name)
    if folder.is_dir() and not folder.name.startswith("_")
}


def words_for(key: str) -> tuple[str, ...]:
    """In every language."""
    words = (word for vocabulary in VOCABULARIES.values() for word in vocabulary.words(key))
    return tuple(dict.fromkeys(words))


def any_of(words: Iterable[str]) -> str:
    """A pattern that matches the longest of these words that fits."""
    longest_first = sorted(words, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first)) or _MATCHES_NOTHING})"


def pattern_for(key: str) -> str:
    return any_of(words_for(key))
