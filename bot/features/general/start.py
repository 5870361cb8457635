"""/start."""

from __future__ import annotations

from bot.chat.command import Command
from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.wording import general
from bot.services import Services
from core.messages import N_


async def run(request: Request, services: Services) -> Reply:
    reply = general.greeting(request.t)
    if request.platform == "telegram" and not request.chat.is_private:
        reply.blocks += general.privacy_mode(request.t)
    return reply


COMMAND = Command("start", N_("Say hello"), run, platforms=("telegram",))
