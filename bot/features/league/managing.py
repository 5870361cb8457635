"""A chat's several leagues: list, use, rename and delete, and undo."""

from __future__ import annotations

from difflib import get_close_matches
from functools import partial

from bot.chat.command import MenuGroup, Subcommand, TextNeed
from bot.chat.reply import Refused, Reply, stretch
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.league import editing, history, queries
from bot.features.league.handlers import change_league, visits
from bot.features.league.history import PastChange
from bot.features.league.placing import checked_name
from bot.features.league.stored import Change, ChatLeagues, Listing
from bot.features.league.visits import Overtaken, Revision, Visit
from bot.features.league.wording import leagues as wording
from bot.services import Services
from core.league.names import Directory, spelling
from core.messages import N_, NC_
from grammar.league.organising import is_result, name_key, tidy_name, ways_to_rename

MANAGE = MenuGroup(NC_("menu", "manage"), N_("this chat's leagues, and who reports"))
_LEAGUE_ARGUMENT = N_("The name of a league")
_LEAGUES_OFFERED = 3
_NEARLY_THE_SAME = 0.8


async def _list(visit: Visit) -> Reply:
    return wording.all_leagues(visit.request.t, visit.leagues)


async def _use(visit: Visit) -> Reply:
    """For anyone, since it destroys nothing and every answer names its league."""
    request = visit.request
    if not request.text:
        return await _list(visit)
    holding = _holding_its_words(visit)
    listing = visit.named(request.text) or (holding[0] if len(holding) == 1 else None)
    if not listing:
        raise _which_league(visit)
    await visit.services.database.write(queries.use, request.chat, listing.key)
    t = request.t
    lines = [wording.in_use(t, listing), offer(t, ["/league table", "/league fixtures"])]
    return Reply([*lines], data={"in_use": wording.name_of(t, listing)})


async def _delete(visit: Visit) -> Reply:
    request, t = visit.request, visit.request.t
    listing = visit.named(request.text)
    if not listing and is_result(request.text) and not _holding_its_words(visit):
        offers = [f"/league result clear: {request.text}"]
        asked = t.line("That command deletes a whole league. Do you mean one result?")
        with visit.refusals_about(visit.existing()):
            raise Refused(asked, offer(t, offers), offers=offers)
    if not listing:
        raise _which_league(visit)
    await visit.require_organiser(listing)
    name = wording.name_of(t, listing)
    reply = Reply([t.line("Deleted **{name}**. `/league undo` brings it back.", name=name)])
    left = ChatLeagues(tuple(other for other in visit.leagues.listings if other != listing))
    if left.in_use:
        reply.blocks.append(wording.in_use(t, left.in_use))
    change = Change(visit.summary(), dropped=[listing.key])
    return await visit.store(Revision(change, reply))


def _holding_its_words(visit: Visit) -> list[Listing]:
    typed = set(spelling(visit.request.text).split())
    listings = visit.leagues.listings
    return [found for found in listings if typed and typed <= set(spelling(found.name).split())]


def _which_league(visit: Visit) -> Refused:
    request, t = visit.request, visit.request.t
    in_use = visit.existing()
    names = [wording.name_of(t, listing) for listing in visit.leagues.listings]
    near = [wording.name_of(t, listing) for listing in _holding_its_words(visit)]
    near = near or get_close_matches(request.text, names)
    offers = [f"/league {request.subcommand} {name}" for name in near[:_LEAGUES_OFFERED]]
    cause = wording.unknown(t, request.text, visit.leagues)
    if request.subcommand == "delete" and in_use.has_team(request.text):
        return Refused(cause, offer(t, [f"/league remove {request.text}"]))
    # A button that deletes a league is given only for a name like the one that was typed.
    is_deleting = request.subcommand == "delete"
    example = "/league list" if is_deleting else f"/league use {wording.name_of(t, in_use)}"
    return Refused(cause, offer(t, offers or [example]), offers=offers)


async def _rename(visit: Visit) -> Reply:
    request, in_use = visit.request, visit.existing()
    readings = ways_to_rename(request.text)
    for old, new in readings:
        if listing := visit.named(old) if old else in_use:
            return await _rename_league(visit, listing, new)
    # A team's whole name comes first, since it may hold the "to" itself.
    for names_a_team in (in_use.has_team, partial(_may_have_team, in_use)):
        for old, new in readings:
            if names_a_team(old):
                return await change_league(visit, partial(editing.rename, old, new))
    if readings:
        t, whole = request.t, [f"/league rename to {request.text}"]
        cause = t.line("No team or league here is called “{name}”.", name=stretch(readings[0][0]))
        with visit.refusals_about(in_use):
            raise Refused(cause, t.line("Is all of that the league's new name?"), offers=whole)
    _ask_if_team_is_meant(visit, in_use)
    return await _rename_league(visit, in_use, tidy_name(request.text))


