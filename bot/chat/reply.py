"""A reply, as data. Only an adapter turns it into markup, so users' text always stays text."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
from itertools import accumulate
from typing import Any, NamedTuple

Json = dict[str, Any]


class Style(Enum):
    PLAIN = auto()
    BOLD = auto()
    STRIKE = auto()
    CODE = auto()
    COMMAND = auto()  # code that can be sent as it stands


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    style: Style = Style.PLAIN


@dataclass(frozen=True, slots=True)
class Stretch:
    """Spans whose end may be cut off when the reply is too long."""

    spans: tuple[Span, ...]


Part = Span | Stretch


@dataclass(frozen=True, slots=True)
class Line:
    parts: tuple[Part, ...] = ()
    optional: bool = False  # may be left out when the reply is too long


@dataclass(frozen=True, slots=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    left: tuple[int, ...] = ()  # the columns that hold words rather than numbers


@dataclass(frozen=True, slots=True)
class Bars:
    """A histogram for the terminal, which cannot show the chart: label, chance, text, marked."""

    rows: Sequence[tuple[str, float, str, bool]]


Block = Line | Table | Bars


@dataclass(frozen=True, slots=True)
class Columns:
    """Arrays in a reply's data that stand for a list of rows."""

    arrays: tuple[Any, ...]

    def rows(self) -> list[tuple[Any, ...]]:
        return list(zip(*(array.tolist() for array in self.arrays), strict=True))


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: bytes

    @property
    def is_image(self) -> bool:
        return self.name.endswith(".png")

    def within(self, limit: int) -> File:
        """Zipped, if it is too big to upload as it is."""
        if len(self.content) <= limit:
            return self
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(self.name, self.content)
        return File(f"{self.name}.zip", packed.getvalue())


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str  # short and ASCII; dispatch replaces it with the id that a press sends back


class Rolled(NamedTuple):
    expression: str
    label: str | None
    total: int
    outcome: str | None = None
    percentile: float | None = None  # None if the odds were skipped, or there was no luck in it


class PastRoll(NamedTuple):
    time: int
    owner: str
    name: str
    expression: str
    label: str | None
    total: int
    outcome: str | None
    percentile: float | None


@dataclass(slots=True)
class Reply:
    blocks: list[Block] = field(default_factory=list)  # none: the toast is all there is
    ok: bool = True
    data: Json = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)
    state: Json | None = None  # stored for the buttons, and handed back with each press
    lifetime: timedelta = timedelta(days=7)
    edits: bool = False  # replaces the message whose button was pressed
    toast: str | None = None  # for whoever pressed
    rolls: list[Rolled] = field(default_factory=list)  # stored before the reply is sent
    secret: list[Block] | None = None  # for the asker alone. `blocks` is what the chat is told
    language: str = "en"  # set by dispatch, for what an adapter has to add


def stretch(text: str, style: Style = Style.PLAIN) -> Stretch:
    return Stretch((Span(text, style),))


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Neighbours of one style as one span, and none that is empty."""
    result: list[Span] = []
    for span in spans:
        if result and result[-1].style is span.style:
            result[-1] = Span(result[-1].text + span.text, span.style)
        elif span.text:
            result.append(span)
    return tuple(result)


def command(text: str) -> Span:
    return Span(text.strip(), Style.COMMAND)


def line(*parts: Part | str, optional: bool = False) -> Line:
    return Line(tuple(Span(part) if isinstance(part, str) else part for part in parts), optional)


def joined(pieces: Iterable[Line | Part | str], glue: str = " · ") -> Line:
    parts: list[Part | str] = []
    for piece in pieces:
        parts += [glue, *(piece.parts if isinstance(piece, Line) else [piece])]
    return line(*parts[1:])


def refusal(*blocks: Block) -> Reply:
    return Reply(list(blocks), ok=False)


def toast(text: str, ok: bool = False) -> Reply:
    return Reply(ok=ok, toast=text)


def frozen(blocks: Sequence[Block], longest: int = 1_500) -> list[Any]:
    """Lines as JSON, to be shown later just as they were rolled."""

    def part(each: Part) -> list[Any]:
        if isinstance(each, Span):
            return [each.text, each.style.name]
        lengths = accumulate(len(span.text) for span in each.spans)
        kept = [
            span
            for span, length in zip(each.spans, lengths, strict=True)
            if length - len(span.text) < longest
        ]
        return [[part(span) for span in kept + [Span("…")] * (len(kept) < len(each.spans))]]

    return [[each.optional, [*map(part, each.parts)]] for each in blocks if isinstance(each, Line)]


def thawed(lines: list[Any]) -> list[Block]:
    def span(each: list[Any]) -> Span:
        return Span(each[0], Style[each[1]])

    return [
        Line(
            tuple(span(each) if each[1:] else Stretch(tuple(map(span, each[0]))) for each in parts),
            optional,
        )
        for optional, parts in lines
    ]


class Refused(Exception):
    """Ends a command early with a reply that says why."""

    def __init__(self, *blocks: Block) -> None:
        super().__init__()
        self.reply = refusal(*blocks)
