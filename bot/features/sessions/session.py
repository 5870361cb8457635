"""/session."""

from __future__ import annotations

from bot.chat.command import Command, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply, Stretch, line_of, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import offer, shortened
from bot.features.sessions import export, queries
from bot.features.sessions.queries import Session
from bot.services import Services
from core.messages import N_

_TITLE_LENGTH = 100
_NO_SESSION = N_("No session is open. Start one: `/session start`")


def _master_of(session: Session) -> Stretch:
    return stretch(session.master_name or "?")


def _rolls_in(t: Translator, session: Session) -> str:
    return t.plural("{n} roll", "{n} rolls", session.roll_count)


async def _show(request: Request, services: Services) -> Reply:
    t = request.t
    if request.text:
        names = [subcommand.name for subcommand in SUBCOMMANDS]
        raise Refused(
            t.line("I did not understand “{found}”.", found=shortened(request.text)),
            offer(t, [f"/session {name}" for name in names]),
        )
    session = await services.database.read(queries.open_session, request.chat)
    if not session:
        return Reply([t.line(_NO_SESSION)])
    rolls = _rolls_in(t, session)
    said = t.line(
        "{name}'s session is open: {rolls} so far.", name=_master_of(session), rolls=rolls
    )
    return Reply([said, line_of(stretch(session.title))] if session.title else [said])


async def _start(request: Request, services: Services) -> Reply:
    t, title = request.t, request.text[:_TITLE_LENGTH]
    running = await services.database.write(
        queries.start_session, request.chat, request.user, title, services.now()
    )
    if running:
        raise Refused(
            t.line(
                "{name}'s session is still open. End it first: `/session end`",
                name=_master_of(running),
            )
        )
    said = t.line(
        "The session has started, with {name} as game master. Its rolls are kept.",
        name=request.user.name,
    )
    return Reply([said])


async def _game_master_or_admin(request: Request, services: Services) -> None:
    session = await services.database.read(queries.open_session, request.chat)
    if session and session.master not in (request.user.id, "") and not await request.is_admin():
        raise Refused(
            request.t.line(
                "Only {name} or an admin can end this session.", name=_master_of(session)
            )
        )


async def _end(request: Request, services: Services) -> Reply:
    t = request.t
    session = await services.database.read(queries.open_session, request.chat)
    if not session:
        raise Refused(t.line(_NO_SESSION))
    rolls = _rolls_in(t, session)
    await services.database.write(queries.end_session, session.id, services.now())
    said = t.line(
        "The session has ended after {rolls}. See `/luck` or `/session export`", rolls=rolls
    )
    return Reply([said])


async def _export(request: Request, services: Services) -> Reply:
    t = request.t
    session = await services.database.read(queries.last_session, request.chat)
    if not session:
        raise Refused(t.line(_NO_SESSION))
    rolls = _rolls_in(t, session)
    said = t.line("{name}'s session: {rolls}", name=_master_of(session), rolls=rolls)
    reply = await export.first_file(request, services, session)
    reply.blocks.insert(0, said)
    return reply


SUBCOMMANDS = (
    Subcommand(
        "start",
        N_("start a session, with you as game master"),
        _start,
        argument=N_("A title for the session"),
        aliases=("begin",),
        permission=people_only,
    ),
    Subcommand(
        "end",
        N_("end the session (the game master or an admin)"),
        _end,
        text=TextNeed.NONE,
        aliases=("stop",),
        permission=_game_master_or_admin,
    ),
    Subcommand(
        "export",
        N_("every roll of the latest session, as CSV"),
        _export,
        text=TextNeed.NONE,
        holds_turn=False,
    ),
    Subcommand(
        "status",
        N_("whose session is open, and how many rolls it has"),
        _show,
        text=TextNeed.NONE,
        is_default=True,
    ),
)

COMMAND = Command(
    "session",
    N_("Start, end or export a game session"),
    _show,
    subcommands=SUBCOMMANDS,
    page=(N_("A session's rolls are kept. Other rolls are deleted after 30 days."),),
    buttons=(export.BUTTONS,),
    in_order=True,
)
