"""Fetch the files that came with a request."""

from __future__ import annotations

import asyncio

from bot.chat.reply import Refused, stretch
from bot.chat.request import Request, display_name

MAX_FILE = 5 * 2**20
_SECONDS = 60


async def read_uploads(request: Request) -> list[tuple[str, bytes]]:
    t, files = request.t, []
    for upload in request.uploads:
        name = display_name(upload.name)
        try:
            content = (
                await asyncio.wait_for(upload.read(), _SECONDS) if upload.size <= MAX_FILE else None
            )
        except Exception as error:  # each platform's library has errors of its own
            raise Refused(
                t.line("I could not fetch {name}. Please send it again.", name=stretch(name))
            ) from error
        if content is None or len(content) > MAX_FILE:
            raise Refused(
                t.line("{name} is too big: the limit is 5 MB a file.", name=stretch(name))
            )
        files.append((name, content))
    return files
