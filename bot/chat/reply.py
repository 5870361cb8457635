"""A reply, as data. Only an adapter turns it into markup, so users' text always stays text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum, auto
from itertools import groupby
from operator import attrgetter
from typing import Any

from bot.locales.languages import ENGLISH, Language
from core.tabletop.history import LoggedRoll

Json = dict[str, Any]

# Every platform takes a file of a little over this. Whatever makes one keeps it within that.
FILE_BYTES = 10**7

_TEXT, _STYLE = attrgetter("text"), attrgetter("style")


class Style(StrEnum):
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

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


Inline = Span | Stretch


@dataclass(frozen=True, slots=True)
class Line:
    parts: tuple[Inline, ...] = ()
    optional: bool = False  # may be left out when the reply is too long

    def as_optional(self) -> Line:
        return Line(self.parts, optional=True)

    @property
    def text(self) -> str:
        """Without any styles."""
        return "".join(part.text for part in self.parts)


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

    @property
    def is_zipped(self) -> bool:
        """It holds one file, whose name is its own without the ending."""
        return self.name.endswith(".zip")


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str  # short and ASCII; dispatch replaces it with the id that a press sends back


@dataclass(frozen=True, slots=True)
class NextQuestion:
    """A button that asks it for whoever presses."""

    label: str
    command: str


@dataclass(frozen=True, slots=True)
class Mention:
    """The one person whom a message notifies. Nothing in its text can notify anyone."""

    user: str  # a `User.id`
    name: str  # shown where the platform does not supply theirs

    def account_on(self, platform: str) -> int | None:
        """None for someone who writes as a group or channel."""
        number = self.user.removeprefix(f"{platform}:")
        return int(number) if number.isdecimal() else None


@dataclass(slots=True)
class Reply:
    blocks: list[Block] = field(default_factory=list)  # none: the toast is all there is
    ok: bool = True
    data: Json = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    buttons: list[list[Button]] = field(default_factory=list)
    state: object = (
        None  # handed back with each press. Its type picks one of the command's `Buttons`
    )
    offers: Sequence[str] = ()  # whole commands that are readings of what was typed
    offer_labels: dict[str, str] = field(default_factory=dict)  # where a command says too little
    next_questions: Sequence[NextQuestion] = ()
    subject: str = ""  # what they are about, where a chat can turn to another, such as a league
    meant_for: str | None = None  # another command, which answers the same text instead
    lifetime: timedelta = timedelta(days=7)
    edits: bool = False  # replaces the message whose button was pressed
    continues: bool = False  # a follow-up whose state is shared with the message that it follows
    live: str = ""  # it is the message of this command that is kept up to date
    outdates: str = ""  # the live message of this command
    mention: Mention | None = None  # only a new message notifies them: an edit cannot
    toast: str | None = None  # for whoever pressed
    toast_lines: Sequence[Line] = ()  # the same with its styles, if it had any
    rolls: list[LoggedRoll] = field(default_factory=list)  # stored before the reply is sent
    secret: list[Block] | None = None  # for the asker alone. `blocks` is what the chat is told
    language: Language = ENGLISH  # set by dispatch, for what an adapter has to add

    def expiry(self, now: int) -> int:
        """When its buttons stop working, if it is sent or changed now."""
        return now + int(self.lifetime.total_seconds())


def stretch(text: str, style: Style = Style.PLAIN) -> Stretch:
    return Stretch((Span(text, style),))


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Neighbours of one style as one span, and none that is empty."""
    result = []
    for style, neighbours in groupby(filter(_TEXT, spans), _STYLE):
        first, *others = neighbours
        text = "".join([first.text, *map(_TEXT, others)])
        result.append(Span(text, style) if others else first)
    return tuple(result)


def command_text(text: str) -> Span:
    return Span(text.strip(), Style.COMMAND)


def line_of(*parts: Inline | str, optional: bool = False) -> Line:
    return Line(tuple(Span(part) if isinstance(part, str) else part for part in parts), optional)


def joined(pieces: Iterable[Line | Inline | str], glue: str = " · ") -> Line:
    parts: list[Inline | str] = []
    for piece in pieces:
        parts += [glue, *(piece.parts if isinstance(piece, Line) else [piece])]
    return line_of(*parts[1:])


def refusal(*blocks: Block) -> Reply:
    return Reply(list(blocks), ok=False)


def toast(text: str, ok: bool = False) -> Reply:
    return Reply(ok=ok, toast=text)


class Refused(Exception):
    """Ends a command early with a reply that says why."""

    def __init__(self, *blocks: Block, offers: Sequence[str] = ()) -> None:
        super().__init__()
        self.reply = refusal(*blocks)
        self.reply.offers = offers
