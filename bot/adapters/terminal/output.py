"""Show a reply: in colour for a person, or as one line of JSON for a program."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path

from bot.adapters.layout import lay_out, plain_span, plain_text
from bot.chat.reply import Bars, Columns, Reply, Style

_STYLES = {
    Style.BOLD: "bold",
    Style.STRIKE: "strike dim",
    Style.CODE: "cyan",
    Style.COMMAND: "green",
}
_EIGHTHS = " ▏▎▍▌▋▊▉"


def print_json(reply: Reply, paths: Sequence[Path]) -> None:
    answer = {
        "ok": reply.ok,
        "text": plain_text(reply.blocks),
        "files": [str(path) for path in paths],
        "buttons": [button.label for row in reply.buttons for button in row],
        "data": reply.data,
    }
    text = json.dumps(answer, ensure_ascii=False, allow_nan=False, default=Columns.rows)
    # Some readers end a line at these too.
    print(text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029"), flush=True)


def print_pretty(reply: Reply, paths: Sequence[Path]) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, soft_wrap=True)
    for index, each in enumerate(lay_out(reply.blocks)):
        text = Text(style="yellow" if not reply.ok and not index else "")
        for span in [] if isinstance(each, str) else each:
            text.append(
                span.text if console.color_system else plain_span(span), _STYLES.get(span.style)
            )
        console.print(Text(each) if isinstance(each, str) else text)
    for bars in (block for block in reply.blocks if isinstance(block, Bars)):
        console.print()
        indent, tallest = (
            max(len(row[0]) for row in bars.rows),
            max(row[1] for row in bars.rows) or 1,
        )
        room = max(10, min(44, console.width - indent - 16))
        for label, p, figure, marked in bars.rows:
            whole, part = divmod(round(p / tallest * room * 8), 8)
            bar = ("█" * whole + _EIGHTHS[part].strip(), "dark_orange" if marked else "blue")
            console.print(
                Text.assemble(f"{label:>{indent}} ", bar, (f" {figure}{' ◀' * marked}", "dim"))
            )
    for path in paths:
        console.print(Text(str(path), "dim underline"))
    for row in reply.buttons:
        console.print(Text(" ".join(f"[{button.label}]" for button in row), "magenta"))
