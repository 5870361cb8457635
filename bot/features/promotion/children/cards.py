"""The answer about one child. Its buttons hold only the child's key, so they share one record."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.chat.reply import Button, Line, Reply
from bot.chat.request import Request
from bot.features.promotion.answering import CHART, UNDO, answer_reply
from bot.features.promotion.children.reading import is_command
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import children as wording
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.promotion.children import Child, about_event
from core.promotion.event import RoundResult
from core.promotion.ladder import Ladder
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.query import Query

BOARD = "board"
ADOPT = "adopt"
PAGE = "page"


@dataclass(frozen=True, slots=True, kw_only=True)
class ChildCard:
    key: str
    event_number: int
    presses: int = 0
    # What it answers, if that is not the child's own event.
    aside: Query | None = None
    aside_ladder: Ladder | None = None

    def shown(self, child: Child) -> PromotionState:
        if self.aside:
            return PromotionState(query=self.aside, name=child.name, own_ladder=self.aside_ladder)
        return state_of(child)


CARD_FORMAT = StoredFormat("child card", ChildCard)


def state_of(child: Child) -> PromotionState:
    current = child.current
    return PromotionState(query=current.query, name=child.name, own_ladder=current.own_ladder)


async def card_as_it_stands(request: Request, services: Services, child: Child) -> Reply:
    try:
        child.current.plan()
    except ImpossibleQuery:  # Undo has gone back to before there was a rule
        return Reply([wording.how_to_report(request.t, child)])
    return await child_card(request, services, child)


async def child_card(
    request: Request, services: Services, child: Child, asked: PromotionState | None = None
) -> Reply:
    """`asked` may go beyond the child's own event, as a what-if does."""
    t = request.t
    asked = asked or state_of(child)
    is_update = any(query.record for query in child.reports_before)
    reply = await answer_reply(request, services, asked, is_update, is_childs_name=True)
    # A suggested question would leave the child behind, or else report games that were made up.
    reply.blocks = [
        block
        for block in reply.blocks
        if not (isinstance(block, Line) and any(map(is_command, block.parts)))
    ]
    card = ChildCard(key=child.key, event_number=child.event_number)
    offered = [button for row in reply.buttons for button in row]
    buttons = []
    if about_event(asked.query) == child.current.query and asked.query.goal is None:
        buttons += [button for button in offered if button.action in tuple(RoundResult)]
        if child.steps:
            buttons.append(Button(t("Undo"), UNDO))
        reply.blocks += wording.outcome(t, child)
    else:
        card = replace(card, aside=asked.query, aside_ladder=asked.own_ladder)
        if asked.query.goal is None:
            reply.blocks.append(t.line("Nothing was changed for {name}.", name=child.name))
            buttons.append(Button(t("Follow this event"), ADOPT))
    if not asked.query.strength and not asked.current_plan().event.is_over:
        reply.blocks += wording.past_is_left_out(t, child)
    buttons += [button for button in offered if button.action == CHART]
    reply.buttons = [buttons]
    if child.history:
        reply.buttons.append([Button(t("Past events"), PAGE)])
    reply.state = card
    return reply
