"""/promote."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.command import Command
from bot.chat.reply import Button, Json, Refused, Reply, toast
from bot.chat.request import Press, Request
from bot.features.promotion.ladder import own_ladder
from bot.features.promotion.reading import looks_like_a_question, read_plan
from bot.features.promotion.wording import charts, child, phrases, replies
from bot.locales import later
from bot.services import Services
from core.promotion import answers
from core.promotion.event import PerGame, Result
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Plan, Query, plan
from grammar.promotion.parser import parse_ladder, parse_promotion
from grammar.promotion.spelling import spell, spell_ladder


async def run(request: Request, services: Services) -> Reply:
    earlier = _followed(request.earlier) if request.earlier else None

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
    state = {
        "question": spell(asked.query),
        "results": "",
        "name": request.user.name,
        # The event under way keeps its rule even if the ladder is changed.
        "ladder": spell_ladder(own, chinese=False) if own else None,
    }
    return await _answer(request, services, asked, state)


def _query(state: Json) -> Query:
    return parse_promotion(state["question"]).after(state["results"])


def _followed(state: Json) -> Query:
    """Another parent who replies is asking about the same event, but about their own child."""
    query = _query(state)
    return query if state["by_owner"] else replace(query, record=None, strength=None)


def _plan(state: Json) -> Plan:
    return plan(_query(state), parse_ladder(state["ladder"]) if state["ladder"] else SHANGHAI)


async def _worked_out(request: Request, services: Services, asked: Plan) -> answers.Answer:
    if answers.is_quick(asked):
        return answers.answer(asked, 0)
    lane = services.workers.quick if answers.is_short(asked) else services.workers.long
    return await lane.run(request.user.id, answers.answer, asked, services.seed())


async def _answer(request: Request, services: Services, asked: Plan, state: Json) -> Reply:
    t, event = request.t, asked.event
    answer = await _worked_out(request, services, asked)
    reply = replies.word(t, state["name"], asked, answer, state["ladder"] is not None)
    if answer.field and not answer.field.by_score:
        await services.add_chart(
            request, reply, "field", partial(charts.field, asked, answer.field)
        )
    buttons = []
    can_step = event.tries == 1 or not isinstance(event.strength, PerGame)
    if not (asked.field or asked.steps or event.is_over) and can_step:
        buttons += [Button(t("Won"), Result.WIN), Button(t("Lost"), Result.LOSS)]
        buttons += [Button(t("Drew"), Result.DRAW)] * bool(event.draw or event.rule.halves % 2)
    buttons += [Button(t("Undo"), "undo")] * bool(state["results"])
    if asked.steps or asked.query.top or not event.is_over:
        buttons.append(Button(t("Chart"), "chart"))
    reply.buttons, reply.state = [buttons] * bool(buttons), state
    return reply


async def press(pressed: Press, services: Services) -> Reply:
    request, state, t = pressed.request, pressed.state, pressed.request.t
    if pressed.action == "chart":
        return await _charts(request, services, _plan(state), state["name"])
    if not pressed.by_owner:
        message = later("Only {name} can change this one. Send /promote to follow your own child.")
        return toast(t(message, name=state["name"]))
    if not pressed.stale and (pressed.action == "undo" or not _plan(state).event.is_over):
        results = state["results"]
        state = state | {
            "results": results[:-1] if pressed.action == "undo" else results + pressed.action
        }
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
            await services.add_chart(
                request, reply, "climb", partial(charts.climb, asked, answer.climb)
            )
        elif answer.field:
            await services.add_chart(
                request, reply, "cut", partial(charts.cut, asked, answer.field)
            )
        return reply
    if event.is_over:
        return toast(t("This event is over."))
    lane = services.workers.quick if event.rule.games <= 50 else services.workers.long
    outlook = await lane.run(request.user.id, answers.outlook, event)
    reply.blocks += child.endings(t, outlook.endings) if 0 < len(outlook.endings) <= 12 else []
    await services.add_chart(request, reply, "strength", partial(charts.curve, event, outlook))
    await services.add_chart(request, reply, "records", partial(charts.records, event, outlook))
    return reply


COMMAND = Command(
    "promote",
    ("升级", "升級", "晋级", "晉級"),
    later("The chance of winning enough games to move up a rank"),
    run,
    argument=later("The rule or rank, such as 5of7 60% 3-1"),
    examples=(
        (later("5of7"), later("5 wins in 7 games, at 50% a game")),
        (later("5k 60% 3-1"), later("a rank, a win rate and the record so far")),
        (later("5of7 form 12/20"), later("from recent results")),
        (later("5of7 elo 1500 vs 1400"), later("from ratings (gor works too)")),
        (later("5of7 tries 3"), later("at least once in three events")),
        (later("5of7 target 80%"), later("the win rate needed")),
        (later("5of7 by round"), later("when it is likely to end")),
        (later("10k to 1d"), later("how many events the climb takes")),
        (later("4.5of7 draw 30%"), later("chess, where a draw is half a point")),
        (
            later("5of7 60% players 100 spread 200"),
            later("a whole field, where winners meet winners"),
        ),
        (later("top 12 players 100 rounds 7"), later("when the top places go through")),
    ),
    page=(
        later(
            "Press Won or Lost after each game. On Telegram you can also reply to my answer with the record."
        ),
        later(
            "Heard that 5 of 7 is 17%? That was most likely one unlucky run of a flawed simulation. "
            "The exact answer is 29/128, or 22.7%, and stopping early does not change it."
        ),
    ),
    press=press,
    edits_itself=True,
    follows_up=True,
)
