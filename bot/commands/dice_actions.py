"""Rolling and working out odds, and the buttons that lead from one to the other."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.commands.dice_text import read_dice
from bot.reply import Button, Reply
from bot.request import Press, Request
from bot.services import Services
from bot.wording import dice_charts, dice_tables, odds, rolls
from bot.workers import Unfinished
from core.dice.answers import Throw, rate_rolls, report, throw
from core.dice.limits import MAX_REPEATS
from core.dice.questions import Question, check_limits
from core.problems import Problem

_INLINE_DICE = 1_000
_CHARTS_AT_ONCE = 3


async def roll(
    request: Request, services: Services, questions: Sequence[Question], dice: float
) -> Reply:
    throws = await _throw_all(services, questions, dice)
    totals = [[each.left.total for each in some] for some in throws]
    try:
        rated = await services.count(request, rate_rolls, list(zip(questions, totals, strict=True)))
    except Unfinished:
        rated = None
    word = partial(rolls.word, request.t, request.user.name, questions, throws, rated)
    reply = word() if dice <= _INLINE_DICE else await asyncio.to_thread(word)
    reply.buttons = [[Button(request.t("Again"), "again"), Button(request.t("Odds"), "odds")]]
    reply.state = {"questions": [str(each) for each in questions], "totals": totals}
    return reply


async def _throw_all(
    services: Services, questions: Sequence[Question], dice: float
) -> list[list[Throw]]:
    def work() -> list[list[Throw]]:
        return [throw(question, services.rng) for question in questions]

    return work() if dice <= _INLINE_DICE else await asyncio.to_thread(work)


async def show_odds(
    request: Request, services: Services, question: Question, marks: Sequence[int] = ()
) -> Reply:
    t = request.t
    answer = await services.count(request, report, question, marks)
    reply = odds.word(t, question, answer, marks)
    await services.add_chart(
        request, reply, "odds", partial(dice_charts.chart, question, answer, marks)
    )
    reply.buttons = [
        [Button(t("Roll"), "land")] * bool(_rollable(question)) + [Button(t("Table"), "table")]
    ]
    reply.state = {"questions": [str(question)]}
    return reply


def _rollable(question: Question) -> Question | None:
    """Tries are rolled as repeats, if there are few enough."""
    if not question.tries:
        return question
    repeated = replace(question, repeats=min(question.tries.total, MAX_REPEATS + 1))
    try:
        check_limits([repeated])
    except Problem:
        return None
    return repeated


async def _roll_onto_chart(request: Request, services: Services, asked: Question) -> Reply:
    question = _rollable(asked) or replace(asked, tries=None)
    reply = await roll(request, services, [question], check_limits([question]))
    marks = [each["total"] for each in reply.data["rolls"]]
    if question.tries:
        marks = [sum(each["success"] for each in reply.data["rolls"])]
    elif "against" in reply.data["rolls"][0] and "success" not in reply.data["rolls"][0]:
        marks += [each["against"] for each in reply.data["rolls"]]
    with suppress(Unfinished):
        answer = await services.count(request, report, question, marks)
        await services.add_chart(
            request, reply, "roll", partial(dice_charts.chart, question, answer, marks)
        )
    reply.buttons = [[Button(request.t("Roll"), "land"), Button(request.t("Table"), "table")]]
    reply.state = {"questions": [str(asked)]}
    return reply


async def press(pressed: Press, services: Services) -> Reply:
    request = pressed.request
    messages = [read_dice(request, "roll", text) for text in pressed.state["questions"]]
    questions = [message.questions[0] for message in messages]
    match pressed.action:
        case "again":
            return await roll(request, services, questions, sum(each.throws for each in messages))
        case "land":
            return await _roll_onto_chart(request, services, questions[0])
        case "table":
            answer = await services.count(request, report, questions[0], ())
            job = partial(dice_tables.word, request.t, questions[0], answer)
            return (
                job()
                if len(answer.table) < 300
                else await services.workers.quick.run(request.user.id, job)
            )
    shown = list(zip(questions, pressed.state["totals"], strict=True))[:_CHARTS_AT_ONCE]
    reply, *others = [await show_odds(request, services, *each) for each in shown]
    for number, other in enumerate(others, 2):
        reply.blocks += other.blocks
        reply.files += [replace(file, name=f"odds-{number}.png") for file in other.files]
        reply.buttons = []
    if len(questions) > len(shown):
        reply.blocks.append(
            request.t.line("These are the first three. Ask `/odds` for the others.")
        )
    return reply
