"""A bout of madness: played out round by round, or summed up afterwards."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.playing import active_character
from bot.chat.reply import Line, Reply
from bot.chat.request import Request
from bot.features.cthulhu.skills import LabelledRoll, message_of
from bot.features.dice.rolling import roll_dice
from bot.services import Services
from core.messages import N_
from core.tabletop.history import without_luck

IN_REAL_TIME = (
    N_("The last stretch is a blank: you remember nothing since you last felt safe."),
    N_("Your eyes, your ears or a limb stop working, though nothing is wrong with them."),
    N_("You lash out at whatever is nearest, friend or foe."),
    N_("Everyone here is in on it. You trust nobody."),
    N_("You take someone here for a person who matters to you, and treat them so."),
    N_("The world goes grey, and you drop where you stand."),
    N_("You run by any means at hand, and wait for nobody."),
    N_("You laugh, sob or scream, and can do nothing else."),
    N_("A new dread takes hold, and you see its object everywhere. The keeper names the phobia."),
    N_("A new urge takes hold, and you must act on it. The keeper names the mania."),
)
IN_SUMMARY = (
    N_("You come to in a strange place, and are slow to recall your own name."),
    N_("You come to unhurt, with your pockets emptied."),
    N_("You come to bruised and bleeding, and cannot say why."),
    N_("You come to amid wreckage, and it was your doing."),
    N_("You have acted on one of your beliefs, far past all reason."),
    N_("You have gone to any length to reach a person who matters to you."),
    N_("You wake behind a locked door, in a ward or a cell."),
    N_("You come to a long way off, still running."),
    N_("You have been hiding from a new dread. The keeper names the phobia."),
    N_("You have been lost in a new obsession. The keeper names the mania."),
)


async def in_real_time(request: Request, services: Services) -> Reply:
    return await _bout(request, services, IN_REAL_TIME, request.t("Rounds it lasts"))


async def in_summary(request: Request, services: Services) -> Reply:
    return await _bout(request, services, IN_SUMMARY, request.t("Hours it lasts"))


async def _bout(request: Request, services: Services, bouts: Sequence[str], length: str) -> Reply:
    t, character = request.t, await active_character(request, services)
    asked = [LabelledRoll("1d10", t("Bout of madness")), LabelledRoll("1d10", length)]
    answer = await roll_dice(
        request, services, await message_of(request, services, character, asked)
    )
    bout, lasts = (rolled.totals[0] for rolled in answer.rolled)
    name = character.name if character else request.user.name
    lines: list[Line] = [
        t.line("{name} has a bout of madness, 1d10 = {roll}", name=name, roll=bout),
        t.line(bouts[bout - 1]),
        t.line("{heading}: {result}", heading=length, result=f"1d10 = {lasts}"),
    ]
    reply = answer.reply
    reply.blocks, reply.buttons, reply.state = [*lines], [], None
    reply.rolls = without_luck(reply.rolls)
    return reply
