"""/promote."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from bot.chat.command import Buttons, Command, Example
from bot.chat.reply import Button, Refused, Reply, toast
from bot.chat.request import FollowUp, Press, Request
from bot.chat.work import add_chart
from bot.features.promotion.ladder import own_ladder
from bot.features.promotion.reading import looks_like_a_question, read_plan
from bot.features.promotion.wording import charts, child, phrases, replies
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.messages import N_, NC_
from core.promotion import answers
from core.promotion.event import PerGame, Result
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Plan, Query, plan
from grammar.promotion.parser import parse_ladder, parse_promotion
from grammar.promotion.spelling import spell, spell_ladder


@dataclass(frozen=True, slots=True)
class Card:
    question: str
    results: str
    name: str
    ladder: str | None


async def follow_up(reply: FollowUp[Card], services: Services) -> Reply:
    return await run(reply.request, services, _followed(reply.state, reply.by_owner))


async def run(request: Request, services: Services, earlier: Query | None = None) -> Reply:

    async def ladder() -> Ladder | None:
        return await own_ladder(request, services)

    if not request.text:
        own = await ladder()
        return replies.ladder_table(request.t, own or SHANGHAI, own is not None)
    try:
        asked, own = await read_plan(request, earlier, ladder)
    except Refused:
        if earlier and not looks_like_a_question(request.text):
            return Reply()  # thanks and cheers need no answer
        raise
    if earlier and asked.query == earlier and not looks_like_a_question(request.text):
        return Reply()
    state = Card(
        question=spell(asked.query),
        results="",
        name=request.user.name,
        # The event under way keeps its rule even if the ladder is changed.
        ladder=spell_ladder(own, chinese=False) if own else None,
    )
    return await _answer(request, services, asked, state)


def _query(state: Card) -> Query:
    return parse_promotion(state.question).after(state.results)


def _followed(state: Card, by_owner: bool) -> Query:
    """Another parent who replies is asking about the same event, but about their own child."""
    query = _query(state)
    return query if by_owner else replace(query, record=None, strength=None)


def _plan(state: Card) -> Plan:
    return plan(_query(state), parse_ladder(state.ladder) if state.ladder else SHANGHAI)


async def _worked_out(request: Request, services: Services, asked: Plan) -> answers.Answer:
    if answers.is_quick(asked):
        return answers.answer(asked, 0)
    lane = services.workers.quick if answers.is_short(asked) else services.workers.long
    return await lane.run(request.user.id, answers.answer, asked, services.seed())


async def _answer(request: Request, services: Services, asked: Plan, state: Card) -> Reply:
    t, event = request.t, asked.event
    answer = await _worked_out(request, services, asked)
    reply = replies.word(t, state.name, asked, answer, state.ladder is not None)
    if answer.field and not answer.field.by_score:
        await add_chart(
            request, services, reply, "field", partial(charts.field, asked, answer.field)
        )
    buttons = []
    can_step = event.tries == 1 or not isinstance(event.strength, PerGame)
    if not (asked.field or asked.steps or event.is_over) and can_step:
        buttons += [
            Button(t.in_context("button", "Won"), Result.WIN),
            Button(t.in_context("button", "Lost"), Result.LOSS),
        ]
        buttons += [Button(t.in_context("button", "Drew"), Result.DRAW)] * bool(
            event.draw or event.rule.halves % 2
        )
    buttons += [Button(t("Undo"), "undo")] * bool(state.results)
    if asked.steps or asked.query.top or not event.is_over:
        buttons.append(Button(t.in_context("button", "Chart"), "chart"))
    reply.buttons, reply.state = [buttons] * bool(buttons), state
    return reply


async def press(pressed: Press[Card], services: Services) -> Reply:
    request, state, t = pressed.request, pressed.state, pressed.request.t
    if pressed.action == "chart":
        return await _charts(request, services, _plan(state), state.name)
    if not pressed.by_owner:
        message = N_("Only {name} can change this one. Send /promote to follow your own child.")
        return toast(t(message, name=state.name))
    if not pressed.stale and (pressed.action == "undo" or not _plan(state).event.is_over):
        results = state.results
        state = replace(
            state, results=results[:-1] if pressed.action == "undo" else results + pressed.action
        )
    asked = _plan(state)
    # A stale press is drawn again too, in case the last edit never arrived.
    reply = await _answer(request, services, asked, state)
    record = phrases.record(t, asked.event.record)
    reply.edits = True
    reply.toast = (
        t("Already counted: {record}", record=record)
        if pressed.stale
        else t("Now {record}", record=record)
    )
    return reply


async def _charts(request: Request, services: Services, asked: Plan, name: str) -> Reply:
    t, event = request.t, asked.event
    reply = Reply([t.line("Charts for {name}", name=name)])
    if asked.steps or asked.query.top:
        answer = await _worked_out(request, services, asked)
        if answer.climb:
            await add_chart(
                request, services, reply, "climb", partial(charts.climb, asked, answer.climb)
            )
        elif answer.field:
            await add_chart(
                request, services, reply, "cut", partial(charts.cut, asked, answer.field)
            )
        return reply
    if event.is_over:
        return toast(t("This event is over."))
    lane = services.workers.quick if event.rule.games <= 50 else services.workers.long
    outlook = await lane.run(request.user.id, answers.outlook, event)
    reply.blocks += child.endings(t, outlook.endings) if 0 < len(outlook.endings) <= 12 else []
    await add_chart(request, services, reply, "strength", partial(charts.curve, event, outlook))
    await add_chart(request, services, reply, "records", partial(charts.records, event, outlook))
    return reply


COMMAND = Command(
    "promote",
    N_("The chance of winning enough games to move up a rank"),
    run,
    argument=N_("The rule or rank, such as 5of7 60% 3-1"),
    examples=(
        Example(NC_("example", "5of7"), N_("5 wins in 7 games, at 50% a game")),
        Example(NC_("example", "5k 60% 3-1"), N_("a rank, a win rate and the record so far")),
        Example(NC_("example", "5of7 form 12/20"), N_("from recent results")),
        Example(NC_("example", "5of7 elo 1500 vs 1400"), N_("from ratings (gor works too)")),
        Example(NC_("example", "5of7 tries 3"), N_("at least once in three events")),
        Example(NC_("example", "5of7 target 80%"), N_("the win rate needed")),
        Example(NC_("example", "5of7 by round"), N_("when it is likely to end")),
        Example(NC_("example", "10k to 1d"), N_("how many events the climb takes")),
        Example(NC_("example", "4.5of7 draw 30%"), N_("chess, where a draw is half a point")),
        Example(
            NC_("example", "5of7 60% players 100 spread 200"),
            N_("a whole field, where winners meet winners"),
        ),
        Example(
            NC_("example", "top 12 players 100 rounds 7"), N_("when the top places go through")
        ),
    ),
    page=(
        N_(
            "Press Won or Lost after each game. On Telegram you can also reply to my answer with the record."
        ),
        N_(
            "Heard that 5 of 7 is 17%? That was most likely one unlucky run of a flawed simulation. "
            "The exact answer is 29/128, or 22.7%, and stopping early does not change it."
        ),
    ),
    buttons=(
        Buttons(StoredFormat("promotion", Card), press, edits_itself=True, follow_up=follow_up),
    ),
)
