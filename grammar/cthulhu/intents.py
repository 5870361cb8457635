"""Tell a request that is no check, such as "spend 5 luck", from the skill that it could pass for."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from core.mistakes import Mistake
from core.tabletop.character import HIT_POINTS, SANITY, Ruleset
from core.tabletop.character_cthulhu import LUCK, MAGIC_POINTS, NOT_CHECKS
from grammar.characters.names import keys_by_name, names_by_key, value_key
from grammar.cthulhu.sheets import read_sheet
from grammar.cthulhu.words import SUM, word_for
from grammar.vocabulary import any_of
from grammar.vocabulary.numbers import WHOLE, whole
from grammar.vocabulary.patterns import normalised

_LONGEST_REQUEST = 200
_STORES = (HIT_POINTS, SANITY, LUCK, MAGIC_POINTS)  # which go up and down in play
_ELSEWHERE = ("push", "undo")


class SheetRequest(NamedTuple):
    values: str  # as `.st` takes them
    or_else: str = ""  # the subcommand that could take the same text instead
    spends: tuple[str, int] | None = None  # a value, and the points that it must have


@cache
def _piece_of_change() -> re.Pattern[str]:
    kinds = {
        "name": rf"{any_of(keys_by_name(Ruleset.CTHULHU))}(?:(?<![a-z])|(?![a-z]))",
        "amount": f"{SUM}|{WHOLE}",
        **{
            kind: word_for(f"cthulhu.change.{kind}")
            for kind in ("spend", "lower", "raise", "filler")
        },
    }
    named = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"\s*(?:{named})")


def change_in_words(text: str) -> SheetRequest | None:
    """A verb, a value and an amount in any order, written as "luck-5"."""
    plain, position = normalised(text[: _LONGEST_REQUEST + 1]).rstrip(" .!。"), 0
    pieces: dict[str, str] = {}
    while position < len(plain):
        found = _piece_of_change().match(plain, position)
        if not found or not found.lastgroup or found.lastgroup in pieces:
            return None
        if found.lastgroup != "filler":
            pieces[found.lastgroup] = text[slice(*found.span(found.lastgroup))]
        position = found.end()
    if len(pieces) != 3 or not {"name", "amount"} <= pieces.keys() or len(text) > _LONGEST_REQUEST:
        return None
    amount = normalised(pieces["amount"]).replace(" ", "")
    amount = amount if re.search("[0-9]", amount) else str(whole(amount))
    is_a_store = value_key(Ruleset.CTHULHU, pieces["name"]) in _STORES
    if "spend" in pieces and not is_a_store:  # as in "use listen 60"
        return None
    values = f"{pieces['name']}{'+' if 'raise' in pieces else '-'}{amount}"
    spends = (pieces["name"], int(amount)) if "spend" in pieces and amount.isdecimal() else None
    return SheetRequest(values, "" if is_a_store else "check", spends)


def sheet_request(text: str) -> SheetRequest | None:
    """None if it reads only as a check. The 10 of "listen+10" modifies one, but "san-3" may not."""
    if change := change_in_words(text):
        return change
    if len(text) > _LONGEST_REQUEST:
        return None
    with suppress(Mistake):
        entries = read_sheet(text).entries
        known = names_by_key(Ruleset.CTHULHU)
        keys = [value_key(Ruleset.CTHULHU, entry.name) for entry in entries]
        if not all(key in known for key in keys):
            return None
        if len(keys) > 2 or any(key in (HIT_POINTS, *NOT_CHECKS) for key in keys):
            return SheetRequest(text)
        if len(keys) == 2:
            return SheetRequest(text, "versus")
        if entries[0].direction and keys[0] in (SANITY, LUCK):
            return SheetRequest(text, "" if entries[0].is_rolled else "check")
    return None


def sanity_losses(text: str) -> str | None:
    """What follows the name in "san 1/1d6"."""
    name = any_of(names_by_key(Ruleset.CTHULHU)[SANITY])
    filler = word_for("cthulhu.check.filler")
    found = re.match(rf"{name}\s*(?:{filler})?\s*(?={SUM}\s*/\s*{SUM})", normalised(text))
    return text[found.end() :] if found else None


def action_elsewhere(text: str) -> str | None:
    """One of `_ELSEWHERE`, if the text begins with a word for it."""
    plain = normalised(text)
    begun = (kind for kind in _ELSEWHERE if re.match(word_for(f"cthulhu.elsewhere.{kind}"), plain))
    return next(begun, None)
