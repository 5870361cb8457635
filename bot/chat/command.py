"""A command is declared once. Discord's commands, Telegram's menu and /help are built from it."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

from bot.chat.reply import Refused, Reply
from bot.chat.request import Press, Request
from bot.services import Services
from grammar.text import fold

MAX_MESSAGE = 1_000


async def _has_no_buttons(press: Press, services: Services) -> Reply:
    raise LookupError(press.action)


@dataclass(frozen=True, slots=True)
class Command:
    """The texts are marked with `later` and translated where they are shown."""

    name: str
    chinese: tuple[str, ...]  # Simplified first
    summary: str
    run: Callable[[Request, Services], Awaitable[Reply]]
    argument: str | None = None  # describes the text that follows the command
    examples: tuple[tuple[str, str], ...] = ()  # a text, and what it does
    page: tuple[str, ...] = ()  # further lines of its help
    aliases: tuple[str, ...] = ()
    press: Callable[[Press, Services], Awaitable[Reply]] = _has_no_buttons
    complete: Callable[[Request, Services], Awaitable[list[str]]] | None = None
    platforms: tuple[str, ...] = ("discord", "telegram", "terminal")  # where it is listed
    max_length: int = MAX_MESSAGE
    uploads: int = 0  # how many files it takes
    in_order: bool = False  # it is quick, and later messages in the chat must see what it changed
    edits_itself: bool = False  # presses on one message are taken one at a time
    secret: bool = False  # even the command is hidden from the chat, where the platform can
    follows_up: bool = False  # a plain reply to its answer is more text for it


def subcommand(text: str, words: Mapping[str, str]) -> tuple[str | None, str]:
    """Split off the first word. `words` maps each subcommand to its other spellings."""
    spellings = {each: name for name, others in words.items() for each in (name, *others.split())}
    choices = "|".join(sorted(spellings, key=len, reverse=True))
    found = re.match(f"({choices})(?:(?<![a-z])|(?![a-z0-9_]))", fold(text))
    return (spellings[found[1]], text[found.end() :].strip()) if found else (None, text)


def require_person(request: Request) -> None:
    if request.user.anonymous:
        raise Refused(
            request.t.line("That needs your own account. You are writing as a group or channel.")
        )


async def require_admin(request: Request) -> None:
    if not request.chat.is_private and not await request.is_admin():
        raise Refused(request.t.line("Only this chat's admins can change that."))
