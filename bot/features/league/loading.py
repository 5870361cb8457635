"""/league load and add."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.command import Subcommand, TextNeed
from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.uploads import read_uploads
from bot.chat.work import run_in_worker
from bot.features.league import named
from bot.features.league.arrivals import read_leagues, settle
from bot.features.league.attachments import read_attachments
from bot.features.league.handlers import MAX_PASTED, changes, complete_team, visits
from bot.features.league.job import LeagueChange, LeagueJob, job_for, perform
from bot.features.league.placing import Placement, place
from bot.features.league.refreshing import feed_notes
from bot.features.league.starting import add_teams
from bot.features.league.stored import Change, StoredLeague
from bot.features.league.visits import Revision, Visit
from bot.features.league.wording import entrants
from bot.features.league.wording import leagues as wording
from bot.features.league.wording.loaded import summary
from bot.services import Services
from bot.workers import LaneName
from core.league import sources
from core.league.competitions import COMPETITIONS
from core.messages import N_
from grammar.league.choices import competition_named, means_demo
from grammar.league.organising import is_only_names, parse_load, read_late_teams

_MOST_FILES = 14


async def _load(visit: Visit) -> Reply:
    """Unlike other changes, it needs no league before it, and makes the asker the new one's master."""
    request, services = visit.request, visit.services
    await visit.require_right_to_add()
    typed = parse_load(request.text, has_files=bool(request.uploads))
    job = replace(job_for(request, services, None), text=typed.text, name=typed.name)
    wanted = None if request.uploads else named.league_in(request.t, typed, job.today)
    fetched = await named.fetch(request, services, wanted) if wanted else None
    job = fetched.given_to(job) if fetched else replace(job, files=await read_uploads(request))
    arrivals = await run_in_worker(request, services, perform, read_leagues, job)
    placements = place(visit, arrivals, typed)
    await visit.require_organiser(*(placement.old for placement in placements if placement.old))

    stored, replies = [], []
    in_use = _to_be_in_use(visit, placements)
    for placement in placements:
        change = await _settled(visit, placement, among_others=len(placements) > 1)
        is_switched_to = placement is in_use and not placement.is_over(visit.leagues.in_use)
        listing = placement.new._replace(
            used=visit.leagues.next_use if is_switched_to else placement.new.used,
            master=request.user.id,
            feed=wanted.stored if wanted else None,
            refresh_at=fetched.next_refresh(services.now()) if fetched else None,
        )
        stored.append(change.applied_to(StoredLeague(listing, "")))
        replies.append(change.reply)

    reply = _reply(visit, placements, replies, in_use)
    if wanted and fetched:
        reply.blocks += [*feed_notes(request.t, fetched), *named.season_notes(request.t, wanted)]
    dropped = [found.old.key for found in placements if found.old and not found.is_update]
    is_named = bool(wanted) or means_demo(typed.text)
    change_made = Change(visit.summary(quotes_text=is_named), stored, dropped)
    return await visit.store(Revision(change_made, reply))


def _to_be_in_use(visit: Visit, placements: list[Placement]) -> Placement:
    current = (found for found in placements if found.is_over(visit.leagues.in_use))
    return next(current, placements[0])


async def _settled(visit: Visit, placement: Placement, among_others: bool) -> LeagueChange:
    request, services = visit.request, visit.services
    old = await visit.opened(placement.old) if placement.old else None
    job = replace(job_for(request, services, old), name=placement.new.name)
    work = partial(settle, placement.arrival, is_update=placement.is_update)
    try:
        return await run_in_worker(request, services, perform, work, job)
    except Refused as refused:
        if among_others:
            refused.reply.blocks.insert(0, wording.cannot_load(request.t, placement.arrival.name))
        raise


def _reply(
    visit: Visit, placements: list[Placement], replies: list[Reply], in_use: Placement
) -> Reply:
    """In full for the league that is now in use, and in a line for each of the others."""
    t = visit.request.t
    reply = replies[placements.index(in_use)]
    reply.subject = in_use.new.key
    if len(placements) > 1:
        reply.data["leagues"] = [placement.new.name for placement in placements]
        notes = [
            wording.one_of_several(t, placement.new, placement.is_update, its_reply.data)
            for placement, its_reply in zip(placements, replies, strict=True)
        ]
        other = next(placement for placement in placements if placement is not in_use)
        reply.blocks[:0] = [*notes, wording.how_to_switch(t, other.new), Line()]
    elif in_use.old:
        say = wording.updated if in_use.is_update else wording.replaced
        reply.blocks.insert(1, say(t, in_use.old))
    elif visit.leagues.listings:
        reply.blocks.insert(1, wording.added_beside(t))
    return reply


async def _complete_league(request: Request, services: Services) -> list[str]:
    return [name for name in ("demo", *COMPETITIONS) if name.startswith(request.text.lower())]


def add(job: LeagueJob) -> LeagueChange:
    if not job.files and (late := read_late_teams(job.text)):
        return add_teams(job, late)
    try:
        contents = read_attachments(job)
    except Refused:
        if not job.files and is_only_names(job.text) and not competition_named(job.text):
            raise entrants.is_it_a_team(job.t, job.text) from None
        raise
    loaded = sources.add(job.league, contents.sources)
    return job.change(loaded.view.league, summary(job.t, loaded, contents, before=job.view))


SUBCOMMANDS = (
    Subcommand(
        "load",
        N_("load a league: the demo, one such as epl, files or pasted games"),
        visits(_load),
        text=TextNeed.REQUIRED,
        argument=N_(
            "demo, a league such as epl, or games such as Reds 2-1 Blues. With as NAME it adds a league"
        ),
        example="demo",
        uploads=_MOST_FILES,
        lane=LaneName.LONG,
        complete=_complete_league,
        max_length=MAX_PASTED,
    ),
    Subcommand(
        "add",
        N_("more files, games or teams"),
        changes(add, takes_files=True),
        text=TextNeed.REQUIRED,
        argument=N_("Games such as Reds v Greens, or a late entry such as team Golds"),
        uploads=_MOST_FILES,
        lane=LaneName.LONG,
        complete=complete_team,
        max_length=MAX_PASTED,
        in_help=False,
        page=(
            N_("Attach files, or paste games: `/league add Northgate v Lakeside 21 Jan`"),
            N_("A team that joins late: `/league add team Wanderers`"),
        ),
    ),
)
