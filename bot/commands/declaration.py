"""A command is declared once. Discord's commands, Telegram's menu and /help are built from it."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.reply import Refused, Reply
from bot.request import Press, Request
from bot.services import Services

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
    follows_up: bool = False  # a plain reply to its answer is more text for it


async def require_admin(request: Request) -> None:
    if not request.chat.is_private and not await request.is_admin():
        raise Refused(request.t.line("Only this chat's admins can change that."))
