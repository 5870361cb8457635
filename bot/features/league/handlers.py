"""Make a subcommand's handler of a function that runs in a worker.

A chat's messages queue for its league's lock as soon as they arrive, so that a question sees every
change that was sent before it. That is why `changes` checks who is asking itself, inside the lock:
a subcommand's `permission` is awaited first, and would let a later question slip past.
"""

from __future__ import annotations

import asyncio
import pickle
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from bot.chat.command import Handler
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.work import add_chart, run_in_worker
from bot.features.league import queries
from bot.features.league.job import LeagueAnswer, LeagueChange, LeagueJob, job_for, perform, today
from bot.features.league.queries import StoredLeague
from bot.features.league.refreshing import refreshed
from bot.services import Services
from bot.workers import Busy, LaneName
from core.league.names import short_name, spelling
from core.messages import N_
from grammar.league.matches import name_being_typed

MAX_PASTED = 6_000  # characters, where the text may be a list of matches
TEAM_ARGUMENT = N_("The name of a team")
_LONGEST_QUICK_TEXT = 500  # a round of results
_ATTEMPTS = 8

AnswerWork = Callable[[LeagueJob], LeagueAnswer]
ChangeWork = Callable[[LeagueJob], LeagueChange]


class Revision(NamedTuple):
    stored: StoredLeague
    reply: Reply


def asks(work: AnswerWork) -> Handler:
    """For anyone. The answer is cached until the league or the day changes."""

    async def handler(request: Request, services: Services) -> Reply:
        async with league_lock(request, services):
            stored = _existing(request, await services.database.read(queries.read, request.chat))
            stored, notes = await refreshed(request, services, stored)
        reply = await _answer(request, services, work, stored)
        reply.blocks += notes
        return reply

    return handler


def changes(work: ChangeWork, takes_files: bool = False) -> Handler:
    """For admins and whoever loaded the league."""

    async def handler(request: Request, services: Services) -> Reply:
        async with league_lock(request, services):
            stored = _existing(request, await league_to_change(request, services))
            files = await read_uploads(request) if takes_files else []
            is_paste = len(request.text) > _LONGEST_QUICK_TEXT
            sent = replace(request, lane=LaneName.LONG) if is_paste else request

            async def revise(latest: StoredLeague | None) -> Revision:
                latest = _existing(request, latest)
                job = replace(job_for(request, services, latest), files=files)
                change = await run_in_worker(sent, services, perform, work, job)
                return Revision(change.applied_to(latest), change.reply)

            return await store_revision(request, services, stored, revise)

    return handler


def shows_or_changes(show: AnswerWork, change: ChangeWork) -> Handler:
    """For a setting that anyone may see, by sending its subcommand alone."""

    async def handler(request: Request, services: Services) -> Reply:
        chosen = changes(change) if request.text else asks(show)
        return await chosen(request, services)

    return handler


async def complete_team(request: Request, services: Services) -> list[str]:
    typed = name_being_typed(request.text)
    before = request.text.removesuffix(typed)
    return [
        before + team
        for team in await services.database.read(queries.teams, request.chat)
        if not typed or spelling(typed) in spelling(f"{team} {short_name(team)}")
    ]


def league_lock(request: Request, services: Services) -> asyncio.Lock:
    return services.lock(f"league {request.chat}")


async def league_to_change(request: Request, services: Services) -> StoredLeague | None:
    """Refuses unless the asker may replace it. Anyone may load a chat's first."""
    stored = await services.database.read(queries.read, request.chat)
    is_anothers = stored and stored.master != request.user.id and not request.chat.is_private
    if is_anothers and not await request.is_admin():
        raise Refused(request.t.line("Only admins and whoever loaded this league can change it."))
    return stored


async def store_revision(
    request: Request,
    services: Services,
    stored: StoredLeague | None,
    revise: Callable[[StoredLeague | None], Awaitable[Revision]],
) -> Reply:
    """If another process changes the league meanwhile, the work is done again on what it stored."""
    for _ in range(_ATTEMPTS):
        revision = await revise(stored)
        if await services.database.write(queries.replace, request.chat, stored, revision.stored):
            return revision.reply
        stored = await league_to_change(request, services)
    raise Busy


def _existing(request: Request, stored: StoredLeague | None) -> StoredLeague:
    if stored:
        return stored
    raise Refused(
        request.t.line("There is no league here yet. Try `/league load demo` or `/league load epl`")
    )


async def _answer(
    request: Request, services: Services, work: AnswerWork, stored: StoredLeague
) -> Reply:
    """The cache holds copies, since replies are changed on their way out."""
    key = stored.version, today(services), request.t.language, request.subcommand, request.text
    if key in services.answers:
        cached: Reply = pickle.loads(services.answers[key])
        return cached
    job = job_for(request, services, stored)
    answer: LeagueAnswer = await run_in_worker(request, services, perform, work, job)
    if answer.chart:
        await add_chart(
            request, services, answer.reply, request.subcommand, answer.chart.__getitem__
        )
    chart_was_skipped = answer.chart and not answer.reply.files
    if not chart_was_skipped:
        services.answers[key] = pickle.dumps(answer.reply)
    return answer.reply
