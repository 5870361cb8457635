"""The vocabularies' patterns for dice, compiled."""

from __future__ import annotations

import re
from functools import cache

from grammar.vocabulary.lexicon import Lexicon
from grammar.vocabulary.patterns import keys_under, patterns_for

_BREAK = r"(?:(?<![a-z])|(?![a-z]))"  # which only Latin letters need

longest_at = Lexicon("dice_words").longest_at


@cache
def judging(key: str) -> re.Pattern[str]:
    """An entry of dice.toml, which matches whole words."""
    return re.compile(f"{_BREAK}(?:{'|'.join(patterns_for(f'dice.{key}'))}){_BREAK}")


def compile_all() -> None:
    longest_at("", 0)
    for key in keys_under("dice"):
        judging(key)
