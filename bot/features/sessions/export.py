"""/session export. A worker reads the rolls and writes the file, so neither passes through here."""

from __future__ import annotations

import time
from contextlib import closing
from dataclasses import dataclass
from typing import NamedTuple

from bot.chat.command import Buttons
from bot.chat.reply import Button, File, Reply
from bot.chat.request import Press, Request
from bot.features.sessions import queries
from bot.features.sessions.queries import Session
from bot.features.sessions.wording.history import spreadsheet, spreadsheet_row
from bot.services import Services
from bot.storage.database import reading_directly
from bot.storage.formats import StoredFormat
from bot.workers import JOB_SECONDS, Lane

_MOST_ROLLS_IN_QUICK_LANE = 1_000
_SECONDS_A_FILE = JOB_SECONDS / 2


@dataclass(frozen=True, slots=True)
class Bookmark:
    """Where a file begins."""

    session: int
    after_row: int = 0
    number: int = 1  # of the file


class _Written(NamedTuple):
    file: File
    rest: Bookmark | None


async def first_file(request: Request, services: Services, session: Session) -> Reply:
    is_small = session.roll_count <= _MOST_ROLLS_IN_QUICK_LANE
    lane = services.workers.quick if is_small else services.workers.long
    return await _export(request, services, lane, Bookmark(session.id))


async def _next_file(pressed: Press[Bookmark], services: Services) -> Reply:
    request, start = pressed.request, pressed.state
    reply = await _export(request, services, services.workers.long, start)
    reply.blocks.insert(0, request.t.line("Part {number} of the session.", number=start.number))
    return reply


async def _export(request: Request, services: Services, lane: Lane, start: Bookmark) -> Reply:
    t = request.t
    written = await lane.run(request.user.id, _write, services.database.url, start)
    reply = Reply(files=[written.file])
    if written.rest:
        reply.blocks.append(t.line("There are more rolls than one file can take."))
        reply.buttons = [[Button(t("Next part"), "next")]]
        reply.state = written.rest
    return reply


def _write(url: str, start: Bookmark) -> _Written:
    deadline = time.monotonic() + _SECONDS_A_FILE
    sheet = spreadsheet("session.csv" if start.number == 1 else f"session-{start.number}.csv")
    last_row = None
    with (
        reading_directly(url) as connection,
        closing(queries.rows_of_session(connection, start.session, start.after_row)) as rows,
    ):
        for row, rolls in rows:
            if last_row and (sheet.is_full or time.monotonic() > deadline):
                return _Written(sheet.finish(), Bookmark(start.session, last_row, start.number + 1))
            sheet.add(map(spreadsheet_row, rolls))
            last_row = row
    return _Written(sheet.finish(), rest=None)


BUTTONS = Buttons(StoredFormat("export", Bookmark), _next_file)
