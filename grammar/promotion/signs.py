"""Tell a message about promotion from chatter and from dice, without reading it."""

from __future__ import annotations

import re
from functools import cache

from grammar.vocabulary.patterns import normalised, patterns_for

_PUNCTUATION = " ?!.,。"


def is_about_promotion(text: str) -> bool:
    """A likely sign, such as "3 of 5", counts if it is all there is or if another one backs it."""
    folded = normalised(text).strip(_PUNCTUATION)
    if _pattern("dice").search(folded):
        return False
    if _pattern("sure").search(folded):
        return True
    rest, likely_signs = _pattern("likely").subn(" ", folded)
    if likely_signs != 1:
        return likely_signs > 1
    return not rest.strip() or bool(_pattern("backing").search(rest))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    number = "|".join(patterns_for("promotion_signs.number"))
    signs = "|".join(patterns_for(f"promotion_signs.{name}"))
    return re.compile(signs.replace("<number>", f"(?:{number})"))
