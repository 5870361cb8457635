"""Lay a reply's blocks out as spans, and shorten them until a platform will take them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from wcwidth import wcswidth

from bot.chat.reply import Block, File, Line, Span, Stretch, Style, Table, merged

Laid = list[list[Span] | str]  # lines of spans, and tables as fixed-width text

_NO_PLATFORM_TAKES = 4_500
_STRETCH_CAPS = (1500, 1000, 700, 500, 350, 240, 160, 110, 75, 50, 32, 20, 12)


def lay_out(blocks: Sequence[Block], cap: int | None = None) -> Laid:
    """`cap` is the length at which every stretch is cut."""
    laid: Laid = []
    for block in blocks:
        if isinstance(block, Table):
            laid.append(_grid(block))
        elif isinstance(block, Line):
            parts = [
                _cut(part, cap) if isinstance(part, Stretch) else [part] for part in block.parts
            ]
            laid.append(list(merged(chain.from_iterable(parts))))
    return laid


def fit(blocks: Sequence[Block], fits: Callable[[Laid], bool]) -> tuple[Laid, bool]:
    """The fullest layout that fits, and whether lines that matter had to go.

    Dice and labels are cut first and optional lines go next, so totals are the last to be lost.
    """
    needed = [block for block in blocks if not (isinstance(block, Line) and block.optional)]
    for kept, cap in _shortenings(blocks, needed):
        if _length(kept, cap) <= _NO_PLATFORM_TAKES and fits(laid := lay_out(kept, cap)):
            return laid, False
    laid = lay_out(needed, _STRETCH_CAPS[-1])
    while laid and not fits([*laid, [Span("…")]]):
        last = laid.pop()
        if isinstance(last, str) and "\n" in last:
            laid.append(last.rpartition("\n")[0])
    return [*laid, [Span("…")]], True


def _length(blocks: Sequence[Block], cap: int | None) -> int:
    """Of the stretches alone, and roughly: enough to skip hopeless layouts without making them."""
    stretches = (
        part
        for block in blocks
        if isinstance(block, Line)
        for part in block.parts
        if isinstance(part, Stretch)
    )
    lengths = (sum(len(span.text) for span in part.spans[:cap]) for part in stretches)
    return sum(length if cap is None else min(length, cap) for length in lengths)


def _shortenings(
    blocks: Sequence[Block], needed: Sequence[Block]
) -> Iterator[tuple[Sequence[Block], int | None]]:
    yield blocks, None
    yield from ((blocks, cap) for cap in _STRETCH_CAPS)
    yield from ((needed, cap) for cap in (*_STRETCH_CAPS[-5:], 0))


def _cut(part: Stretch, cap: int | None) -> Sequence[Span]:
    if cap is None:
        return part.spans
    room = cap
    for index, span in enumerate(part.spans):
        if len(span.text) > room:
            # Half a number would read as another number.
            head = span.text[:room].rstrip("0123456789")
            return [*part.spans[:index], Span(head, span.style), Span("…")] if cap else [Span("…")]
        room -= len(span.text)
    return part.spans


def _grid(table: Table) -> str:
    rows = [row for row in (table.header, *table.rows) if row]
    widths = [max(wcswidth(cell) for cell in column) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        gap = " " * (widths[column] - wcswidth(cell))
        return cell + gap if column in table.left else gap + cell

    glue = "  " if sum(widths) + 2 * len(widths) <= 36 else " "  # a phone shows about 36 columns
    return "\n".join(
        glue.join(padded(cell, i) for i, cell in enumerate(row)).rstrip() for row in rows
    )


def plain_text(blocks: Sequence[Block]) -> str:
    return as_text(lay_out(blocks))


def as_text(laid: Laid) -> str:
    return "\n".join(
        each if isinstance(each, str) else "".join(map(plain_span, each)) for each in laid
    )


def plain_span(span: Span) -> str:
    return f"~~{span.text}~~" if span.style is Style.STRIKE else span.text


def overflow_file(blocks: Sequence[Block]) -> File:
    return File("reply.txt", plain_text(blocks).encode("utf-8-sig"))
