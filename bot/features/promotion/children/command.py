"""/child."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Command, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import example
from bot.features.promotion.children import queries, sharing
from bot.features.promotion.children.cards import BOARD
from bot.features.promotion.children.choosing import children_meant, complete_name, own_child
from bot.features.promotion.children.class_lists import new_key
from bot.features.promotion.children.page import child_page
from bot.features.promotion.children.pasting import stored
from bot.features.promotion.children.reading import is_usable_name
from bot.features.promotion.queries import own_ladder
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.database import StorageError
from core.messages import N_, NC_
from core.mistakes import Mistake
from core.promotion.children import Attempt, Child, Person, about_event
from core.promotion.query import Query
from grammar.promotion.names import listed_children, name_key, with_dan_in_full
from grammar.promotion.parser import parse_promotion

_LONGEST_TEXT = 60
_MOST_PAGES = 3


def _name_and_event(t: Translator, text: str) -> tuple[str, Query]:
    how = example(t, t("/child add Emma 4k"))
    listed = listed_children(text)
    if len(listed) != 1 or not is_usable_name(listed[0].name):
        raise Refused(wording.about_nicknames(t), how)
    name, details, heading, _ = listed[0]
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
    attempt = Attempt(query=query, updated=now, own_ladder=ladder)
    if not known:
        owner = Person(request.user.id, request.user.name)
        child = Child(key=new_key(), name=name, owner=owner, current=attempt)
    elif query in (Query(), Query(rank=known.rank)):
        child = replace(known, is_pasted=False)
    else:
        child = replace(known.beginning(attempt), is_pasted=False)
    if not await stored(request, services, [queries.Change(known, child)]):
        raise StorageError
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
    return await (_show if request.text else _list)(request, services)


async def _remove(request: Request, services: Services) -> Reply:
    t = request.t
    child = await own_child(request, services)
    if name_key(request.text) != name_key(child.name):  # this cannot be undone
        said = t.line("To delete a child and all the results, give the name alone.")
        raise Refused(said, example(t, f"/child remove {child.name}"))
    await services.database.write(queries.remove, child.key)
    said = t.line("{name} and all the results have been deleted.", name=child.name)
    return Reply([said], outdates=BOARD)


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
            _remove,
            text=TextNeed.REQUIRED,
            example=_NICKNAME,
            aliases=("delete",),
            complete=complete_name,
        ),
    ),
    page=(
        N_("Then report by name, as in `/promote Emma won`, and see everyone with `/board show`"),
    ),
    buttons=(sharing.BUTTONS,),
    complete=complete_name,
    in_order=True,
)
