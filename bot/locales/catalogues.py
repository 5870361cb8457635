"""Look messages up in a language's gettext catalogue."""

from __future__ import annotations

import io
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib import resources

from bot.locales.languages import ENGLISH
from core.messages import CONTEXT_SEPARATOR


@cache
def _catalogue(locale: str) -> NullTranslations:
    """Compiled on first use, so that there is no built file to fall out of date."""
    if locale == ENGLISH.locale:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with resources.files(__package__).joinpath(f"{locale}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def translate(locale: str, message: str) -> str:
    """A message that has no translation stays English."""
    context, _, text = message.rpartition(CONTEXT_SEPARATOR)
    if context:
        return _catalogue(locale).pgettext(context, text)
    return _catalogue(locale).gettext(text) if text else ""  # gettext keeps its header under ""


def translate_plural(
    locale: str, singular: str, plural: str, number: float, context: str = ""
) -> str:
    # gettext's rules know only whole numbers. A fraction, as in "4.5 points", is worded like 2.
    whole_number = int(number) if number == int(number) else 2
    if context:
        return _catalogue(locale).npgettext(context, singular, plural, whole_number)
    return _catalogue(locale).ngettext(singular, plural, whole_number)
