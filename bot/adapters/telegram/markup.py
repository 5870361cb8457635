"""A reply as Telegram's HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from bot.adapters.layout import Laid, as_text, fit, plain_span
from bot.chat.reply import Block, Reply, Span, Style

TEXT_LIMIT, CAPTION_LIMIT, TOAST_LIMIT = 4096, 1024, 200

_ENTITY_LIMIT = 95
_TAGS = {Style.BOLD: "b", Style.STRIKE: "s", Style.CODE: "code", Style.COMMAND: "code"}
# Telegram turns @name into a mention, and /word into a command, anywhere but in code.
_LIVE = re.compile(
    r"((?:(?<![a-zA-Z0-9])@[a-zA-Z0-9_]{3,}|(?<![\w/<>])/[a-zA-Z]\w*)(?:.*@[a-zA-Z0-9_]+)?)"
)
_COMMAND_NAME = re.compile(r"/[a-z]+")


class Text(NamedTuple):
    html: str
    size: int
    lost: bool  # lines that matter were left out


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _styled(laid: Laid, bot_name: str | None, sparing: bool) -> list[tuple[str, str]]:
    """Pairs of a tag and a text. `sparing` keeps only the tags that safety needs."""
    pieces: list[tuple[str, str]] = []
    for each in laid:
        for span in [] if isinstance(each, str) else each:
            pieces += _pieces(span, bot_name, sparing)
        pieces += [("pre", each), ("", "\n")] if isinstance(each, str) else [("", "\n")]
    return pieces[:-1]


def _pieces(span: Span, bot_name: str | None, sparing: bool) -> list[tuple[str, str]]:
    tag, text = _TAGS.get(span.style, ""), span.text
    if span.style is Style.COMMAND and bot_name:
        text = _COMMAND_NAME.sub(rf"\g<0>@{bot_name}", text, count=1)
    if tag == "code":
        return [(tag, text)]
    if sparing:
        tag, text = "", plain_span(span)
    return [
        ("code" if index % 2 else tag, part) for index, part in enumerate(_LIVE.split(text)) if part
    ]


def render(reply: Reply, bot_name: str | None) -> Text:
    """Suggested commands carry `bot_name`, without which a group may not pass them on."""

    def pieces(laid: Laid) -> list[tuple[str, str]]:
        full = _styled(laid, bot_name, sparing=False)
        return full if _entities(full) <= _ENTITY_LIMIT else _styled(laid, bot_name, sparing=True)

    def fits(laid: Laid) -> bool:
        styled = pieces(laid)
        return _size(styled) <= TEXT_LIMIT and _entities(styled) <= _ENTITY_LIMIT

    laid, lost = fit(reply.blocks, fits)
    styled = pieces(laid)
    escaped = ((tag, html.escape(text, quote=False)) for tag, text in styled)
    markup = "".join(f"<{tag}>{text}</{tag}>" if tag else text for tag, text in escaped)
    return Text(markup, _size(styled), lost)


def _size(pieces: list[tuple[str, str]]) -> int:
    return units("".join(text for _, text in pieces))


def _entities(pieces: list[tuple[str, str]]) -> int:
    return sum(bool(tag) for tag, _ in pieces)


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(button.label, callback_data=button.action) for button in row]
        for row in reply.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def alert(blocks: Sequence[Block]) -> str:
    """As much as a pop-up holds, with the totals kept."""
    laid, _ = fit(blocks, lambda laid: units(as_text(laid)) <= TOAST_LIMIT)
    return as_text(laid)


def toast(text: str) -> str:
    if units(text) <= TOAST_LIMIT:
        return text
    return text.encode("utf-16-le")[: 2 * TOAST_LIMIT - 2].decode("utf-16-le", "ignore") + "…"
