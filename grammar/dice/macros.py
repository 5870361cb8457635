"""Find macros in a message, and say which names may be given to one."""

from __future__ import annotations

import re
from collections.abc import Collection

from grammar.dice import keywords
from grammar.dice.games import GAME_BY_NAME, GAME_NAME
from grammar.dice.modifiers import MODIFIER_WORD
from grammar.text import fold

# The grammar cannot know the names, so each is painted over with this before it is parsed.
PAINT = "\ue000"
MAX_NAME = 32

# These end a name even without a space before them.
_UNSPACED_KEYWORDS = f"{keywords.EITHER_ADVANTAGE}|{keywords.CRIT}|{keywords.DC}"
_WORD = re.compile(rf"(?<!\w)[^\W0-9](?:(?!{_UNSPACED_KEYWORDS})\w)*")
_KEYWORDS = re.compile(
    r"(?:(?:dis)?adv(?:antage)?|dis|with|crit|versus|of|d|keep|drop|plus|minus|chat"
    r"|floor|ceil|round|abs|min|max|(?:dc|vs|ac|in)[0-9]*)"
)
_DICE_FIRST = re.compile(r"d(?:[0-9]|f(?![a-z]))")


def macro_name(typed: str) -> str:
    """As it is stored and looked up."""
    return fold(typed).lower()


def split_definition(text: str) -> tuple[str, str] | None:
    """The name and the roll in "sword 1d20+7" or "sword = 1d20+7"."""
    found = re.fullmatch(r"([^\s=＝]+)[\s=＝]+(\S.*)", " ".join(text.split()))
    return (macro_name(found[1]), found[2]) if found else None


def split_last_word(text: str) -> tuple[str, str]:
    """All before the name that is being typed, and that name so far."""
    start = len(text)
    while start and (text[start - 1].isalnum() or text[start - 1] == "_"):
        start -= 1
    return text[:start], macro_name(text[start:])


def is_bare_number(roll: str) -> bool:
    """Such a macro stands for a bonus, and cannot be rolled alone."""
    return bool(re.fullmatch("[0-9]+", fold(roll)))


def mentions(roll: str, name: str) -> bool:
    folded = fold(roll)
    return name in folded.lower() and painted(folded, {name}) != folded


def painted(folded: str, names: Collection[str]) -> str:
    folded = folded.replace(PAINT, "\ufffd")
    if not names:
        return folded
    return _WORD.sub(
        lambda word: PAINT * len(word[0]) if word[0].lower() in names else word[0], folded
    )


def is_word(name: str) -> bool:
    return len(name) <= MAX_NAME and bool(re.fullmatch(r"[^\W0-9]\w*", name))


def is_reserved(name: str) -> bool:
    """Whether a folded word reads as dice, a modifier, a game, a function or a keyword."""
    modifier = MODIFIER_WORD.fullmatch(name) and (len(name) <= 2 or not name.isalpha())
    fate_dice = name.startswith("df") and MODIFIER_WORD.fullmatch(name[2:])
    keyword = _KEYWORDS.fullmatch(name) or re.search(_UNSPACED_KEYWORDS, name)
    return bool(
        modifier
        or fate_dice
        or keyword
        or name in GAME_BY_NAME
        or GAME_NAME.match(name)
        or _DICE_FIRST.match(name)
    )


def usable_name(name: str) -> str:
    """The nearest name that is allowed."""
    without_keywords = re.sub(_UNSPACED_KEYWORDS, "", name)
    word = re.sub(r"\W+", "_", without_keywords).strip("_")[: MAX_NAME - len("my_")] or "roll"
    return word if is_word(word) and not is_reserved(word) else f"my_{word}"
