"""Show a reply to a person, in colour where the terminal has it."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from rich.console import Console
from rich.text import Text

from bot.adapters.layout import FixedWidthText, SpanLine, lay_out, plain_span
from bot.chat.reply import Bars, Reply, Style

_STYLES = {
    Style.BOLD: "bold",
    Style.STRIKE: "strike dim",
    Style.CODE: "cyan",
    Style.COMMAND: "green",
}
_EIGHTHS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")
# In columns: the range of the longest bar's length, and what the text beside it may need.
_SHORTEST_FULL_BAR = 10
_LONGEST_FULL_BAR = 44
_ROOM_BESIDE_BAR = 16


def print_pretty(reply: Reply, paths: Sequence[Path]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for index, item in enumerate(lay_out(reply.blocks)):
        if isinstance(item, FixedWidthText):
            console.print(Text(item.text))
        else:
            _print_line(console, item, as_warning=index == 0 and not reply.ok)
    for block in reply.blocks:
        if isinstance(block, Bars):
            _print_bars(console, block)
    for path in paths:
        console.print(Text(str(path), "dim underline"))
    for row in reply.buttons:
        console.print(Text(" ".join(f"[{button.label}]" for button in row), "magenta"))


def _print_line(console: Console, line: SpanLine, as_warning: bool) -> None:
    text = Text(style="yellow" if as_warning else "")
    for span in line.spans:
        shown = span.text if console.color_system else plain_span(span)
        text.append(shown, _STYLES.get(span.style))
    console.print(text)


def _print_bars(console: Console, bars: Bars) -> None:
    label_width = max(len(label) for label, _, _, _ in bars.rows)
    largest = max(chance for _, chance, _, _ in bars.rows) or 1
    room = console.width - label_width - _ROOM_BESIDE_BAR
    full_bar = max(_SHORTEST_FULL_BAR, min(_LONGEST_FULL_BAR, room))
    console.print()
    for label, chance, figure, marked in bars.rows:
        whole, eighths = divmod(round(chance / largest * full_bar * 8), 8)
        row = Text(f"{label:>{label_width}} ")
        row.append("█" * whole + _EIGHTHS[eighths], "dark_orange" if marked else "blue")
        row.append(f" {figure} ◀" if marked else f" {figure}", "dim")
        console.print(row)
