"""A child's past events, the strength that they suggest, and the chance next time."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.promotion.children.board import chances_for
from bot.features.promotion.queries import own_ladder
from bot.features.promotion.wording import child_history
from bot.services import Services
from core.promotion.chances import likely_strengths
from core.promotion.children import Child
from core.promotion.event import Event, Rule
from core.promotion.ladder import SHANGHAI
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import plan

_BEFORE_ANY_GAME = Event(Rule.majority_of(1))


async def child_page(request: Request, services: Services, child: Child) -> Reply:
    t = request.t
    reply = child_history.events(t, child)
    form = child.form()
    if not form:
        return reply
    low, high = likely_strengths(_BEFORE_ANY_GAME, form)
    strength = form.typical
    reply.blocks += child_history.strength(t, child, strength, low, high)
    reply.data |= {"strength": strength, "strength_low": low, "strength_high": high}
    ladder = await services.database.read(own_ladder, request.chat.id)
    try:
        next_time = plan(replace(child.next_event, strength=form), ladder or SHANGHAI)
    except ImpossibleQuery:
        reply.blocks.append(child_history.no_rule_next_time(t, form))
        return reply
    (chance,) = await chances_for(request, services, [next_time])
    reply.blocks += child_history.next_time(t, child, next_time, chance)
    reply.data["probability"] = chance.p
    return reply
