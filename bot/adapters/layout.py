"""Lay a reply's blocks out as lines of spans and fixed-width tables, ready for any markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from wcwidth import wcswidth

from bot.chat.reply import Bars, Block, Line, Span, Stretch, Style, Table, merged

ELLIPSIS = Span("…")

_PHONE_COLUMNS = 36


@dataclass(frozen=True, slots=True)
class SpanLine:
    spans: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class FixedWidthText:
    text: str  # of several lines


Layout = list[SpanLine | FixedWidthText]


def lay_out(blocks: Sequence[Block], cap: int | None = None) -> Layout:
    """`cap` is the length at which every stretch is cut."""
    layout: Layout = []
    for block in blocks:
        match block:
            case Line():
                layout.append(_span_line(block, cap))
            case Table():
                layout.append(_aligned(block))
            case Bars():
                pass  # the terminal draws these itself, and the platforms have the chart
            case _:
                assert_never(block)
    return layout


def _span_line(line: Line, cap: int | None) -> SpanLine:
    spans: list[Span] = []
    for part in line.parts:
        if isinstance(part, Stretch):
            spans += _cut(part, cap)
        else:
            spans.append(part)
    return SpanLine(merged(spans))


def _cut(stretch: Stretch, cap: int | None) -> Sequence[Span]:
    if cap is None:
        return stretch.spans
    room = cap
    for index, span in enumerate(stretch.spans):
        if len(span.text) > room:
            # Half a number would read as another number.
            head = span.text[:room].rstrip("0123456789")
            return [*stretch.spans[:index], Span(head, span.style), ELLIPSIS]
        room -= len(span.text)
    return stretch.spans


def _aligned(table: Table) -> FixedWidthText:
    rows = [row for row in (table.header, *table.rows) if row]
    widths = [max(wcswidth(cell) for cell in column) for column in zip(*rows, strict=True)]

    def padded(cell: str, column: int) -> str:
        padding = " " * (widths[column] - wcswidth(cell))
        return cell + padding if column in table.left else padding + cell

    gap = "  " if sum(widths) + 2 * len(widths) <= _PHONE_COLUMNS else " "
    lines = [gap.join(padded(cell, column) for column, cell in enumerate(row)) for row in rows]
    return FixedWidthText("\n".join(line.rstrip() for line in lines))


def plain_text(blocks: Sequence[Block]) -> str:
    return as_text(lay_out(blocks))


def as_text(layout: Layout) -> str:
    return "\n".join(
        item.text if isinstance(item, FixedWidthText) else "".join(map(plain_span, item.spans))
        for item in layout
    )


def plain_span(span: Span) -> str:
    return f"~~{span.text}~~" if span.style is Style.STRIKE else span.text
