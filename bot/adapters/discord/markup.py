"""A reply as a Discord message."""

from __future__ import annotations

import io
import re
from typing import NamedTuple

import discord

from bot.adapters.discord.internals import RawComponents
from bot.adapters.layout import FixedWidthText, Layout, SpanLine
from bot.adapters.shortening import fit, overflow_file
from bot.chat.reply import Button, File, Json, Reply, Span, Style, line_of

CONTENT_LIMIT = 2000
_LABEL_LIMIT = 80

# Emphasis, code and spoilers; mentions, emoji and times in <>; the end of a masked link.
_SPECIAL = re.compile(r"[\\*_~`|]|<(?=[^\s0-9=])|(?<=\])\(")
# What would make a line a heading, a quotation or an item of a list.
_BLOCK_START = re.compile(r"^(\s*(?:[0-9]+(?=\.\s))?)([#>]|[-.](?=[\s#]))")
_WRAPPERS = {Style.PLAIN: "", Style.BOLD: "**", Style.STRIKE: "~~"}


class DiscordMessage(NamedTuple):
    content: str
    files: list[discord.File]
    view: discord.ui.View


def message(reply: Reply, file_limit: int) -> DiscordMessage:
    blocks = reply.blocks or [line_of(line) for line in (reply.toast or "").splitlines()]
    content, truncated = fit(blocks, _markdown, lambda content: len(content) <= CONTENT_LIMIT)
    files = [*reply.files, overflow_file(blocks)] if truncated else reply.files
    return DiscordMessage(
        content=content,
        files=[_upload(file.within(file_limit)) for file in files],
        view=RawComponents([_action_row(row) for row in reply.buttons]),
    )


def _markdown(layout: Layout) -> str:
    return "\n".join(
        _code_block(item) if isinstance(item, FixedWidthText) else _line(item) for item in layout
    )


def _code_block(table: FixedWidthText) -> str:
    return f"```\n{_without_backticks(table.text)}\n```"


def _line(line: SpanLine) -> str:
    text = "".join(map(_span, line.spans))
    return _BLOCK_START.sub(lambda found: f"{found[1]}\\{found[2]}", text)


def _span(span: Span) -> str:
    text = span.text.replace("\n", " ")
    if span.style in (Style.CODE, Style.COMMAND):
        return f"`{_without_backticks(text)}`"
    wrapper = _WRAPPERS[span.style]
    return wrapper + _SPECIAL.sub(lambda found: "\\" + found[0], text) + wrapper


def _without_backticks(code: str) -> str:
    """Nothing can escape a backtick in code, so a character that looks like one stands in."""
    return code.replace("`", "ˋ")


def _upload(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name)


def _action_row(buttons: list[Button]) -> Json:
    return {
        "type": discord.ComponentType.action_row.value,
        "components": [
            {
                "type": discord.ComponentType.button.value,
                "style": discord.ButtonStyle.secondary.value,
                "label": button.label[:_LABEL_LIMIT],
                "custom_id": button.action,
            }
            for button in buttons
        ],
    }
