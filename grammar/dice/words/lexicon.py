"""The vocabularies' patterns for dice, compiled."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from grammar.vocabulary.patterns import keys_under, patterns_for

_NAME = re.compile("(?<!P)<([a-z_]+)>")
_GROUP_NAME = re.compile(r"\(\?P<[a-z]+>")
_SPACE = re.compile(r"(\[(?:\\.|[^\]])*\])| \??")
# Only a word that ends in a Latin letter needs a break after it, and only one that begins so before.
_END = r"(?:(?<![a-z])|(?![a-z'’]|-[a-ce-z]|-d[a-z]))"
_START = r"(?:(?<![a-z])|(?![a-z]))"


class Found(NamedTuple):
    kind: str  # a terminal of the grammar
    meaning: str
    match: re.Match[str]


def _expanded(pattern: str) -> str:
    def named(found: re.Match[str]) -> str:
        return f"(?:{'|'.join(map(_expanded, patterns_for(f'dice_words.patterns.{found[1]}')))})"

    spaced = _SPACE.sub(lambda found: found[1] or r"\s*+", pattern)
    return _NAME.sub(named, spaced)


@cache
def _entries() -> list[tuple[str, re.Pattern[str]]]:
    """Each key, with one pattern that tells whether any of its own is worth trying."""
    keys = [key for key in keys_under("dice_words") if not key.startswith("patterns.")]
    order = list(dict.fromkeys(key.partition(".")[0] for key in keys))
    keys.sort(key=lambda key: order.index(key.partition(".")[0]))
    return [(key, re.compile(_GROUP_NAME.sub("(?:", "|".join(_sources(key))))) for key in keys]


def _sources(key: str) -> list[str]:
    return [f"(?:{_expanded(pattern)}){_END}" for pattern in patterns_for(f"dice_words.{key}")]


@cache
def _patterns(key: str) -> list[re.Pattern[str]]:
    return list(map(re.compile, _sources(key)))


def longest_at(text: str, position: int) -> Found | None:
    best = None
    for key, any_pattern in _entries():
        if not any_pattern.match(text, position):
            continue
        for pattern in _patterns(key):
            match = pattern.match(text, position)
            if match and len(match[0].rstrip(" ")) > (
                len(best.match[0].rstrip(" ")) if best else 0
            ):
                kind, _, meaning = key.partition(".")
                best = Found(kind.upper(), meaning, match)
    return best


@cache
def judging(key: str) -> re.Pattern[str]:
    """An entry of dice.toml, which matches whole words."""
    return re.compile(
        f"{_START}(?:{'|'.join(patterns_for(f'dice.{key}'))})(?:(?<![a-z])|(?![a-z]))"
    )


def compile_all() -> None:
    for key, _ in _entries():
        _patterns(key)
    for key in keys_under("dice"):
        judging(key)
