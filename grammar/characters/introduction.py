"""Read what follows /char new: a name, and then perhaps a game and some values."""

from __future__ import annotations

import re
from typing import NamedTuple

from core.tabletop.character import MAX_NAME_LENGTH, Ruleset
from grammar.characters.edits import begins_with_an_edit
from grammar.characters.names import game_named

_QUOTED = re.compile(r'["“「]([^"“”「」]+)["”」]')
_WORD = re.compile(r"[\n,;，；]|[^\s,;，；]+")
_GLUED_GAME = re.compile(r"(?<=[\u2e80-\U0003ffff])(?=(?:coc|dnd)\b)", re.IGNORECASE)
_MARKS = "\n,;，；"
_LOOKED_AHEAD = 80


class Introduction(NamedTuple):
    name: str
    game: Ruleset
    edits: str


def parse_introduction(typed: str) -> Introduction:
    text = _GLUED_GAME.sub(" ", typed, 1)
    name: list[str] = []
    game, start, is_named = None, 0, False
    if quoted := _QUOTED.match(text):
        name, start, is_named = quoted[1].split(), quoted.end(), True
    for word in _WORD.finditer(text, start):
        if word[0] in _MARKS or (not game and (game := game_named(word[0].strip("()（）")))):
            is_named = bool(name)
        elif is_named or (name and _is_an_edit(text[word.start() :][:_LOOKED_AHEAD], game)):
            return Introduction(" ".join(name), game or Ruleset.FIFTH_EDITION, text[word.start() :])
        else:
            name.append(word[0])
            if len(name) > MAX_NAME_LENGTH:
                break
    return Introduction(" ".join(name), game or Ruleset.FIFTH_EDITION, "")


def _is_an_edit(text: str, game: Ruleset | None) -> bool:
    return any(begins_with_an_edit(text, possible) for possible in ([game] if game else Ruleset))


def unquoted(name: str) -> str:
    quoted = _QUOTED.fullmatch(name)
    return " ".join((quoted[1] if quoted else name).split())
