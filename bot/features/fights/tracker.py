"""The one message that shows a fight, and the announcement of each turn."""

from __future__ import annotations

from dataclasses import dataclass

from bot.chat.command import Buttons
from bot.chat.reply import Button, Mention, Reply, toast
from bot.chat.request import Press, Request
from bot.chat.translator import Translator
from bot.features.fights import hit_points
from bot.features.fights.changing import TRACKER, change_fight
from bot.features.fights.finding import read_fight
from bot.features.fights.queries import Change
from bot.features.fights.wording import order, turns
from bot.features.fights.wording.fighters import Telling
from bot.services import Services
from bot.storage.formats import StoredFormat
from core.tabletop.fight import Fight
from core.tabletop.health import Health

_NEXT, _PEEK, _DEATH_SAVE = "next", "peek", "death"


@dataclass(frozen=True, slots=True)
class ShownTurn:
    moves: int  # the fight's, when the message was sent


def show_fight(request: Request, fight: Fight, telling: Telling | None = None) -> Reply:
    """As a new tracker, under whatever else there is to tell."""
    t, telling = request.t, telling or Telling(request.user.id)
    telling.public += order.for_the_table(t, fight)
    reply = _with_buttons(t, fight, telling.reply(order.order_data(t, fight, request.user.id)))
    if fight.in_sight:
        reply.live = TRACKER
    return reply


def show_change(request: Request, change: Change, telling: Telling) -> Reply:
    """The tracker is posted when the table first has someone to see, and edited from then on."""
    t, (before, after) = request.t, change
    if after.in_sight and not before.in_sight:
        return show_fight(request, after, telling)
    current = after.current
    is_new_turn = current is not None and after.moves != before.moves
    if is_new_turn:
        turns.announce(t, telling, before, after)
    if telling.public and request.platform == "terminal":  # where nothing can be edited
        rows = order.for_the_table(t, after)[1:]
        telling.public = [*(line for line in telling.public if line not in rows), *rows]
    reply = _with_buttons(t, after, telling.reply(order.order_data(t, after, request.user.id)))
    if reply.blocks:
        reply.outdates = TRACKER
    if current and is_new_turn and current.is_player and current.owner not in after.unmentioned:
        reply.mention = Mention(current.owner, current.name)
    return reply


async def redraw(request: Request, services: Services) -> Reply:
    t, fight = request.t, await read_fight(request, services)
    lines = order.for_the_table(t, fight) or [t.line("That fight is over.")]
    return _with_buttons(t, fight, Reply([*lines], live=TRACKER))


async def peek(request: Request, services: Services) -> Reply:
    t, user, fight = request.t, request.user.id, await read_fight(request, services)
    lines = order.for_the_keeper(t, fight, user) or [t.line("You keep no secrets in this fight.")]
    return Reply(secret=[*lines], data=order.order_data(t, fight, user))


def _with_buttons(t: Translator, fight: Fight, reply: Reply) -> Reply:
    if not (fight.in_sight and reply.blocks):
        return reply
    row = [Button(t.in_context("button", "Next"), _NEXT)]
    health = fight.current.health if fight.current else None
    if health and health.is_dying:
        row.append(Button(t("Death save"), _death_save_of(health)))
    if any(not fighter.is_player for fighter in fight.in_sight):
        row.append(Button(t("Peek"), _PEEK))
    reply.buttons = [row]
    reply.state = ShownTurn(fight.moves)
    return reply


def _death_save_of(health: Health) -> str:
    return f"{_DEATH_SAVE} {health.successes} {health.failures}"


async def _press(pressed: Press[ShownTurn], services: Services) -> Reply:
    if pressed.action == _PEEK:
        return await peek(pressed.request, services)
    if pressed.action.startswith(_DEATH_SAVE):
        return await _press_death_save(pressed, services)
    return await _press_next(pressed, services)


async def _press_next(pressed: Press[ShownTurn], services: Services) -> Reply:
    def pass_that_turn(fight: Fight) -> Fight:
        is_that_turn = fight.in_sight and fight.moves == pressed.state.moves
        return fight.next_turn() if is_that_turn else fight

    request = pressed.request
    change = await change_fight(request, services, pass_that_turn)
    if change.before == change.after:
        return _too_late(request.t, change.after)
    return show_change(request, change, Telling(request.user.id))


async def _press_death_save(pressed: Press[ShownTurn], services: Services) -> Reply:
    """The button names the saves so far, so that a double tap rolls once."""
    request, fight = pressed.request, await read_fight(pressed.request, services)
    if not fight.current or fight.moves != pressed.state.moves:
        return _too_late(request.t, fight)
    return await hit_points.roll_death_save(
        request, services, fight.current, lambda health: _death_save_of(health) == pressed.action
    )


def _too_late(t: Translator, fight: Fight) -> Reply:
    if not fight.current:
        return toast(t("That fight is over."))
    return toast(t("That turn has already passed. It is {name}'s turn.", name=fight.current.name))


BUTTONS = Buttons(StoredFormat("turn", ShownTurn), _press)
