"""/luck."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from bot.chat.command import Command
from bot.chat.reply import Reply
from bot.chat.request import Chat, Request
from bot.chat.work import add_chart
from bot.features.sessions import queries
from bot.features.sessions.wording import luck
from bot.services import Services
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.history import PastRoll
from core.tabletop.luck import Luck, assess, kinds_of_roll
from grammar.dice.parser import parse_notation

_MOST_ROLLS = 2_000
_MOST_KINDS_IN_QUICK_LANE = 60
_SESSION_LINGERS = 12 * 3600  # the evening's report can still be asked for after it has ended


def _session_to_judge(connection: Connection, chat: Chat, now: int) -> int | None:
    """The open session, or one that has just ended with no roll since."""
    session = queries.last_session(connection, chat)
    if not session:
        return None
    if session.ended is not None:
        newest = queries.latest_rolls(connection, chat, 1, now)
        rolled_since = any(roll.time > session.ended for roll in newest)
        if rolled_since or now - session.ended > _SESSION_LINGERS:
            return None
    return session.id


def _rolls_to_judge(connection: Connection, chat: Chat, now: int) -> tuple[list[PastRoll], bool]:
    """And whether they are a session's."""
    session = _session_to_judge(connection, chat, now)
    rolls = queries.latest_rolls(connection, chat, _MOST_ROLLS, now, session, labelled=False)
    return [roll for roll in rolls if roll.percentile is not None], session is not None


def _judge(rolls: Sequence[PastRoll]) -> list[Luck]:
    procedures = {}
    for notation in dict.fromkeys(roll.expression for roll in rolls):
        with suppress(Mistake):
            procedures[notation] = parse_notation(notation).questions[0].procedure
    return assess(rolls, kinds_of_roll(procedures))


async def run(request: Request, services: Services) -> Reply:
    t, asker = request.t, request.user.id
    rolls, in_session = await services.database.read(_rolls_to_judge, request.chat, services.now())
    if not rolls:
        return Reply(
            [t.line("There are no rolls here to judge yet. Try `/roll`")], data={"players": []}
        )
    kinds = len({roll.expression for roll in rolls})
    lane = services.workers.quick if kinds <= _MOST_KINDS_IN_QUICK_LANE else services.workers.long
    players = await lane.run(asker, _judge, rolls)
    reply = luck.word(t, players, in_session, asker)
    await add_chart(request, services, reply, "luck", partial(luck.chart, players, asker))
    return reply


COMMAND = Command(
    "luck",
    N_("Are my dice cursed?"),
    run,
    page=(
        N_(
            "Each roll gets a percentile among all that its dice could have shown. Fair dice average 50."
        ),
        N_(
            "It covers the current session, or else the latest 2,000 rolls. On fair dice it calls anyone unusual at most 1 time in 20."
        ),
    ),
)
