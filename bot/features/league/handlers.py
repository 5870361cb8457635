"""Make a subcommand's handler of a function that runs in a worker."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.chat.command import Handler, MenuGroup
from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.work import run_in_worker
from bot.features.league import queries
from bot.features.league.answering import AnswerWork, answer, asked_about
from bot.features.league.job import LeagueChange, LeagueJob, job_for, perform
from bot.features.league.stored import Change
from bot.features.league.visits import Revision, Visit, visiting
from bot.features.league.wording import leagues as wording
from bot.services import Services
from bot.workers import LaneName
from core.league.names import short_name, spelling
from core.messages import N_, NC_
from grammar.league.matches import name_being_typed

MAX_PASTED = 6_000  # characters, where the text may be a list of matches
TEAM_ARGUMENT = N_("The name of a team")
ANOTHER_LEAGUE = N_("A league, or leave it empty for the one in use")
ONE_TEAM_OR_ALL = N_("One team, or leave it empty for all")
EDIT = MenuGroup(NC_("menu", "edit"), N_("change a team's points, strength or place"))
_LONGEST_QUICK_TEXT = 500  # a round of results

ChangeWork = Callable[[LeagueJob], LeagueChange]


def visits(work: Callable[[Visit], Awaitable[Reply]]) -> Handler:
    """For what concerns a chat's leagues rather than the inside of one."""
    return partial(visiting, work=work)


def asks(work: AnswerWork, takes_only_league: bool = False) -> Handler:
    """For anyone. The answer is cached until the league or the day changes."""

    async def handler(request: Request, services: Services) -> Reply:
        finding = partial(asked_about, takes_only_league=takes_only_league)
        return await answer(await visiting(request, services, finding), work)

    return handler


def changes(work: ChangeWork, takes_files: bool = False) -> Handler:
    """For admins and whoever loaded the league."""
    return visits(partial(change_league, work=work, takes_files=takes_files))


def reports(work: ChangeWork) -> Handler:
    """As `changes`, and also for the members who may report results."""
    return visits(partial(report, work=work))


def shows_or_changes(show: AnswerWork, change: ChangeWork) -> Handler:
    """For a setting that anyone may see, by sending its subcommand alone."""

    async def handler(request: Request, services: Services) -> Reply:
        chosen = changes(change) if request.text else asks(show)
        return await chosen(request, services)

    return handler


async def change_league(visit: Visit, work: ChangeWork, takes_files: bool = False) -> Reply:
    request, listing = visit.request, visit.existing()
    await visit.require_organiser(listing)
    stored = await visit.opened(listing)
    job = job_for(request, visit.services, stored)
    job.files = await read_uploads(request) if takes_files else []
    change = await _worked_out(visit, job, work)
    if change.text_to_keep:
        visit = replace(visit, request=replace(request, text=change.text_to_keep))
    summary = visit.summary(quotes_text=not takes_files)
    return await visit.store(Revision(Change(summary, [change.applied_to(stored)]), change.reply))


async def report(visit: Visit, work: ChangeWork) -> Reply:
    listing = visit.existing()
    if not visit.reports_to(listing) and not await visit.organises(listing):
        raise Refused(*wording.not_a_reporter(visit.request.t, listing))
    stored = await visit.opened(listing)
    change = await _worked_out(visit, job_for(visit.request, visit.services, stored), work)
    # What was recorded rather than what was typed, since a pasted chat holds people's names.
    lines = (line for line in change.reply.blocks[1:] if isinstance(line, Line))
    said = (line.text for line in lines if not line.optional)
    made = Change(" ".join(said), [change.applied_to(stored)])
    return await visit.store(Revision(made, change.reply))


async def complete_team(request: Request, services: Services) -> list[str]:
    typed = name_being_typed(request.text)
    before = request.text.removesuffix(typed)
    in_use = (await services.database.read(queries.listed, request.chat)).in_use
    return [
        before + team
        for team in (in_use.teams if in_use else ())
        if not typed or spelling(typed) in spelling(f"{team} {short_name(team)}")
    ]


async def _worked_out(visit: Visit, job: LeagueJob, work: ChangeWork) -> LeagueChange:
    request, listing = visit.request, visit.existing()
    if len(request.text) > _LONGEST_QUICK_TEXT:
        request = replace(request, lane=LaneName.LONG)
    job.by = visit.own_keys[0]
    with visit.refusals_about(listing):
        change: LeagueChange = await run_in_worker(request, visit.services, perform, work, job)
    change.reply.subject = listing.key
    return change
