"""/luck."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from bot.chat.command import Command, Example
from bot.chat.reply import Reply
from bot.chat.request import Chat, Request
from bot.chat.work import add_chart
from bot.features.sessions import queries
from bot.features.sessions.wording import history, luck
from bot.services import Services
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.history import PastRoll
from core.tabletop.luck import Luck, assess, kinds_of_roll
from grammar.dice.parser import parse_notation
from grammar.whose_rolls import Whose, read_whose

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


class _Rolls(NamedTuple):
    judged: list[PastRoll]
    scope: luck.Scope
    asked_about: set[str]  # the owners that the message names


def _rolls_to_judge(connection: Connection, request: Request, whose: Whose, now: int) -> _Rolls:
    session = _session_to_judge(connection, request.chat, now)
    rolls = queries.latest_rolls(
        connection, request.chat, _MOST_ROLLS, now, session, labelled=False
    )
    judged = [roll for roll in rolls if roll.percentile is not None]
    owners = {roll.owner for roll in whose.among(judged, request.user.id)}
    scope = luck.Scope(session is not None, len(judged), left_out=len(rolls) - len(judged))
    return _Rolls(judged, scope, owners)


def _judge(rolls: Sequence[PastRoll]) -> list[Luck]:
    procedures = {}
    for notation in dict.fromkeys(roll.expression for roll in rolls):
        with suppress(Mistake):
            procedures[notation] = parse_notation(notation).questions[0].procedure
    return assess(rolls, kinds_of_roll(procedures))


async def run(request: Request, services: Services) -> Reply:
    t, asker = request.t, request.user.id
    whose = read_whose(request.text)
    rolls, scope, owners = await services.database.read(
        _rolls_to_judge, request, whose, services.now()
    )
    if not rolls:
        return Reply(
            [t.line("There are no rolls here to judge yet. Try `/roll`")], data={"players": []}
        )
    kinds = len({roll.expression for roll in rolls})
    lane = services.workers.quick if kinds <= _MOST_KINDS_IN_QUICK_LANE else services.workers.long
    players = await lane.run(asker, _judge, rolls)
    players = [player for player in players if player.owner in owners] or players
    reply = luck.word(t, players, scope, asker)
    if not owners:
        reply.blocks.insert(0, history.none_by(t, whose.name))
    await add_chart(request, services, reply, "luck", partial(luck.chart, players, asker))
    return reply


COMMAND = Command(
    "luck",
    N_("Are my dice cursed?"),
    run,
    argument=N_("Whose luck, or leave it empty for everyone's"),
    examples=(Example("", N_("everyone's")), Example("me", N_("only yours, or give a name"))),
    page=(
        N_(
            "Each roll gets a percentile among all that its dice could have shown. Fair dice average 50."
        ),
        N_(
            "It covers the current session, or else the latest 2,000 rolls. On fair dice it calls anyone unusual at most 1 time in 20."
        ),
    ),
)
