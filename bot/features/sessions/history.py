"""/history."""

from __future__ import annotations

from contextlib import suppress

from sqlalchemy import Connection

from bot.chat.command import Command, Example
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.work import Allowance, run_priced
from bot.features.sessions import queries
from bot.features.sessions.wording import history
from bot.services import Services
from core.messages import N_
from core.mistakes import Mistake
from core.tabletop.history import PastRoll
from grammar.dice.parser import parse_written_out
from grammar.whose_rolls import Whose, read_whose

_USUAL_COUNT, _MOST_LISTED = 10, 50
_MOST_SEARCHED = 2_000  # for one person's


def _latest(connection: Connection, request: Request, whose: Whose, now: int) -> list[PastRoll]:
    count = whose.most or _USUAL_COUNT
    rolls = queries.latest_rolls(
        connection, request.chat, _MOST_SEARCHED if whose.name else count, now
    )
    return whose.among(rolls, request.user.id)[:count]


async def run(request: Request, services: Services) -> Reply:
    t, whose = request.t, read_whose(request.text)
    how_many = t.line(
        "Say how many rolls to list, up to {limit}: `/history 20`", limit=_MOST_LISTED
    )
    if whose.most is not None and not 0 < whose.most <= _MOST_LISTED:
        raise Refused(how_many)
    rolls = await services.database.read(_latest, request, whose, services.now())
    if whose.name and not rolls:
        raise Refused(history.none_by(t, whose.name), how_many)
    judged = sorted({roll.expression for roll in rolls if roll.outcome})
    without_totals = await run_priced(request, services, _without_totals, judged)
    return history.listing(t, list(reversed(rolls)), without_totals)


def _without_totals(expressions: list[str], allowance: Allowance) -> set[str]:
    """Such as death saves, whose stored total is only a code for the outcome."""
    budget, found = allowance.budget(), set()
    for expression in expressions:
        with suppress(Mistake):  # an older release may have written it otherwise
            question = parse_written_out([expression], budget).questions[0]
            if not question.procedure.has_total and not question.until:
                found.add(expression)
    return found


COMMAND = Command(
    "history",
    N_("The latest rolls in this chat"),
    run,
    argument=N_("Whose, or how many, up to 50"),
    examples=(
        Example("", N_("the last ten")),
        Example("30", N_("the last thirty")),
        Example("me", N_("only yours, or give a name")),
    ),
)
