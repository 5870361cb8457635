"""/child."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Command, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import example, offer
from bot.features.promotion.children import queries, removing, sharing
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import children_meant, complete_name
from bot.features.promotion.children.class_lists import new_key
from bot.features.promotion.children.page import child_page
from bot.features.promotion.children.pasting import stored
from bot.features.promotion.children.reading import is_usable_name
from bot.features.promotion.children.renaming import rename
from bot.features.promotion.children.undoing import undo
from bot.features.promotion.queries import own_ladder
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.database import StorageError
from core.messages import N_, NC_
from core.mistakes import Mistake
from core.promotion.children import Attempt, Child, Person, about_event
from core.promotion.query import Query
from grammar.promotion.lists import listed_children
from grammar.promotion.names import name_key, with_dan_in_full, without
from grammar.promotion.orders import asks_to_undo, opening_order
from grammar.promotion.parser import parse_promotion

_LONGEST_TEXT = 60
_MOST_PAGES = 3


def _name_and_event(t: Translator, text: str) -> tuple[str, Query]:
    how = example(t, t("/child add Emma 4k"))
    listed = listed_children(text)
    if len(listed) != 1:
        raise Refused(wording.about_nicknames(t), how)
    name, details, heading, _ = listed[0]
    if not is_usable_name(name):
        raise Refused(wording.about_nicknames(t, name), how)
    details = f"{heading} {details}".strip()
    if not details:
        return name, Query()
    try:
        query = about_event(parse_promotion(with_dan_in_full(details)))
    except Mistake:
        query = Query()
    if query == Query() or query.record:
        raise Refused(t.line("“{found}” is not a rank or a rule.", found=details), how)
    return name, query


async def _add(request: Request, services: Services) -> Reply:
    """For a child who is there already, it sets the rank."""
    t, chat, now = request.t, request.chat.id, services.now()
    name, query = _name_and_event(t, request.text)
    everyone = await services.database.read(queries.all_in, chat, now)
    ladder = await services.database.read(own_ladder, chat)
    namesakes = [child for child in everyone if name_key(child.name) == name_key(name)]
    known = next((child for child in namesakes if child.owner.id == request.user.id), None)
    if not known:
        attempt = Attempt(query=query, updated=now, own_ladder=ladder)
        owner = Person(request.user.id, request.user.name)
        child = Child(key=new_key(), name=name, owner=owner, current=attempt)
    elif query in (Query(), Query(rank=known.rank)):
        child = replace(known, is_pasted=False)
    else:
        child = replace(known.in_event(query, ladder, now), is_pasted=False)
    if not await stored(request, services, [queries.Change(known, child)]):
        raise StorageError
    if known and not known.is_pasted and known.current.query != child.current.query:
        return Reply(wording.event_changed(t, known, child), outdates=BOARD)
    others = [other for other in namesakes if other is not known and not other.is_pasted]
    return Reply(wording.added(t, child, others, request.chat.is_private), outdates=BOARD)


async def _list(request: Request, services: Services) -> Reply:
    everyone = await services.database.read(queries.all_in, request.chat.id, services.now())
    theirs = [
        child for child in everyone if child.is_reported_by(request.user.id) and not child.is_pasted
    ]
    return wording.listing(request.t, theirs, request.user.id)


async def _show(request: Request, services: Services) -> Reply:
    """Namesakes that are equally close to the asker are all shown."""
    first, *others = await children_meant(request, services)
    reply = await child_page(request, services, first)
    for child in others[: _MOST_PAGES - 1]:
        reply.blocks += (await child_page(request, services, child)).blocks
    return reply


async def _without_subcommand(request: Request, services: Services) -> Reply:
    t = request.t
    if not request.text:
        return await _list(request, services)
    named = await services.database.read(
        queries.named_in, request.chat.id, request.text, services.now()
    )
    if not named.children and (order := opening_order(request.text)):
        raise Refused(*wording.no_such_action(t, order))
    details = without(request.text, named.mentions)
    if named.children and (command := _command_for(details)):  # showing the child would drop them
        offers = [f"{command} {named.children[0].name} {details}"]
        raise Refused(t.line("Nothing was changed."), offer(t, offers), offers=offers)
    return await _show(request, services)


def _command_for(details: str) -> str | None:
    if asks_to_undo(details):
        return "/promote"
    try:
        query = parse_promotion(with_dan_in_full(details[:_LONGEST_TEXT]))
    except Mistake:
        return None
    if query == Query():
        return None
    return "/child add" if about_event(query) == query and not query.record else "/promote"


_NICKNAME = NC_("example", "Emma")

COMMAND = Command(
    "child",
    N_("Follow a child by name, from event to event"),
    _without_subcommand,
    subcommands=(
        Subcommand(
            "add",
            N_("add a child by nickname, or set the rank"),
            _add,
            example=NC_("example", "Emma 4k"),
            permission=people_only,
            max_length=_LONGEST_TEXT,
        ),
        Subcommand("list", N_("your children"), _list, text=TextNeed.NONE, is_default=True),
        Subcommand(
            "show",
            N_("past events, strength and the chance next time"),
            _show,
            example=_NICKNAME,
            complete=complete_name,
        ),
        Subcommand(
            "rename",
            N_("change a nickname"),
            rename,
            text=TextNeed.REQUIRED,
            example=NC_("example", "Emma Emmy"),
            max_length=_LONGEST_TEXT,
        ),
        Subcommand(
            "undo", N_("take back the last result"), undo, example=_NICKNAME, complete=complete_name
        ),
        Subcommand(
            "share",
            N_("let the other parent or a teacher report too"),
            sharing.share,
            example=_NICKNAME,
            complete=complete_name,
        ),
        Subcommand(
            "unshare",
            N_("stop sharing"),
            sharing.unshare,
            example=_NICKNAME,
            complete=complete_name,
        ),
        Subcommand(
            "remove",
            N_("delete a child and all the results"),
            removing.remove,
            text=TextNeed.REQUIRED,
            example=_NICKNAME,
            aliases=("delete",),
            complete=complete_name,
        ),
    ),
    page=(
        N_("Then report by name, as in `/promote Emma won`, and see everyone with `/board show`"),
    ),
    buttons=(sharing.BUTTONS, removing.BUTTONS),
    complete=complete_name,
    in_order=True,
)
