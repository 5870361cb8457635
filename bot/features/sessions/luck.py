"""/luck."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from bot.chat.command import Command
from bot.chat.reply import PastRoll, Reply
from bot.chat.request import Chat, Request
from bot.features.dice.actions import lower_is_better
from bot.features.sessions.wording import luck
from bot.locales import later
from bot.services import Services
from bot.storage import rolls
from core.budget import Budget, TooCostly
from core.dice.exact import count_exactly
from core.dice.odds import Effort
from core.distribution import Distribution
from core.games.model import Play
from core.games.playing import rate_plays
from core.mistakes import Problem
from core.tabletop.luck import Luck, Sample, assess
from grammar.dice.parser import parse_dice

MOST_ROLLS = 2_000
_SECONDS_A_KIND, _SECONDS_IN_ALL = 0.03, 1.0
_SESSION_LINGERS = 12 * 3600  # the evening's report can still be asked for after it has ended


def _entries(connection: Connection, chat: Chat, now: int) -> tuple[bool, list[PastRoll]]:
    session = rolls.last_session(connection, chat)
    if session and session.ended is not None:
        newest = rolls.recent(connection, chat, 1, now)
        over = now - session.ended > _SESSION_LINGERS or (newest and newest[0].time > session.ended)
        session = None if over else session
    entries = rolls.recent(connection, chat, MOST_ROLLS, now, session.id if session else None)
    return session is not None, [each for each in entries if each.percentile is not None]


def assess_entries(entries: Sequence[PastRoll]) -> list[Luck]:
    kinds: dict[Hashable, Distribution] = {}
    spent = 0.0
    for expression in dict.fromkeys(each.expression for each in entries):
        budget = Budget(_SECONDS_A_KIND if spent < _SECONDS_IN_ALL else _SECONDS_A_KIND / 30)
        with suppress(TooCostly, Problem):  # what is costly to count has hardly any ties
            item = parse_dice(expression).questions[0]
            totals = (
                rate_plays([item], Effort(budget.seconds))[0].totals.totals
                if isinstance(item, Play)
                else count_exactly(item.left, budget)
            )
            if isinstance(totals, Distribution):
                kinds[expression] = totals.negated() if lower_is_better(expression) else totals
        spent += budget.spent
    signs = {each.expression: -1 if lower_is_better(each.expression) else 1 for each in entries}
    samples = [
        Sample(
            each.owner, each.expression, signs[each.expression] * each.total, each.percentile or 0
        )
        for each in entries
    ]
    return assess(samples, kinds)


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    in_session, entries = await services.database.read(_entries, request.chat, services.now())
    if not entries:
        return Reply(
            [t.line("There are no rolls here to judge yet. Try `/roll`")], data={"players": []}
        )
    lane = (
        services.workers.quick
        if len({each.expression for each in entries}) <= 60
        else services.workers.long
    )
    found = await lane.run(request.user.id, assess_entries, entries)
    reply = luck.word(t, found, entries, in_session, request.user.id)
    await services.add_chart(
        request, reply, "luck", partial(luck.chart, found, entries, request.user.id)
    )
    return reply


COMMAND = Command(
    "luck",
    ("手气", "手氣"),
    later("Are my dice cursed?"),
    run,
    page=(
        later(
            "Each roll gets a percentile among all that its dice could have shown. Fair dice average 50."
        ),
        later(
            "It covers the current session, or else the latest 2,000 rolls. On fair dice it calls anyone unusual at most 1 time in 20."
        ),
    ),
)
