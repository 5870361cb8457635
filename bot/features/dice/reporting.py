"""Work out a question's odds, and show them with a chart."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.chat.work import add_chart
from bot.features.dice.counting import count
from bot.features.dice.state import DiceState
from bot.features.dice.wording import charts, odds
from bot.services import Services
from core.dice.answers import report
from core.dice.questions import Question


async def show_odds(
    request: Request, services: Services, question: Question, marks: Sequence[int] = ()
) -> Reply:
    """`marks` are totals that were rolled, to be pointed out."""
    answer = await count(request, services, report, question, marks)
    reply = odds.word(request.t, question, answer, marks)
    await add_chart(
        request, services, reply, "odds", partial(charts.chart, question, answer, marks)
    )
    reply.state = DiceState.before_rolling(question)
    return reply
