"""Work a question out, in a worker if it is slow, and make its reply or its charts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.reply import Button, Reply, toast
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.work import add_chart
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import charts, child, replies
from bot.services import Services
from core.chance import Chance
from core.promotion import answers
from core.promotion.event import RoundResult
from core.promotion.ladder import SHANGHAI, Ladder, WindowRule
from core.promotion.planning import Plan

UNDO = "undo"
CHART = "chart"

_MOST_GAMES_FOR_QUICK_CHARTS = 50
_MOST_ENDINGS_BESIDE_CHARTS = 12


async def answer_reply(request: Request, services: Services, state: PromotionState) -> Reply:
    plan = state.current_plan()
    answer = await _worked_out(request, services, plan)
    reply = replies.word(request.t, state.name, plan, answer, state.own_ladder is not None)
    if answer.field and not plan.event.by_place and not answer.field.hardly_varies:
        await add_chart(
            request, services, reply, "field", partial(charts.field, plan, answer.field)
        )
    if buttons := _buttons(request.t, plan, can_undo=bool(state.results)):
        reply.buttons = [buttons]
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
    if plan.steps or not event.is_over:
        buttons.append(Button(t.in_context("button", "Chart"), CHART))
    return buttons


async def charts_reply(request: Request, services: Services, state: PromotionState) -> Reply:
    t = request.t
    plan = state.current_plan()
    event = plan.event
    reply = Reply([t.line("Charts for {name}", name=state.name)])
    add = partial(add_chart, request, services, reply)
    if plan.steps or event.by_place:
        answer = await _worked_out(request, services, plan)
        if answer.climb:
            await add("climb", partial(charts.climb, plan, answer.climb))
        elif answer.field:
            await add("cut", partial(charts.cut, plan, answer.field))
        return reply
    if event.is_over:
        return toast(t("This event is over."))
    is_quick = event.rule.games <= _MOST_GAMES_FOR_QUICK_CHARTS and answers.is_short(
        Plan(plan.query, event)
    )
    lane = services.workers.quick if is_quick else services.workers.long
    figures = await lane.run(request.user.id, answers.chart_figures, event)
    if 0 < len(figures.endings) <= _MOST_ENDINGS_BESIDE_CHARTS:
        reply.blocks += child.endings(t, figures.endings)
    await add("strength", partial(charts.curve, event, figures))
    if figures.grid:
        await add("records", partial(charts.records, event, figures))
    return reply


async def rung_chances(
    request: Request, services: Services, own_ladder: Ladder | None
) -> list[Chance]:
    ladder = own_ladder or SHANGHAI
    if any(isinstance(rung.rule, WindowRule) for rung in ladder):
        return await services.workers.long.run(request.user.id, answers.at_evens, ladder)
    return answers.at_evens(ladder)


async def _worked_out(request: Request, services: Services, plan: Plan) -> answers.Answer:
    if answers.is_quick(plan):
        return answers.answer(plan, seed=0)  # nothing quick is simulated
    job = partial(answers.answer, plan, services.seed())
    if answers.is_short(plan):
        return await services.workers.quick.run(request.user.id, job)
    return await services.workers.long.run_sized(request.user.id, job)
