"""The languages that the bot speaks. English is the source; the others are gettext catalogues.

In a message, `**this**` is bold and `` `this` `` is code. Markup is read from the message alone,
never from the values that fill it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import resources
from string import Formatter

from bot.chat.reply import Line, Part, Span, Stretch, Style

LANGUAGES = {"en": "English", "zh": "中文"}

_MARKUP = re.compile(r"\*\*(.+?)\*\*|`(.+?)`")


def later(message: str) -> str:
    """Mark a message that is translated where it is used."""
    return message


@dataclass(frozen=True, slots=True)
class Translator:
    language: str

    def __call__(self, message: str, /, **values: object) -> str:
        return _catalogue(self.language).get(message, message).format(**values)

    def example(self, text: str) -> str:
        """A command's text, which may hold braces of its own."""
        return _catalogue(self.language).get(text, text)

    def line(self, message: str, /, **values: object) -> Line:
        """A value may be text, a span, a stretch or another line."""
        return Line(tuple(_filled(_catalogue(self.language).get(message, message), values)))

    def count(self, one: str, many: str, n: float) -> str:
        """Such as "1 win" and "2 wins". Chinese has no plural, so only `many` is translated."""
        message = one if n == 1 and self.language == "en" else many
        return self(message, n=f"{n:,.10g}")

    @property
    def comma(self) -> str:
        return "、" if self.language == "zh" else ", "

    @property
    def space(self) -> str:
        """What stands between two sentences."""
        return "" if self.language == "zh" else " "


ENGLISH = Translator("en")
CHINESE = Translator("zh")


@cache
def _catalogue(language: str) -> dict[str, str]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    with resources.files(__package__).joinpath(f"{language}.po").open("rb") as file:
        return {str(each.id): str(each.string) for each in read_po(file) if each.id and each.string}


@cache  # keyed by the catalogue's own messages, so it cannot grow past them
def _pieces(template: str) -> list[tuple[Style, str, bool]]:
    """Each piece's style and text, and whether that text is the name of a value."""
    pieces = []
    for index, text in enumerate(_MARKUP.split(template)):
        if text and index % 3 == 2:
            pieces.append((Style.COMMAND if text[0] == "/" else Style.CODE, text, False))
        elif text:
            style = Style.BOLD if index % 3 else Style.PLAIN
            for literal, name, _, _ in Formatter().parse(text):
                pieces += [(style, literal, False)] if literal else []
                pieces += [(style, name, True)] if name else []
    return pieces


def _filled(template: str, values: dict[str, object]) -> Iterator[Part]:
    for style, text, is_name in _pieces(template):
        if style in (Style.CODE, Style.COMMAND):
            yield Span(text.format(**values), style)
        elif isinstance(value := values[text] if is_name else text, Line):
            yield from value.parts
        else:
            yield value if isinstance(value, Span | Stretch) else Span(str(value), style)
