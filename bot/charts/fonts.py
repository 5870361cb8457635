"""Find an installed font for each language."""

from __future__ import annotations

import logging
from functools import cache

from matplotlib import font_manager

from bot.locales.languages import LANGUAGES, Language

_BUILT_IN = "DejaVu Sans"


def families_for(language: Language) -> list[str]:
    """In the order in which they are tried. A name on a chart may be in any language."""
    families = [_BUILT_IN, font_for(language), *map(font_for, LANGUAGES)]
    return [family for family in dict.fromkeys(families) if family]


@cache
def characters_of(family: str) -> frozenset[int]:
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return frozenset(font_manager.get_font(path).get_charmap())


@cache
def font_for(language: Language) -> str | None:
    """None if no installed font has its characters."""
    if not language.font_sample:
        return _BUILT_IN
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    manager = font_manager.fontManager
    # Matplotlib's list of fonts is cached, and misses those installed since.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        if _can_write(path, language.font_sample):
            manager.addfont(path)

    def rank(font: font_manager.FontEntry) -> int:
        for index, preferred in enumerate(language.fonts):
            if font.name.startswith(preferred):
                return index
        return len(language.fonts)

    for font in sorted(manager.ttflist, key=rank):
        # Last Resort has every character, as a box.
        if "Last Resort" not in font.name and _can_write(font.fname, language.font_sample):
            return font.name
    return None


def _can_write(path: str, sample: str) -> bool:
    try:
        font = font_manager.get_font(path)
    except (OSError, RuntimeError):
        return False
    return all(font.get_char_index(ord(character)) for character in sample)
