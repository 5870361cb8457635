"""Children's names: what can be one, and finding them in a message."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from grammar.vocabulary.patterns import normalised, patterns_for

SHORTEST_NAME = 2
LONGEST_NAME = 20

_PUNCTUATION = " ,:.。;()"
_LONGEST_OPPONENT_PHRASE = 12
_SHORT_DAN = re.compile(r"\b([1-9])[dD]\b")


class Mention(NamedTuple):
    key: str
    start: int
    stop: int
    is_opponent: bool


def name_key(name: str) -> str:
    """The same in either case and either script."""
    return " ".join(normalised(name).casefold().split())


def has_shape_of_name(name: str) -> bool:
    return SHORTEST_NAME <= len(name) <= LONGEST_NAME and name[0].isalpha()


def speaks_of_next_event(text: str) -> bool:
    return bool(pattern_of("patterns.next_event").search(normalised(text)))


def with_dan_in_full(rank: str) -> str:
    """Where a rank is expected, "1d" cannot be one draw."""
    return _SHORT_DAN.sub(r"\1 dan", rank)


@cache
def pattern_of(key: str) -> re.Pattern[str]:
    return re.compile(f"(?:{'|'.join(patterns_for(f'children.{key}'))})")


def mentions(text: str, keys: Iterable[str]) -> list[Mention]:
    """In the order of the text. A longer name comes before one inside it."""
    folded = "".join(character.lower()[0] for character in normalised(text))
    unclaimed = folded
    everyday = pattern_of("patterns.everyday")
    found = []
    for key in sorted(set(keys), key=len, reverse=True):
        start = unclaimed.find(key)
        while start >= 0:
            stop = start + len(key)
            if _splits_word(folded, start) or _splits_word(folded, stop):
                start = unclaimed.find(key, start + 1)
                continue
            unclaimed = unclaimed[:start] + "\0" * len(key) + unclaimed[stop:]
            if not everyday.match(folded, start) and not is_dan_as_rank(folded, start):
                has_own_result = pattern_of("patterns.own_result").match(folded, stop)
                is_opponent = _follows_against(folded, start) and not has_own_result
                found.append(Mention(key, start, stop, is_opponent))
            start = unclaimed.find(key, stop)
    return sorted(found, key=lambda mention: mention.start)


def is_dan_as_rank(folded: str, start: int) -> bool:
    return bool(pattern_of("patterns.dan_as_rank").match(folded, start))


def only_names(text: str, keys: Iterable[str]) -> list[str]:
    """The keys in a list such as "Ann, Ben and Cy". Empty if it says anything else."""
    found = mentions(text, keys)
    rest = re.split(r"[\s,;.。]+", normalised(without(text, found)))
    if not all(map(pattern_of("patterns.joining").fullmatch, rest)):
        return []
    return list(dict.fromkeys(mention.key for mention in found))


def _splits_word(text: str, position: int) -> bool:
    pair = text[max(position - 1, 0) : position + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalpha()


def _follows_against(text: str, start: int) -> bool:
    before = text[max(start - _LONGEST_OPPONENT_PHRASE, 0) : start].rstrip(" ")
    phrases = pattern_of("patterns.against").finditer(before)
    return any(phrase.end() == len(before) for phrase in phrases)


def without(text: str, found: Iterable[Mention]) -> str:
    for mention in sorted(found, key=lambda mention: -mention.start):
        after = re.sub(r"^['’]s\b", "", text[mention.stop :])
        text = f"{text[: mention.start]} {after}"
    return _trimmed(text)


def one_for_each(text: str, found: Sequence[Mention]) -> list[str]:
    """From "Ann won, Ben lost" or "Ann and Ben both won", a message about each child."""
    folded = normalised(text)
    gaps = (folded[first.stop : second.start].strip() for first, second in pairwise(found))
    if all(map(pattern_of("patterns.joining").fullmatch, gaps)):
        both = pattern_of("patterns.both").match(folded, found[-1].stop)
        said = text[both.end() if both else found[-1].stop :].strip()
        return [f"{text[mention.start : mention.stop]} {said}".strip() for mention in found]
    starts = [0, *(mention.start for mention in found[1:]), len(text)]
    return [without_link(text[start:stop]) for start, stop in pairwise(starts)]


def without_link(part: str) -> str:
    """The "and" of "Ann won and", or of "and won"."""
    words = _trimmed(part).split(" ")
    for end in (0, -1):
        if len(words) > 1 and pattern_of("patterns.joining").fullmatch(words[end]):
            del words[end]
    return " ".join(words)


def _trimmed(text: str) -> str:
    folded = normalised(text)
    start = len(folded) - len(folded.lstrip(_PUNCTUATION))
    return text[start : len(folded.rstrip(" ,;"))]
