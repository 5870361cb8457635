"""The buttons under the answer about a child."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from bot.chat.button_ids import ButtonId
from bot.chat.reply import Reply, toast
from bot.chat.request import Press
from bot.features.promotion.answering import CHART, UNDO
from bot.features.promotion.charting import charts_reply
from bot.features.promotion.children import queries
from bot.features.promotion.children.cards import ADOPT, BOARD, PAGE, ChildCard, card_as_it_stands
from bot.features.promotion.children.page import child_page
from bot.features.promotion.children.reporting import about_child
from bot.features.promotion.wording import children as wording
from bot.features.promotion.wording import phrases
from bot.services import Services
from core.promotion.children import Attempt, Child
from core.promotion.event import RoundResult
from core.promotion.mistakes import ImpossibleQuery


async def press(pressed: Press[ChildCard], services: Services) -> Reply:
    request, card = pressed.request, pressed.state
    t, chat, now = request.t, request.chat.id, services.now()
    child = await services.database.read(queries.find, chat, card.key, now)
    if not child:
        return toast(wording.gone(t).text)
    if pressed.action == CHART:
        earlier = () if card.aside else child.reports_before
        return await charts_reply(request, services, card.shown(child), earlier)
    if pressed.action == PAGE:
        return await child_page(request, services, child)
    if not child.is_reported_by(request.user.id):
        return toast(wording.not_shared(t, child)[0].text)
    is_result = pressed.action in tuple(RoundResult)
    is_current = card.event_number == child.event_number and not pressed.stale
    if is_result and is_current and _may_be_new_event(child, now):
        return await _as_typed(pressed, services, child)
    step = partial(_after_press, pressed, now)
    change = await services.database.write(queries.change, chat, card.key, step, now)
    if not change:
        return toast(wording.gone(t).text)
    child = change.after
    reply = await _redrawn(pressed, services, child)
    record = phrases.record(t, child.current.record)
    if child != change.before:
        reply.toast = t("Now {record}", record=record)
        reply.outdates = BOARD
    elif card.event_number != child.event_number:
        reply.toast = t("That was an earlier event. This one stands at {record}.", record=record)
    else:
        reply.toast = t("Already counted: {record}", record=record)
    return reply


def _may_be_new_event(child: Child, now: int) -> bool:
    current = child.current
    return bool(current.record.games) and current.is_idle(now)


async def _as_typed(pressed: Press[ChildCard], services: Services, child: Child) -> Reply:
    """So that it is placed in an event just as a typed result is."""
    request = replace(pressed.request, text=RoundResult(pressed.action).upper())
    reply = await about_child(request, services, child.key)
    reply.edits = True
    return reply


async def _redrawn(pressed: Press[ChildCard], services: Services, child: Child) -> Reply:
    reply = await card_as_it_stands(pressed.request, services, child)
    presses = pressed.state.presses + 1
    reply.state = ChildCard(key=child.key, event_number=child.event_number, presses=presses)
    reply.edits = True
    return reply


def _after_press(pressed: Press[ChildCard], now: int, child: Child) -> Child:
    card = pressed.state
    button = ButtonId.read(pressed.request.text)
    tap = f"{button.key}:{button.version}" if button else ""
    if pressed.stale or tap == child.last_press or card.event_number != child.event_number:
        return child
    current = child.current
    if pressed.action == UNDO:
        changed = child.undone()
    elif pressed.action == ADOPT and card.aside:
        changed = _adopting(child, card, now)
    elif pressed.action in tuple(RoundResult) and current.plan().event.left:
        query = current.query.after(RoundResult(pressed.action))
        changed = child.continuing(Attempt.of(query, current.own_ladder, now))
    else:
        return child
    return replace(changed, last_press=tap)


def _adopting(child: Child, card: ChildCard, now: int) -> Child:
    """With games in it, it corrects the event under way, whose record may have grown since."""
    query = card.aside or child.current.query
    if not query.record:
        return child.beginning(Attempt.of(query, card.aside_ladder, now))
    known = child.current.query
    query = replace(query, record=known.record, order=known.order)
    try:
        return child.continuing(Attempt.of(query, card.aside_ladder, now))
    except ImpossibleQuery:
        return child
