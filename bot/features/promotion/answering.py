"""Work a question out, in a worker if it is slow, and make its reply or its charts."""

from __future__ import annotations

import datetime as dt
from dataclasses import replace
from functools import partial

from bot.chat.reply import Button, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.work import add_chart
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import charts, replies
from bot.services import Services
from core.chance import Chance
from core.messages import N_
from core.promotion import answers
from core.promotion.event import RoundResult
from core.promotion.ladder import SHANGHAI, Ladder, WindowRule
from core.promotion.planning import Plan

UNDO = "undo"
CHART = "chart"


async def answer_reply(
    request: Request,
    services: Services,
    state: PromotionState,
    is_update: bool = False,
    is_childs_name: bool = False,
) -> Reply:
    t = request.t
    whose = t(N_("For {name}") if is_childs_name else N_("Asked by {name}"), name=state.name)
    plan = state.current_plan()
    answer = await worked_out(request, services, plan)
    is_update = is_update or bool(state.results)
    reply = replies.word(t, whose, plan, answer, state.own_ladder, is_update)
    if answer.field and not plan.event.by_place and not answer.field.hardly_varies:
        chart = partial(charts.field, caption_for(services, state), answer.field)
        await add_chart(request, services, reply, "field", chart)
    reply.buttons = [_buttons(t, plan, can_undo=bool(state.results))]
    reply.state = replace(state, query=state.query.without_asides())
    return reply


def _buttons(t: Translator, plan: Plan, can_undo: bool) -> list[Button]:
    event = plan.event
    buttons = []
    if plan.takes_results and plan.query.pupils is None:
        buttons.append(Button(t.in_context("button", "Won"), RoundResult.WIN))
        buttons.append(Button(t.in_context("button", "Lost"), RoundResult.LOSS))
        if event.allows_draws or event.rule.halves % 2:
            buttons.append(Button(t.in_context("button", "Drew"), RoundResult.DRAW))
    if can_undo:
        buttons.append(Button(t("Undo"), UNDO))
    return [*buttons, Button(t.in_context("button", "Chart"), CHART)]


def caption_for(services: Services, state: PromotionState) -> charts.Caption:
    today = dt.datetime.fromtimestamp(services.now(), dt.UTC).date()
    return charts.Caption(state.name, state.current_plan(), today)


async def rung_chances(
    request: Request, services: Services, own_ladder: Ladder | None
) -> list[Chance]:
    ladder = own_ladder or SHANGHAI
    if any(isinstance(rung.rule, WindowRule) for rung in ladder):
        return await services.workers.long.run(request.user.id, answers.at_evens, ladder)
    return answers.at_evens(ladder)


async def worked_out(request: Request, services: Services, plan: Plan) -> answers.Answer:
    if answers.is_quick(plan):
        return answers.answer(plan, seed=0)  # nothing quick is simulated
    job = partial(answers.answer, plan, services.seed())
    if answers.is_short(plan):
        return await services.workers.quick.run(request.user.id, job)
    return await services.workers.long.run_sized(request.user.id, job)
