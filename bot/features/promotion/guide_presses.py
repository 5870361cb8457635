"""What a press on a guide's button does, and what a typed reply to it does."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Buttons
from bot.chat.reply import Reply, toast
from bot.chat.request import FollowUp, Press, Request
from bot.features.promotion import guide, guide_steps, queries
from bot.features.promotion.answering import answer_reply
from bot.features.promotion.guide import BACK, GUIDE_FORMAT, MORE, SKIP, GuideState
from bot.features.promotion.guide_steps import Stage, Topic
from bot.features.promotion.reading import read_question
from bot.features.promotion.state import PromotionState
from bot.services import Services
from core.promotion.event import Record
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Query
from grammar.promotion.parser import looks_like_a_question
from grammar.promotion.spelling import spell


async def press(pressed: Press[GuideState], services: Services) -> Reply:
    """Until something has been said of a child, another parent's press starts their own."""
    request = pressed.request
    state = pressed.state
    if not pressed.by_owner and (pressed.stale or state.stages[-1].understood != Query()):
        return toast(request.t("That is for whoever asked. Send your own command."))
    own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
    if pressed.stale:  # it is drawn again, in case the last edit never arrived
        reply = guide.show(request.t, state, own_ladder or SHANGHAI)
    else:
        reply = await _go_on(request, services, state, pressed.action, own_ladder)
    reply.edits = pressed.by_owner and not reply.files
    return reply


async def follow_up(typed: FollowUp[GuideState], services: Services) -> Reply:
    """Thanks and cheers get an empty reply, which is not sent."""
    request = typed.request
    stage = typed.state.stages[-1]
    understood = stage.understood if typed.by_owner else Query()
    number_is_as_it_looks = stage.topic not in (Topic.RANK, Topic.RULE, Topic.ORDER)
    if typed.by_owner and number_is_as_it_looks:
        own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
        if guide_steps.number_in(stage, request.text, own_ladder or SHANGHAI) is not None:
            return await _go_on(request, services, typed.state, request.text, own_ladder)
    if not looks_like_a_question(request.text):
        return Reply()
    if typed.by_owner and stage.topic is Topic.ORDER:  # the question lacks nothing else
        state = await read_question(request, services, understood)
    else:
        whole = f"{spell(understood, request.t.language.vocabulary)}, {request.text}".lstrip(", ")
        state = await read_question(replace(request, text=whole), services)
    return await answer_reply(request, services, state)


async def _go_on(
    request: Request, services: Services, state: GuideState, action: str, own_ladder: Ladder | None
) -> Reply:
    ladder = own_ladder or SHANGHAI
    stages = state.stages
    if action == BACK:
        return guide.show(request.t, GuideState(stages[:-1] or stages), ladder)
    following = _following(stages[-1], action, ladder)
    if following is None:
        return guide.show(request.t, state, ladder)
    if following.topic is not Topic.READY:
        return guide.show(request.t, GuideState((*stages, following)), ladder)
    query = following.understood
    if query.record == Record():
        query = replace(query, record=None)
    asked = PromotionState(query=query, name=request.user.name, own_ladder=own_ladder)
    return await answer_reply(request, services, asked)


def _following(stage: Stage, action: str, ladder: Ladder) -> Stage | None:
    """None if there is no such button now, as when the ladder has changed."""
    if action == MORE:
        return replace(stage, page=stage.page + 1)
    if action == SKIP:
        return guide_steps.after_skip(stage, ladder)
    if action in guide_steps.detours(stage, ladder):
        return Stage(Topic(action), stage.understood)
    number = guide_steps.number_in(stage, action, ladder)
    return None if number is None else guide_steps.after_number(stage, number, ladder)


BUTTONS = Buttons(GUIDE_FORMAT, press, edits_itself=True, follow_up=follow_up)
