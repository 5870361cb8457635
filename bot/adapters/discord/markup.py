"""A reply as a Discord message."""

from __future__ import annotations

import io
import re
from typing import Any

import discord

from bot.adapters.layout import Laid, fit, overflow_file
from bot.reply import File, Reply, Span, Style, line

LIMIT = 2000

# Emphasis, code and spoilers; mentions, emoji and times in <>; the end of a masked link.
_SPECIAL = re.compile(r"[\\*_~`|]|<(?=[^\s0-9=])|(?<=\])\(")
_BLOCK_START = re.compile(r"^(\s*(?:[0-9]+(?=\.\s))?)([#>]|[-.](?=[\s#]))")
_WRAPPERS = {Style.PLAIN: "", Style.BOLD: "**", Style.STRIKE: "~~"}


def _span(span: Span) -> str:
    text = span.text.replace("\n", " ")
    if span.style not in _WRAPPERS:
        return f"`{text.replace('`', 'ˋ')}`"  # nothing can escape a backtick in code
    return _WRAPPERS[span.style] + _SPECIAL.sub(r"\\\g<0>", text) + _WRAPPERS[span.style]


def _markdown(laid: Laid) -> str:
    return "\n".join(
        f"```\n{each.replace('`', 'ˋ')}\n```"
        if isinstance(each, str)
        else _BLOCK_START.sub(r"\1\\\2", "".join(map(_span, each)))
        for each in laid
    )


def message(reply: Reply, file_limit: int) -> tuple[str, list[discord.File], Any]:
    """The content, the files and the view."""
    blocks = reply.blocks or [line(each) for each in (reply.toast or "").splitlines()]
    laid, lost = fit(blocks, lambda laid: len(_markdown(laid)) <= LIMIT)
    files = [*reply.files, overflow_file(blocks)] if lost else reply.files
    uploads = [_upload(each.within(file_limit)) for each in files]
    return _markdown(laid), uploads, _view(reply)


def _upload(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content), file.name)


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, buttons in enumerate(reply.buttons):
        for button in buttons:
            view.add_item(
                discord.ui.Button(label=button.label[:80], custom_id=button.action, row=row)
            )
    # A stopped view is not kept in memory. Presses find their state by id, even after a restart.
    view.stop()
    return view
