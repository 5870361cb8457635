"""Shorten a reply until a platform will take it.

Dice and labels are cut first and optional lines go next, so totals are the last to be lost.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.adapters.layout import ELLIPSIS, FixedWidthText, Layout, SpanLine, lay_out, plain_text
from bot.chat.reply import Block, File, Line, Stretch

Markup = TypeVar("Markup")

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
    needed = [block for block in blocks if not (isinstance(block, Line) and block.optional)]
    for layout in _layouts_from_fullest(blocks, needed):
        if fits(markup := mark_up(layout)):
            return Fitted(markup, truncated=False)
    layout = lay_out(needed, _SHORT_CAPS[-1])
    while True:
        markup = mark_up([*layout, SpanLine((ELLIPSIS,))])
        if not layout or fits(markup):
            return Fitted(markup, truncated=True)
        _drop_last_line(layout)


def overflow_file(blocks: Sequence[Block]) -> File:
    """The whole of a reply that was truncated."""
    return File("reply.txt", plain_text(blocks).encode("utf-8-sig"))


def _layouts_from_fullest(blocks: Sequence[Block], needed: Sequence[Block]) -> Iterator[Layout]:
    for kept, caps in ((blocks, (None, *_CAPS)), (needed, (*_SHORT_CAPS, 0))):
        for cap in caps:
            if _length_of_stretches(kept, cap) <= _TOO_LONG_FOR_ANY_PLATFORM:
                yield lay_out(kept, cap)


def _length_of_stretches(blocks: Sequence[Block], cap: int | None) -> int:
    """Roughly, which is enough to skip a layout that is far too long without making it."""
    stretches = (
        part
        for block in blocks
        if isinstance(block, Line)
        for part in block.parts
        if isinstance(part, Stretch)
    )
    lengths = (sum(len(span.text) for span in stretch.spans[:cap]) for stretch in stretches)
    return sum(length if cap is None else min(length, cap) for length in lengths)


def _drop_last_line(layout: Layout) -> None:
    last = layout.pop()
    if isinstance(last, FixedWidthText) and "\n" in last.text:
        layout.append(FixedWidthText(last.text.rpartition("\n")[0]))
