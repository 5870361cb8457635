"""Who may do what. A permission returns if the asker may go on, and raises `Refused` if not."""

from __future__ import annotations

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.services import Services


async def anyone(request: Request, services: Services) -> None:
    pass


async def people_only(request: Request, services: Services) -> None:
    if request.user.anonymous:
        raise Refused(
            request.t.line("That needs your own account. You are writing as a group or channel.")
        )


async def admins_only(request: Request, services: Services) -> None:
    if not request.chat.is_private and not await request.is_admin():
        raise Refused(request.t.line("Only this chat's admins can change that."))


async def admins_to_change(request: Request, services: Services) -> None:
    """For a setting that anyone may see, by sending its command alone."""
    if request.text:
        await admins_only(request, services)
