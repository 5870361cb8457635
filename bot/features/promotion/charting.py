"""The charts behind an answer's Chart button."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.work import add_chart
from bot.features.promotion.answering import caption_for, worked_out
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import charts, child
from bot.services import Services
from bot.workers import Lane
from core.promotion import answers
from core.promotion.day import day
from core.promotion.field import SIMULATION_SECONDS
from core.promotion.ladder import SHANGHAI
from core.promotion.planning import Plan
from core.promotion.query import Query

_MOST_GAMES_FOR_QUICK_CHARTS = 50
_MOST_ENDINGS_BESIDE_CHARTS = 12


async def charts_reply(
    request: Request, services: Services, state: PromotionState, earlier: Sequence[Query] = ()
) -> Reply:
    """Of things as they stand. `earlier` is the question before each report, the oldest first."""
    t = request.t
    state = replace(state, query=state.query.without_asides())
    plan = state.current_plan()
    event = plan.event
    caption = caption_for(services, state)
    reply = Reply([t.line("Charts for {name}", name=state.name)])
    add = partial(add_chart, request, services, reply)
    lane = _lane_for(services, plan)
    if event.record.games:
        pressed = [state.query.after(*state.results[:games]) for games in range(len(state.results))]
        ladder = state.own_ladder or SHANGHAI
        job = partial(day, plan.query, [*earlier, *pressed], ladder, services.seed())
        if lane is services.workers.long:
            so_far = await lane.run_sized(request.user.id, job)
        else:
            so_far = await lane.run(request.user.id, job, SIMULATION_SECONDS)
        await add("day", partial(charts.day, caption, so_far))
    if plan.steps or event.by_place:
        answer = await worked_out(request, services, plan)
        if answer.climb:
            await add("climb", partial(charts.climb, caption, answer.climb))
        elif answer.field:
            await add("cut", partial(charts.cut, caption, answer.field))
    elif not event.is_over:
        figures = await lane.run(request.user.id, answers.chart_figures, event)
        if 0 < len(figures.endings) <= _MOST_ENDINGS_BESIDE_CHARTS:
            reply.blocks += child.endings(t, figures.endings)
        await add("strength", partial(charts.curve, caption, figures))
        if figures.grid:
            await add("records", partial(charts.records, caption, figures))
    return reply


def _lane_for(services: Services, plan: Plan) -> Lane:
    is_short = answers.is_short(Plan(plan.query, plan.event)) and not plan.simulates_child
    if is_short and plan.event.rule.games <= _MOST_GAMES_FOR_QUICK_CHARTS:
        return services.workers.quick
    return services.workers.long
