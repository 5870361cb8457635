"""/promote."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Buttons, Command, Example
from bot.chat.reply import Line, Refused, Reply, toast
from bot.chat.request import FollowUp, Press, Request
from bot.features.promotion import guide, guide_presses, queries
from bot.features.promotion.answering import CHART, UNDO, answer_reply, rung_chances
from bot.features.promotion.charting import charts_reply
from bot.features.promotion.children import asking_back, pressing, reporting, undoing
from bot.features.promotion.children import queries as children
from bot.features.promotion.children.cards import CARD_FORMAT, ChildCard, state_of
from bot.features.promotion.reading import read_question
from bot.features.promotion.state import STATE_FORMAT, PromotionState
from bot.features.promotion.wording import phrases, suggestions
from bot.services import Services
from core.messages import N_, NC_
from core.promotion.event import RoundResult
from core.promotion.query import Query
from core.promotion.reports import is_same_event
from grammar.promotion.orders import asks_to_undo
from grammar.promotion.parser import looks_like_a_question
from grammar.promotion.sentences.strength import strength_in_words
from grammar.promotion.signs import is_about_promotion

_MOST_CARDS = 30


async def run(request: Request, services: Services) -> Reply:
    if not request.text:
        own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
        return guide.opening(
            request.t, own_ladder, await rung_chances(request, services, own_ladder)
        )
    if reply := await reporting.about_named_child(request, services):
        return reply
    if asks_to_undo(request.text):
        return await undoing.undo(replace(request, text=""), services)
    state = await read_question(request, services)
    reply = await answer_reply(request, services, state)
    is_open = not state.query.strength and not state.current_plan().event.is_settled
    if is_open and (vague := strength_in_words(request.text)):
        hint = suggestions.give_a_rate(request.t, state.query, *vague)
        is_suggestion = isinstance(last := reply.blocks[-1], Line) and last.optional
        reply.blocks = [*(reply.blocks[:-1] if is_suggestion else reply.blocks), hint]
    return reply


async def follow_up(reply: FollowUp[PromotionState], services: Services) -> Reply:
    """Thanks and cheers get an empty reply, which is not sent."""
    request = reply.request
    if not request.text:
        return await run(request, services)
    if named := await reporting.about_named_child(request, services, is_follow_up=True):
        return named
    if reply.by_owner and reply.state.results and asks_to_undo(request.text):
        return await _next_card(reply, services, _after_press(reply.state, UNDO))
    earlier = reply.state.current_query
    if not reply.by_owner:  # another parent asks about the same event, but their own child
        earlier = replace(earlier, record=None, order=None, strength=None)
    try:
        state = await read_question(request, services, earlier)
    except Refused:
        if looks_like_a_question(request.text):
            raise
        return Reply()
    if state.query == earlier and not (reply.by_owner and looks_like_a_question(request.text)):
        return Reply()
    if not reply.by_owner or not is_same_event(state.query, earlier, reply.state.own_ladder):
        return await answer_reply(request, services, state)
    return await _continued(reply, services, state.query)


async def _continued(reply: FollowUp[PromotionState], services: Services, query: Query) -> Reply:
    """One more message for the same record."""
    before = reply.state
    earlier = before.current_query
    if query.record is None:  # the rule was only said again
        query = replace(query, record=earlier.record, order=earlier.order)
    lasting = query.without_asides()
    state = replace(before, query=lasting, results=())
    for results in ((), *((result,) for result in RoundResult)):
        if earlier.after(*results) == lasting:  # so Undo takes back a typed game too
            state = replace(before, results=(*before.results, *results))
    asked = state if query == lasting else replace(state, query=query, results=())
    return await _next_card(reply, services, state, asked)


async def _next_card(
    reply: FollowUp[PromotionState],
    services: Services,
    state: PromotionState,
    asked: PromotionState | None = None,
) -> Reply:
    """`asked` may go beyond the state that is kept, as a what-if does."""
    answer = await answer_reply(reply.request, services, asked or state, is_update=True)
    answer.state = replace(state, older_cards=(*state.older_cards, reply.version)[-_MOST_CARDS:])
    answer.continues = True
    return answer


async def follow_up_on_child(reply: FollowUp[ChildCard], services: Services) -> Reply:
    request = reply.request
    if named := await reporting.about_named_child(request, services, is_follow_up=True):
        return named
    key = reply.state.key
    child = await services.database.read(children.find, request.chat.id, key, services.now())
    if not child:
        return Reply()
    if not child.is_reported_by(request.user.id):
        by_another = FollowUp(request, state_of(child), by_owner=False, version=reply.version)
        return await follow_up(by_another, services)
    if await reporting.is_chatter(request, services, child):
        return Reply()
    await asking_back.check_whose(request, services, child, ())
    return await reporting.about_child(request, services, key)


async def press(pressed: Press[PromotionState], services: Services) -> Reply:
    request = pressed.request
    state = pressed.state
    t = request.t
    if pressed.action == CHART:
        return await charts_reply(request, services, state)
    if not pressed.by_owner:
        message = N_("Only {name} can change this one. Send /promote to follow your own child.")
        return toast(t(message, name=state.name))
    is_older_card = pressed.seen_version in state.older_cards
    is_repeat = pressed.stale and not is_older_card
    if not is_repeat:
        state = _after_press(state, pressed.action)
    if is_older_card:  # it becomes the newest, and the newest an older one
        others = (version for version in state.older_cards if version != pressed.seen_version)
        state = replace(state, older_cards=(*others, pressed.version))
    # A stale press is drawn again too, in case the last edit never arrived.
    reply = await answer_reply(request, services, state)
    reply.edits = True
    record = phrases.record(t, state.current_plan().event.record)
    if is_repeat:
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
        Example("", N_("choose everything with buttons")),
        Example(
            NC_("example", "my son needs 5 wins in 7 games"), N_("the rule, in your own words")
        ),
        Example(
            NC_("example", "she is 5 kyu and has won 3 and lost 1"),
            N_("a rank and the games so far"),
        ),
        Example(NC_("example", "5 of 7, he usually wins 7 of 10"), N_("how strong your child is")),
        Example(
            NC_("example", "5 of 7, she won 12 of her last 20 games"), N_("from recent results")
        ),
        Example(
            NC_("example", "5 of 7 at 3-1, what if he loses the next game?"),
            N_("a what-if, which changes nothing"),
        ),
        Example(
            NC_("example", "5 of 7, how many tries does it usually take?"), N_("the usual wait")
        ),
        Example(NC_("example", "5of7 target 80%"), N_("the win rate needed")),
        Example(NC_("example", "10k to 1d"), N_("how many events the climb takes")),
        Example(
            NC_("example", "3 in a row within 7 games"),
            N_("a streak, or a window such as 9 of any 12"),
        ),
        Example(
            NC_("example", "top 12 players 100 rounds 7"), N_("when the top places go through")
        ),
        Example(NC_("example", "4.5of7 draw 30%"), N_("chess, where a draw is half a point")),
        Example(
            NC_("example", "5of7 60% players 100 spread 200"),
            N_("a whole field, where winners meet winners"),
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
        Buttons(CARD_FORMAT, pressing.press, edits_itself=True, follow_up=follow_up_on_child),
        reporting.BUTTONS,
    ),
)
