"""Lines that are stored, to be shown later just as they were rolled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat.reply import Block, Inline, Json, Line, Span, Stretch

_LONGEST_STRETCH = 1_500  # no platform would show more of one


def to_keep(blocks: Sequence[Block]) -> tuple[Line, ...]:
    return tuple(
        replace(block, parts=tuple(map(_shortened, block.parts)))
        for block in blocks
        if isinstance(block, Line)
    )


def _shortened(part: Inline) -> Inline:
    if isinstance(part, Span):
        return part
    length = 0
    for index, span in enumerate(part.spans):
        if length >= _LONGEST_STRETCH:
            return Stretch((*part.spans[:index], Span("…")))
        length += len(span.text)
    return part


def from_bare_lists(lines: list[Any]) -> list[Json]:
    """For upgrading documents of version 1.

    There a line was `[optional, parts]`, a span `[text, style]` and a stretch `[spans]`.
    """

    def upgraded(part: list[Any]) -> Json:
        if len(part) == 1:
            return {"spans": [upgraded(span) for span in part[0]]}
        text, style = part
        return {"text": text, "style": style.lower()}

    return [
        {"optional": optional, "parts": [upgraded(part) for part in parts]}
        for optional, parts in lines
    ]
