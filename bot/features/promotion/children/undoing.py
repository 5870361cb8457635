"""Undo, typed rather than pressed."""

from __future__ import annotations

from bot.chat.reply import Line, Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.promotion.children import queries
from bot.features.promotion.children.cards import BOARD, card_as_it_stands
from bot.features.promotion.children.choosing import children_meant
from bot.features.promotion.wording import children as wording
from bot.features.promotion.wording import phrases
from bot.services import Services
from core.promotion.children import Child

_MOST_OFFERS = 3


async def undo(request: Request, services: Services) -> Reply:
    """With no name it asks, since the sender may have a removal in mind, which leaves no step."""
    t, user = request.t, request.user.id
    if request.text:
        child, *namesakes = await children_meant(request, services)
        if namesakes and child.is_reported_by(user):
            raise Refused(wording.several_shared(t, child.name))
        _, said = await _take_back(request, services, child.key)
        return Reply([said], outdates=BOARD)
    everyone = await services.database.read(queries.all_in, request.chat.id, services.now())
    changed = [child for child in everyone if child.steps and child.is_reported_by(user)]
    if not changed:
        raise Refused(t.line("None of your children has a change to take back."))
    changed.sort(key=lambda child: -child.current.updated)
    offers = [f"/promote {child.name} undo" for child in changed[:_MOST_OFFERS]]
    raise Refused(t.line("Whose last result should I take back?"), offer(t, offers), offers=offers)


async def card_after_undo(request: Request, services: Services, key: str) -> Reply:
    child, said = await _take_back(request, services, key)
    reply = await card_as_it_stands(request, services, child)
    reply.blocks.insert(0, said)
    reply.outdates = BOARD
    return reply


async def _take_back(request: Request, services: Services, key: str) -> tuple[Child, Line]:
    t, user = request.t, request.user.id

    def step(child: Child) -> Child:
        return child.undone() if child.is_reported_by(user) else child

    change = await services.database.write(
        queries.change, request.chat.id, key, step, services.now()
    )
    if not change or not change.before:
        raise Refused(wording.gone(t))
    before, after = change.before, change.after
    if not after.is_reported_by(user):
        raise Refused(*wording.not_shared(t, after))
    if after == before:
        raise Refused(t.line("There is nothing to take back for {name}.", name=after.name))
    return after, t.line(
        "Taken back. {child} is at {record}.",
        child=wording.heading(t, after),
        record=phrases.record(t, after.current.record),
    )
