"""/history."""

from __future__ import annotations

import re

from bot.chat.command import Command
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.features.sessions.wording import history
from bot.locales import later
from bot.services import Services
from bot.storage import rolls
from grammar.text import fold

_USUAL, _MOST = 10, 50


async def run(request: Request, services: Services) -> Reply:
    t, asked = request.t, fold(request.text) or str(_USUAL)
    if not re.fullmatch("[0-9]{1,3}", asked) or not 1 <= int(asked) <= _MOST:
        raise Refused(
            t.line("Say how many rolls to list, up to {limit}: `/history 20`", limit=_MOST)
        )
    entries = await services.database.read(rolls.recent, request.chat, int(asked), services.now())
    return history.listing(t, entries[::-1])


COMMAND = Command(
    "history",
    ("记录", "記錄"),
    later("The latest rolls in this chat"),
    run,
    argument=later("How many, up to 50"),
    examples=(("", later("the last ten")), ("30", later("the last thirty"))),
)
