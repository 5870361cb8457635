"""The patterns of every language's promotion.toml."""

from __future__ import annotations

import re
from functools import cache

from grammar.vocabulary.patterns import patterns_for

MOST_DIGITS = 9

_NAME = re.compile("<([a-z_]+)>")
_IN_EVERY_LANGUAGE = {
    "number": rf"[0-9]{{1,{MOST_DIGITS}}}(?![0-9])|<numeral>",
    # Only a word that ends in a Latin letter needs a break after it.
    "end": "(?<![a-z])|(?![a-z])",
}


def expanded(pattern: str) -> str:
    """With each <name> replaced by the patterns of that name."""
    return _NAME.sub(lambda found: _patterns_named(found[1]), pattern)


@cache
def _patterns_named(name: str) -> str:
    if name in _IN_EVERY_LANGUAGE:
        return f"(?:{expanded(_IN_EVERY_LANGUAGE[name])})"
    patterns = patterns_for(f"promotion.patterns.{name}")
    if not patterns:
        raise LookupError(f"no vocabulary has the pattern <{name}>")
    return f"(?:{expanded('|'.join(patterns))})"


@cache  # keyed by the grammar's own patterns, so it cannot grow past them
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(expanded(pattern))
