"""Find the league that a question is about, and have a worker or the cache answer it."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.work import add_chart, run_in_worker
from bot.features.league import people
from bot.features.league.job import LeagueAnswer, LeagueJob, job_for, perform
from bot.features.league.refreshing import refreshed
from bot.features.league.stored import StoredLeague
from bot.features.league.visits import Visit
from bot.features.league.wording import leagues as wording
from bot.services import Services
from grammar.league.organising import parse_page

AnswerWork = Callable[[LeagueJob], LeagueAnswer]


class Question(NamedTuple):
    """It is answered once the chat's lock is let go, so that a slow one holds up no other."""

    visit: Visit
    stored: StoredLeague
    notes: list[Line]  # about the feed


async def asked_about(visit: Visit, takes_only_league: bool = False) -> Question:
    """Text that is just a league's name asks about that one, and leaves the same one in use."""
    request, listing = visit.request, visit.existing()
    name, _ = parse_page(request.text)
    if name and not listing.has_team(name) and (other := visit.named(name)):
        request, listing = replace(request, text=request.text.removeprefix(name).strip()), other
    elif request.text and takes_only_league and len(visit.leagues.listings) > 1:
        raise Refused(wording.unknown(request.t, request.text, visit.leagues))
    stored, notes = await refreshed(request, visit.services, await visit.opened(listing))
    return Question(replace(visit, request=request), stored, notes)


async def answer(question: Question, work: AnswerWork, with_names: bool = False) -> Reply:
    """One `with_names` gets `job.people`, and is never cached, since they can be forgotten."""
    visit, stored, notes = question
    request, services = visit.request, visit.services
    job = replace(job_for(request, services, stored), only_asks=True)
    if with_names:
        known = await services.database.read(people.in_chat, request.chat)
        job.people = {key: person.name for key, person in known.items()}
    version = None if with_names else stored.listing.version
    with visit.refusals_about(stored.listing):
        reply = await _cached_or_worked_out(request, services, work, job, version)
    reply.blocks += notes
    reply.subject = stored.listing.key
    return reply


async def _cached_or_worked_out(
    request: Request, services: Services, work: AnswerWork, job: LeagueJob, version: str | None
) -> Reply:
    """Without a `version` it is not cached. The cache holds copies, since replies get changed."""
    key = version, job.name, job.today, request.t.language, request.subcommand, request.text
    if key in services.answers:
        cached: Reply = pickle.loads(services.answers[key])
        return cached
    found: LeagueAnswer = await run_in_worker(request, services, perform, work, job)
    if found.chart:
        await add_chart(request, services, found.reply, request.subcommand, found.chart.__getitem__)
    chart_was_skipped = found.chart and not found.reply.files
    if version and not chart_was_skipped:
        services.answers[key] = pickle.dumps(found.reply)
    return found.reply