def _ask_if_team_is_meant(visit: Visit, listing: Listing) -> None:
    t, text = visit.request.t, tidy_name(visit.request.text)
    leading = [team for team in listing.teams if name_key(text[: len(team)]) == name_key(team)]
    if team := max(leading, key=len, default=None):
        offers = [f"/league rename to {text}"]
        if new := text[len(team) :].strip():
            offers.insert(0, f"/league rename {team} to {new}")
        with visit.refusals_about(listing):
            question = t.line("Rename the team {name}, or the league?", name=team)
            raise Refused(question, offer(t, offers), offers=offers)


def _may_have_team(listing: Listing, name: str) -> bool:
    """By a part of its name, or with a slip of the finger."""
    teams = listing.teams
    if name and Directory(teams, (), {}).find(name, teams):
        return True
    return bool(get_close_matches(spelling(name), map(spelling, teams), cutoff=_NEARLY_THE_SAME))


async def _rename_league(visit: Visit, listing: Listing, name: str) -> Reply:
    t = visit.request.t
    await visit.require_organiser(listing)
    if (other := visit.named(checked_name(visit, name))) and other != listing:
        raise Refused(wording.name_taken(t, other))
    renamed = (await visit.opened(listing)).with_listing(name=name)
    said = t.line("The league {old} is now **{new}**.", old=wording.name_of(t, listing), new=name)
    change = Change(visit.summary(), [renamed])
    return await visit.store(Revision(change, Reply([said])))


async def _undo(visit: Visit) -> Reply:
    request, database, t = visit.request, visit.services.database, visit.request.t
    if request.text:
        raise Refused(
            t.line("`/league undo` takes back the latest change, and needs no more words."),
            t.line("To take back one result, write `/league result clear` and its two teams."),
        )
    change = await database.read(history.latest, request.chat)
    if not change:
        raise Refused(
            t.line(
                "There is nothing to undo. I keep the last {limit} changes.",
                limit=history.CHANGES_KEPT,
            )
        )
    touched = _touched(visit.leagues, change)
    if change.person not in visit.own_keys or not all(map(visit.reports_to, touched)):
        await visit.require_organiser(*touched)
    after = await database.write(history.take_back, request.chat, visit.leagues, change)
    if after is None:
        raise Overtaken
    return wording.undone(t, change.summary, change.before, visit.leagues, after, change.earlier)


def _touched(leagues: ChatLeagues, change: PastChange) -> list[Listing]:
    """As they are now, and those that it dropped as they were."""
    added = [listing for listing in leagues.listings if listing.key in change.added]
    return [*added, *(leagues.with_key(listing.key) or listing for listing in change.before)]


async def _complete_name(request: Request, services: Services) -> list[str]:
    leagues = await services.database.read(queries.listed, request.chat)
    names = [wording.name_of(request.t, listing) for listing in leagues.listings]
    return [name for name in names if name_key(request.text) in name_key(name)]


SUBCOMMANDS = (
    Subcommand("undo", N_("take back the latest change"), visits(_undo), text=TextNeed.NONE),
    Subcommand(
        "list",
        N_("this chat's leagues"),
        visits(_list),
        text=TextNeed.NONE,
        group=MANAGE,
        aliases=("leagues",),
        in_help=False,
    ),
    Subcommand(
        "use",
        N_("switch to another league"),
        visits(_use),
        argument=_LEAGUE_ARGUMENT,
        group=MANAGE,
        aliases=("switch",),
        complete=_complete_name,
        in_help=False,
    ),
    Subcommand(
        "rename",
        N_("rename a league or a team"),
        visits(_rename),
        text=TextNeed.REQUIRED,
        argument=N_("The league's new name, or such as Ashby to Ashby Town"),
        group=MANAGE,
        in_help=False,
    ),
    Subcommand(
        "delete",
        N_("delete a league"),
        visits(_delete),
        text=TextNeed.REQUIRED,
        argument=_LEAGUE_ARGUMENT,
        group=MANAGE,
        complete=_complete_name,
        in_help=False,
    ),
)
