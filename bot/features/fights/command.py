"""/init, and /gm, which does the same where a group could read what is typed."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.command import Command, Handler, Subcommand, TextNeed
from bot.chat.permissions import people_only
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.features.fights import (
    correcting,
    hit_points,
    joining,
    leaving,
    marking,
    privacy,
    tracker,
    wounding,
)
from bot.features.fights.changing import change_fight
from bot.features.fights.finding import complete_fighter, fight_under_way, read_fight
from bot.features.fights.tracker import show_change, show_fight
from bot.features.fights.wording import mistakes, order
from bot.features.fights.wording.fighters import Telling
from bot.services import Services
from core.messages import N_
from core.tabletop.fight import Fight, FightMistake
from grammar.fights.adding import is_a_call_to_begin
from grammar.fights.effects import parse_switch


async def _without_subcommand(request: Request, services: Services) -> Reply:
    t = request.t
    if is_a_call_to_begin(request.text):
        return await _begin(request, services)
    if request.text:
        names = t.comma.join(subcommand.name for subcommand in SUBCOMMANDS)
        raise Refused(
            t.line("Initiative has these: {names}.", names=names), offer(t, ["/init join 1d20+3"])
        )
    return await _list(request, services)


async def _begin(request: Request, services: Services) -> Reply:
    t, fight = request.t, await read_fight(request, services)
    if not fight.in_sight:
        return Reply(
            [
                t.line(
                    "Ready for a fight. Players type `/init join`, monsters come with `/init add Goblin +2 hp 7`, and `/init next` gives the first turn."
                )
            ]
        )
    if not fight.current:
        return await _next(request, services)
    under_way = t.line("A fight is under way. For a new one, first type `/init end`")
    return show_fight(request, fight, Telling(request.user.id, public=[under_way]))


async def _list(request: Request, services: Services) -> Reply:
    user, fight = request.user.id, await fight_under_way(request, services)
    telling = Telling(user, private=order.for_the_keeper(request.t, fight, user))
    if not fight.in_sight:  # as anyone else would be told
        telling.public.append(request.t.line(mistakes.CAUSES[FightMistake.NO_FIGHTERS]))
    return show_fight(request, fight, telling)


async def _next(request: Request, services: Services) -> Reply:
    change = await change_fight(request, services, Fight.next_turn)
    return show_change(request, change, Telling(request.user.id))


async def _back(request: Request, services: Services) -> Reply:
    if (await read_fight(request, services)).last_ended:
        offers = ["/init undo"]
        raise Refused(
            request.t.line("That fight is over."), offer(request.t, offers), offers=offers
        )
    change = await change_fight(request, services, Fight.previous_turn)
    return show_change(request, change, Telling(request.user.id))


async def _mention(request: Request, services: Services) -> Reply:
    t, user, is_on = request.t, request.user.id, parse_switch(request.text)
    if is_on is None:
        offers = ["/init mention off", "/init mention on"]
        raise Refused(t.line("Should I mention you at your turn?"), offer(t, offers), offers=offers)
    await change_fight(request, services, lambda fight: fight.mentioning(user, is_on))
    if is_on:
        return Reply([t.line("I will mention you here when it is your turn.")])
    return Reply([t.line("I will not mention you here. To change that: `/init mention on`")])


def _about_fighters(
    name: str, summary: str, run: Handler, example: str, *aliases: str
) -> Subcommand:
    return Subcommand(
        name,
        summary,
        run,
        text=TextNeed.REQUIRED,
        example=example,
        aliases=aliases,
        permission=people_only,
        complete=complete_fighter,
    )


_ADD = Subcommand(
    "add",
    N_("add monsters, each with its own roll"),
    joining.add,
    text=TextNeed.REQUIRED,
    example=N_("Goblin +2 hp 7 ac 15 x4"),
)
_REMOVE = Subcommand(
    "remove",
    N_("take one out"),
    leaving.remove,
    argument=N_("Who leaves the fight, or leave it empty for yourself"),
    example="Goblin 2",
    aliases=("delete",),
    complete=complete_fighter,
)
_FOR_KEEPERS = (
    _about_fighters(
        "condition",
        N_("mark a condition, here for 3 rounds; -poisoned takes it off"),
        marking.condition,
        N_("Ogre poisoned 3"),
        "conditions",
        "cond",
        "effect",
        "status",
    ),
    _about_fighters(
        "set",
        N_("give or correct its numbers"),
        correcting.set_numbers,
        N_("Ogre ac 13 dex save +2"),
    ),
    _about_fighters(
        "reveal", N_("show one that was added as hidden"), marking.reveal, N_("Assassin"), "unhide"
    ),
    _about_fighters("open", N_("let the table see its numbers"), marking.open_numbers, N_("Ogre")),
    _about_fighters(
        "close", N_("keep its numbers private again"), marking.close_numbers, N_("Ogre")
    ),
)

SUBCOMMANDS = (
    Subcommand(
        "join", N_("roll for yourself"), joining.join, example="1d20+3", permission=people_only
    ),
    _ADD,
    Subcommand("next", N_("the next turn"), _next, text=TextNeed.NONE, aliases=("start",)),
    Subcommand("back", N_("the turn before"), _back, text=TextNeed.NONE, aliases=("prev",)),
    _REMOVE,
    Subcommand("list", N_("the whole order"), _list, text=TextNeed.NONE, is_default=True),
    Subcommand(
        "end", N_("finish the fight"), leaving.end, text=TextNeed.NONE, aliases=("stop", "clear")
    ),
    Subcommand(
        "undo",
        N_("bring back the fight that was ended"),
        leaving.resume,
        text=TextNeed.NONE,
        aliases=("resume",),
        in_help=False,
    ),
    *_FOR_KEEPERS,
    Subcommand(
        "mention",
        N_("no mention when it is your turn"),
        _mention,
        example="off",
        aliases=("mentions", "ping", "pings"),
        permission=people_only,
    ),
)

COMMAND = Command(
    "init",
    N_("Keep the order of turns in a fight"),
    _without_subcommand,
    subcommands=SUBCOMMANDS,
    page=(
        N_("On equal totals the higher bonus goes first, and then whoever joined first."),
        N_("Add `hidden` to keep a monster from the table. For damage, see `/help hp`"),
    ),
    buttons=(tracker.BUTTONS, wounding.BUTTONS),
    redraw=tracker.redraw,
    in_order=True,
    may_be_secret=True,
)


def _unseen(subcommand: Subcommand) -> Subcommand:
    async def run(request: Request, services: Services) -> Reply:
        reply = await subcommand.run(replace(request, flags=(privacy.UNSEEN,)), services)
        # Without a private part, even what is meant for the table would go to the asker alone.
        reply.secret = reply.secret or [request.t.line("🤫 Done.")]
        return reply

    return replace(subcommand, run=run, permission=people_only)


async def _secrets(request: Request, services: Services) -> Reply:
    t = request.t
    examples = ["/gm add Assassin +5 hp 37 hidden", "/gm hp Assassin -7"]
    if request.text:
        raise Refused(t.line("Begin with what to do."), offer(t, examples))
    reply = await tracker.peek(request, services)
    reply.secret = [*(reply.secret or []), offer(t, examples)]
    return reply


_HIT_POINTS = Subcommand(
    "hp", N_("7 damage"), hit_points.run, example=N_("Ogre -7"), complete=hit_points.complete
)

GAME_MASTER = Command(
    "gm",
    N_("Run your monsters without the group reading it"),
    _secrets,
    subcommands=(
        *map(_unseen, (_ADD, _HIT_POINTS, _REMOVE, *_FOR_KEEPERS)),
        Subcommand("list", N_("what only you can see"), _secrets, is_default=True),
    ),
    permission=people_only,
    buttons=(tracker.BUTTONS, wounding.BUTTONS),
    platforms=("telegram",),
    in_order=True,
    secret=True,
)
