"""The games. Each file here declares one `GAME`, and nothing else has to know of it."""

from __future__ import annotations

import importlib
import pkgutil

from core.dice.game import Game

_FOUND: list[Game] = [
    importlib.import_module(f"{__name__}.{module.name}").GAME
    for module in pkgutil.iter_modules(__path__)
]

GAMES = {game.name: game for game in sorted(_FOUND, key=lambda game: game.name)}
