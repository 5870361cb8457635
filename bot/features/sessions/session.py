"""/session."""

from __future__ import annotations

from sqlalchemy import Connection

from bot.chat.command import Command, require_person, subcommand
from bot.chat.reply import File, Refused, Reply, line, stretch
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.sessions.wording import history
from bot.locales import later
from bot.services import Services
from bot.storage import rolls

_WORDS = {"start": "begin 开始 開始", "end": "stop 结束 結束", "export": "导出 匯出"}


async def run(request: Request, services: Services) -> Reply:
    t, database = request.t, services.database
    action, title = subcommand(request.text, _WORDS)
    if not action and title:
        raise Refused(
            t.line("A session can be started, ended or exported."), offer(t, ["/session start"])
        )
    if action == "start":
        require_person(request)
        running = await database.write(
            rolls.start_session, request.chat, request.user, title[:100], services.now()
        )
        if running:
            raise Refused(
                t.line(
                    "{name}'s session is still open. End it first: `/session end`",
                    name=running.master_name or "?",
                )
            )
        return Reply(
            [
                t.line(
                    "The session has started, with {name} as game master. Its rolls are kept.",
                    name=request.user.name,
                )
            ]
        )
    session = await database.read(rolls.last_session, request.chat)
    if not session or (session.ended is not None and action != "export"):
        said = t.line("No session is open. Start one: `/session start`")
        return Reply([said], ok=not action)
    count = t.count("{n} roll", "{n} rolls", await database.read(rolls.count_in, session.id))
    master = stretch(session.master_name or "?")
    if action == "export":
        said = t.line("{name}'s session: {rolls}", name=master, rolls=count)
        return Reply([said], files=[await database.read(_export, session.id)])
    if action != "end":
        said = t.line("{name}'s session is open: {rolls} so far.", name=master, rolls=count)
        return Reply([said, line(stretch(session.title))] if session.title else [said])
    if session.master not in (request.user.id, "") and not await request.is_admin():
        raise Refused(t.line("Only {name} or an admin can end this session.", name=master))
    await database.write(rolls.end_session, session.id, services.now())
    return Reply(
        [
            t.line(
                "The session has ended after {rolls}. See `/luck` or `/session export`", rolls=count
            )
        ]
    )


def _export(connection: Connection, session: int) -> File:
    return history.spreadsheet(rolls.all_in(connection, session))


COMMAND = Command(
    "session",
    ("跑团", "跑團"),
    later("Start, end or export a game session"),
    run,
    argument=later("start, end or export"),
    examples=(
        ("start", later("you become the game master")),
        ("end", later("the game master or an admin")),
        ("export", later("every roll of the latest session, as CSV")),
    ),
    page=(later("A session's rolls are kept. Other rolls are deleted after 30 days."),),
    in_order=True,
)
