"""Word messages in one language.

In a message, `**this**` is bold and `` `this` `` is code. Markup is read from the message alone,
never from the values that fill it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from string import Formatter
from typing import NamedTuple

from bot.chat.reply import Inline, Line, Span, Stretch, Style
from bot.locales.catalogues import translate, translate_plural
from bot.locales.languages import ENGLISH, Language
from core.messages import NC_

_MARKUP = re.compile(r"\*\*(?P<bold>.+?)\*\*|`(?P<code>.+?)`|(?P<plain>.[^*`]*)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Translator:
    """Always named `t`, which is one of the names that the extraction of messages looks for."""

    language: Language

    def __call__(self, message: str, /, **values: object) -> str:
        return translate(self.language.locale, message).format(**values)

    def in_context(self, context: str, message: str, /, **values: object) -> str:
        """For a message whose English has several meanings, such as "Table"."""
        return self(NC_(context, message), **values)

    def plural(self, singular: str, plural: str, number: float) -> str:
        """Such as "1 win" and "2 wins". The messages call the number `n`."""
        return self.plural_in_context("", singular, plural, number)

    def plural_in_context(self, context: str, singular: str, plural: str, number: float) -> str:
        message = translate_plural(self.language.locale, singular, plural, number, context)
        return message.format(n=f"{number:,.10g}")

    def example(self, text: str) -> str:
        """A command's text, which may hold braces of its own."""
        return translate(self.language.locale, text)

    def line(self, message: str, /, **values: object) -> Line:
        """A value may be text, a span, a stretch or another line."""
        return Line(tuple(_filled(translate(self.language.locale, message), values)))

    @property
    def comma(self) -> str:
        return self.language.comma

    @property
    def space(self) -> str:
        return self.language.space


IN_ENGLISH = Translator(ENGLISH)


class _Piece(NamedTuple):
    style: Style
    text: str
    names_a_value: bool = False


@cache  # keyed by the catalogues' own messages, so it cannot grow past them
def _pieces(template: str) -> list[_Piece]:
    pieces = []
    for found in _MARKUP.finditer(template):
        if code := found["code"]:
            pieces.append(_Piece(Style.COMMAND if code.startswith("/") else Style.CODE, code))
            continue
        style = Style.BOLD if found["bold"] else Style.PLAIN
        for literal, name, _, _ in Formatter().parse(found["bold"] or found["plain"]):
            if literal:
                pieces.append(_Piece(style, literal))
            if name:
                pieces.append(_Piece(style, name, names_a_value=True))
    return pieces


def _filled(template: str, values: dict[str, object]) -> Iterator[Inline]:
    for style, text, names_a_value in _pieces(template):
        if style in (Style.CODE, Style.COMMAND):
            yield Span(text.format(**values), style)
            continue
        value = values[text] if names_a_value else text
        if isinstance(value, Line):
            yield from value.parts
        elif isinstance(value, Span | Stretch):
            yield value
        else:
            yield Span(str(value), style)
