"""A reply as a Discord message."""

from __future__ import annotations

import io
import re
from typing import Any

import discord

from bot.adapters.layout import Laid, fit, overflow_file
from bot.chat.reply import Button, File, Reply, Span, Style, line_of

LIMIT = 2000

# Emphasis, code and spoilers; mentions, emoji and times in <>; the end of a masked link.
_SPECIAL = re.compile(r"[\\*_~`|]|<(?=[^\s0-9=])|(?<=\])\(")
_BLOCK_START = re.compile(r"^(\s*(?:[0-9]+(?=\.\s))?)([#>]|[-.](?=[\s#]))")
_WRAPPERS = {Style.PLAIN: "", Style.BOLD: "**", Style.STRIKE: "~~"}


def _span(span: Span) -> str:
    text = span.text.replace("\n", " ")
    if span.style not in _WRAPPERS:
        return f"`{text.replace('`', 'ˋ')}`"  # nothing can escape a backtick in code
    wrapper = _WRAPPERS[span.style]
    return wrapper + _SPECIAL.sub(lambda found: "\\" + found[0], text) + wrapper


def _markdown(laid: Laid) -> str:
    return "\n".join(
        f"```\n{each.replace('`', 'ˋ')}\n```"
        if isinstance(each, str)
        else _BLOCK_START.sub(lambda found: f"{found[1]}\\{found[2]}", "".join(map(_span, each)))
        for each in laid
    )


def message(reply: Reply, file_limit: int) -> tuple[str, list[discord.File], Any]:
    """The content, the files and the view."""
    blocks = reply.blocks or [line_of(each) for each in (reply.toast or "").splitlines()]
    content = ""

    def fits(laid: Laid) -> bool:
        nonlocal content
        return len(content := _markdown(laid)) <= LIMIT

    laid, lost = fit(blocks, fits)
    files = [*reply.files, overflow_file(blocks)] if lost else reply.files
    uploads = [_upload(each.within(file_limit)) for each in files]
    return _markdown(laid) if lost else content, uploads, _Buttons(reply.buttons)


def _upload(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name)


class _Buttons(discord.ui.View):
    """Only drawn, never kept in memory: a press finds its state by its id, even after a restart."""

    def __init__(self, rows: list[list[Button]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        plain = {
            "type": discord.ComponentType.button.value,
            "style": discord.ButtonStyle.secondary.value,
        }
        return [
            {
                "type": discord.ComponentType.action_row.value,
                "components": [
                    plain | {"label": each.label[:80], "custom_id": each.action} for each in row
                ],
            }
            for row in self._rows
        ]
