"""Bring every language's catalogue in line with the messages in the source."""

import io
from contextlib import redirect_stderr
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.locales.languages import ENGLISH, LANGUAGES

ROOT = Path(__file__).parent.parent
TRANSLATED = [language for language in LANGUAGES if language is not ENGLISH]

_WITH_CONTEXT = ((1, "c"), 2)
KEYWORDS = {
    "t": (1,),
    "line": (1,),
    "N_": (1,),
    "plural": (1, 2),
    "plural_in_context": ((1, "c"), 2, 3),
    "in_context": _WITH_CONTEXT,
    "NC_": _WITH_CONTEXT,
}
_HEADER = {
    "project": "Oddsbot",
    "version": "0",
    "msgid_bugs_address": "-",
    "last_translator": "-",
    "language_team": "-",
}


def path_of(language):
    return ROOT / "bot" / "locales" / f"{language.locale}.po"


def template():
    found = Catalog()
    for package in ("bot", "core"):
        # Babel warns of every f-string in a call, though ours are values and never messages.
        with redirect_stderr(io.StringIO()):
            messages = list(extract_from_dir(ROOT / package, keywords=KEYWORDS))
        for file, _, message, _, context in messages:
            found.add(message, context=context, locations=[(f"{package}/{file}", None)])
    return found


def read(language):
    if not path_of(language).exists():
        return Catalog(language.locale, header_comment="# Oddsbot", fuzzy=False, **_HEADER)
    with path_of(language).open("rb") as file:
        return read_po(file)


def write(language, catalogue):
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        # Babel takes the % in "60% a game" for a placeholder. The tests check the real ones.
        message.flags -= {"python-format", "python-brace-format"}
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True)


if __name__ == "__main__":
    for translated in TRANSLATED:
        write(translated, read(translated))
