"""What reaches a command, the same from every platform."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.chat.reply import Json
from bot.locales import ENGLISH, Translator

# Control characters, direction overrides and lone surrogates: none is text that can be shown.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NAME_LENGTH = 64


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def display_name(text: str) -> str:
    return " ".join(printable(text).split())[:_NAME_LENGTH] or "?"


@dataclass(frozen=True, slots=True)
class User:
    id: str  # with its platform, as in "telegram:42"
    name: str
    locale: str | None = None
    anonymous: bool = False  # speaks for a group or channel, so has no data of their own


@dataclass(frozen=True, slots=True)
class Chat:
    id: str
    topic: str = ""
    is_private: bool = False


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


async def _no() -> bool:
    return False


@dataclass(frozen=True, slots=True)
class Request:
    id: str  # the same each time the platform delivers this message or press
    user: User
    chat: Chat
    command: str = ""
    text: str = ""  # what follows the command, or the id of the button that was pressed
    uploads: tuple[Upload, ...] = ()
    is_admin: Callable[[], Awaitable[bool]] = _no
    replies_to: str | None = None  # the id of a button on the bot's message that this answers
    # Filled in by dispatch.
    t: Translator = ENGLISH
    storage_works: bool = True
    earlier: Json | None = None  # the state of the message in `replies_to`

    @property
    def platform(self) -> str:
        return self.chat.id.partition(":")[0]


@dataclass(frozen=True, slots=True)
class Press:
    request: Request
    action: str
    state: Json
    by_owner: bool  # pressed by whoever the message answered
    stale: bool  # the message has changed since the presser saw it
