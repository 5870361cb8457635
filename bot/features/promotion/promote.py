"""/promote."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Buttons, Command, Example
from bot.chat.reply import Refused, Reply, toast
from bot.chat.request import FollowUp, Press, Request
from bot.features.promotion import guide, guide_presses, queries
from bot.features.promotion.answering import CHART, UNDO, answer_reply, rung_chances
from bot.features.promotion.charting import charts_reply
from bot.features.promotion.reading import read_question
from bot.features.promotion.state import STATE_FORMAT, PromotionState
from bot.features.promotion.wording import phrases
from bot.services import Services
from core.messages import N_, NC_
from core.promotion.event import RoundResult
from grammar.promotion.parser import looks_like_a_question
from grammar.promotion.signs import is_about_promotion


async def run(request: Request, services: Services) -> Reply:
    if not request.text:
        own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
        return guide.opening(
            request.t, own_ladder, await rung_chances(request, services, own_ladder)
        )
    return await answer_reply(request, services, await read_question(request, services))


async def follow_up(reply: FollowUp[PromotionState], services: Services) -> Reply:
    """Thanks and cheers get an empty reply, which is not sent."""
    request = reply.request
    if not request.text:
        return await run(request, services)
    earlier = reply.state.current_query
    if not reply.by_owner:  # another parent asks about the same event, but their own child
        earlier = replace(earlier, record=None, strength=None)
    try:
        state = await read_question(request, services, earlier)
    except Refused:
        if looks_like_a_question(request.text):
            raise
        return Reply()
    if state.query == earlier and not looks_like_a_question(request.text):
        return Reply()
    return await answer_reply(request, services, state)


async def press(pressed: Press[PromotionState], services: Services) -> Reply:
    request = pressed.request
    state = pressed.state
    t = request.t
    if pressed.action == CHART:
        return await charts_reply(request, services, state)
    if not pressed.by_owner:
        message = N_("Only {name} can change this one. Send /promote to follow your own child.")
        return toast(t(message, name=state.name))
    if not pressed.stale:
        state = _after_press(state, pressed.action)
    # A stale press is drawn again too, in case the last edit never arrived.
    reply = await answer_reply(request, services, state)
    reply.edits = True
    record = phrases.record(t, state.current_plan().event.record)
    if pressed.stale:
        reply.toast = t("Already counted: {record}", record=record)
    else:
        reply.toast = t("Now {record}", record=record)
    return reply


def _after_press(state: PromotionState, action: str) -> PromotionState:
    if action == UNDO:
        return replace(state, results=state.results[:-1])
    if action in tuple(RoundResult) and state.current_plan().takes_results:
        return replace(state, results=(*state.results, RoundResult(action)))
    return state


COMMAND = Command(
    "promote",
    N_("The chance of winning enough games to move up a rank"),
    run,
    argument=N_("The rule or rank, such as 5of7 60% 3-1"),
    recognises=is_about_promotion,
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
        Buttons(STATE_FORMAT, press, edits_itself=True, follow_up=follow_up),
        guide_presses.BUTTONS,
    ),
)
