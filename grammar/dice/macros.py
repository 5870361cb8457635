"""Find macros in a message, and say which names may be given to one."""

from __future__ import annotations

import re
from collections.abc import Collection

from grammar.dice.modifiers import MODIFIER_WORD
from grammar.dice.presets import NAMES, PRESET

# The grammar cannot know the names, so each is painted over with this before it is parsed.
PAINT = "\ue000"
MAX_NAME = 32

_CHINESE_KEYWORDS = "[优優劣][势勢]|暴[击擊]|[难難]度"
_WORD = re.compile(rf"(?<!\w)[^\W0-9](?:(?!{_CHINESE_KEYWORDS})\w)*")
_KEYWORDS = re.compile(
    r"(?:(?:dis)?adv(?:antage)?|dis|with|crit|versus|of|d|keep|drop|plus|minus|chat"
    r"|floor|ceil|round|abs|min|max|(?:dc|vs|ac|in)[0-9]*)"
)
_DICE_FIRST = re.compile(r"d(?:[0-9]|f(?![a-z]))")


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
    """Whether a folded word reads as dice, a modifier, a preset, a function or a keyword."""
    modifier = MODIFIER_WORD.fullmatch(name) and (len(name) <= 2 or not name.isalpha())
    fate_dice = name.startswith("df") and MODIFIER_WORD.fullmatch(name[2:])
    keyword = _KEYWORDS.fullmatch(name) or re.search(_CHINESE_KEYWORDS, name)
    return bool(
        modifier
        or fate_dice
        or keyword
        or name in NAMES
        or PRESET.match(name)
        or _DICE_FIRST.match(name)
    )


def usable_name(name: str) -> str:
    """The nearest name that is allowed."""
    word = (
        re.sub(r"\W+", "_", re.sub(_CHINESE_KEYWORDS, "", name)).strip("_")[: MAX_NAME - 3]
        or "roll"
    )
    return word if is_word(word) and not is_reserved(word) else f"my_{word}"
