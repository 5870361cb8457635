"""Shorten a reply until a platform will take it.

Dice and labels are cut first and optional lines go next, so totals are the last to be lost.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from bot.adapters.layout import (
    ELLIPSIS,
    FixedWidthText,
    Layout,
    SpanLine,
    as_text,
    lay_out,
    plain_text,
)
from bot.chat.reply import Block, File, Line, Span, Stretch

Markup = TypeVar("Markup")
Choice = TypeVar("Choice")

_TOO_LONG_FOR_ANY_PLATFORM = 4_500
# The lengths at which stretches are cut, in the order in which they are tried.
_SHORT_CAPS = (75, 50, 32, 20, 12)
_CAPS = (1500, 1000, 700, 500, 350, 240, 160, 110, *_SHORT_CAPS)


class Fitted(NamedTuple, Generic[Markup]):
    markup: Markup
    truncated: bool  # lines that matter were left out


def fit(
    blocks: Sequence[Block], mark_up: Callable[[Layout], Markup], fits: Callable[[Markup], bool]
) -> Fitted[Markup]:
    """The markup of the fullest layout that fits."""

    def fullest(choices: Sequence[Choice], layout_of: Callable[[Choice], Layout]) -> Markup | None:
        """Choices run from long to short. The first usually fits, and the rest are bisected."""
        found = None
        low, middle, high = 0, 0, len(choices)
        while low < high:
            if fits(markup := mark_up(layout_of(choices[middle]))):
                found, high = markup, middle
            else:
                low = middle + 1
            middle = (low + high) // 2
        return found

    if _caps_worth_trying(blocks, (None,)) and fits(whole := mark_up(lay_out(blocks, None))):
        return Fitted(whole, truncated=False)
    needed = [block for block in blocks if not (isinstance(block, Line) and block.optional)]
    for kept, caps in ((blocks, _CAPS), (needed, (*_SHORT_CAPS, 0))):
        if (markup := fullest(_caps_worth_trying(kept, caps), partial(lay_out, kept))) is not None:
            return Fitted(markup, truncated=False)
    layout = lay_out(needed, _SHORT_CAPS[-1])
    numbers_of_lines = range(_lines_worth_trying(layout), 0, -1)
    markup = fullest(numbers_of_lines, partial(_first_lines, layout))
    return Fitted(mark_up(_first_lines(layout, 0)) if markup is None else markup, truncated=True)


def overflow_file(blocks: Sequence[Block]) -> File:
    """The whole of a reply that was truncated."""
    return File("reply.txt", plain_text(blocks).encode("utf-8-sig"))


def _caps_worth_trying(blocks: Sequence[Block], caps: Sequence[int | None]) -> list[int | None]:
    """Those at which the layout is not far too long, found without making it."""
    parts = [part for block in blocks if isinstance(block, Line) for part in block.parts]
    fixed = sum(len(part.text) for part in parts if isinstance(part, Span))
    stretches = [
        sum(len(span.text) for span in part.spans) for part in parts if isinstance(part, Stretch)
    ]
    if fixed + sum(stretches) <= _TOO_LONG_FOR_ANY_PLATFORM:
        return list(caps)
    return [
        cap
        for cap in caps
        if cap is not None
        and fixed + sum(min(length, cap) for length in stretches) <= _TOO_LONG_FOR_ANY_PLATFORM
    ]


def _lines_worth_trying(layout: Layout) -> int:
    return as_text(layout)[:_TOO_LONG_FOR_ANY_PLATFORM].count("\n") + 1


def _first_lines(layout: Layout, count: int) -> Layout:
    """With an ellipsis for the rest. A table counts by its rows."""
    kept: Layout = []
    for item in layout:
        if count <= 0:
            break
        if isinstance(item, FixedWidthText):
            rows = item.text.split("\n")[:count]
            kept.append(FixedWidthText("\n".join(rows)))
            count -= len(rows)
        else:
            kept.append(item)
            count -= 1
    return [*kept, SpanLine((ELLIPSIS,))]
