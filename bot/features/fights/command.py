"""/init."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial, reduce

from bot.chat.command import Command, require_person, subcommand
from bot.chat.reply import Button, Line, Refused, Reply, stretch, toast
from bot.chat.request import Press, Request
from bot.chat.wording.general import offer
from bot.features.dice import actions as dice_actions
from bot.features.dice import reading as dice_text
from bot.features.fights import queries as fights
from bot.features.fights import wording as initiative
from bot.locales import Translator, later
from bot.services import Services
from bot.storage import rolls
from core.dice.questions import Question
from core.dice.reach import reach_of
from core.mistakes import Problem
from core.tabletop.fight import MAX_FIGHTERS, Fight, Fighter
from grammar.dice.parser import parse_dice
from grammar.text import fold

_WORDS = {
    "join": "加入",
    "add": "添加",
    "next": "start 下一个 下一位 开始",
    "back": "prev 上一个 上一位",
    "remove": "delete 移除",
    "list": "列表",
    "end": "stop clear 结束 結束",
}
_NAME_LENGTH = 30


async def run(request: Request, services: Services) -> Reply:
    t = request.t
    action, text = subcommand(request.text, _WORDS)
    if action in ("join", "add"):
        return await _enter(request, services, text, is_player=action == "join")
    if not action and text:
        raise Refused(
            t.line("Initiative has join, add, next, back, remove, list and end."),
            offer(t, ["/init join 1d20+3"]),
        )
    fight = await services.database.read(fights.read, request.chat)
    _require_fighters(t, fight)
    if action in ("next", "back"):
        return _shown(
            t, await _change(request, services, partial(_moved, t, 1 if action == "next" else -1))
        )
    if action in ("remove", "end"):
        await _require_standing(request, services, fight)
    if action == "remove":
        name = text or request.user.name
        fight = await _change(request, services, partial(_without, t, name))
        return _shown(t, fight, t.line("{name} is out of the fight.", name=stretch(name)))
    if action == "end":
        await _change(request, services, lambda fight: Fight(moves=fight.moves + 1))
        return Reply(
            [
                t.line(
                    "The fight is over after {rounds}.",
                    rounds=t.count("{n} round", "{n} rounds", fight.round),
                )
            ]
        )
    return _shown(t, fight)


async def press(pressed: Press, services: Services) -> Reply:
    def once(fight: Fight) -> Fight:
        return (
            fight.advanced() if fight.fighters and fight.moves == pressed.state["moves"] else fight
        )

    t = pressed.request.t
    before, after = await services.database.write(fights.change, pressed.request.chat, once)
    if before != after:
        return _shown(t, after)
    if not after.current:
        return toast(t("That fight is over."))
    return toast(t("That turn has already passed. It is {name}'s turn.", name=after.current.name))


async def _change(request: Request, services: Services, step: Callable[[Fight], Fight]) -> Fight:
    return (await services.database.write(fights.change, request.chat, step))[1]


def _shown(t: Translator, fight: Fight, *before: Line) -> Reply:
    reply = initiative.order(t, fight)
    reply.blocks[:0] = before
    if fight.fighters:
        reply.buttons, reply.state = [[Button(t("Next"), "next")]], {"moves": fight.moves}
    return reply


def _require_fighters(t: Translator, fight: Fight) -> None:
    if not fight.fighters:
        raise Refused(t.line("Nobody is in the fight yet. Join with `/init join 1d20+3`"))


async def _require_standing(request: Request, services: Services, fight: Fight) -> None:
    session = await services.database.read(rolls.open_session, request.chat)
    allowed = {each.owner for each in fight.fighters} | {session.master if session else ""}
    if request.user.id not in allowed and not await request.is_admin():
        raise Refused(
            request.t.line("Only those in the fight, the game master and admins can do that.")
        )


def _moved(t: Translator, by: int, fight: Fight) -> Fight:
    _require_fighters(t, fight)
    if by < 0 and fight.round <= 1 and not fight.turn:
        raise Refused(t.line("There is no earlier turn."))
    return fight.advanced(by)


def _without(t: Translator, name: str, fight: Fight) -> Fight:
    by_name = {_key(each.name): each for each in fight.fighters}
    if _key(name) not in by_name:
        near = get_close_matches(_key(name), by_name, 2)
        offers = [f"/init remove {by_name[each].name}" for each in near] or ["/init list"]
        raise Refused(t.line("“{name}” is not in the fight.", name=stretch(name)), offer(t, offers))
    return fight.without(by_name[_key(name)])


def _key(name: str) -> str:
    return "".join(fold(name).casefold().split())


async def _name_and_dice(request: Request, services: Services, text: str) -> tuple[str, str, int]:
    """In "Goblin archer 1d20+2 x4" the name ends where something that can be rolled begins."""
    times = re.search(r"\s+[x*]\s*([0-9]{1,4})$", fold(text))
    words, copies = text[: times.start() if times else None].split(), int(times[1]) if times else 1
    macros = await dice_text.macros_of(request, services)
    for split in range(1, len(words)):
        dice = " ".join(words[split:])
        with suppress(Problem):
            if fold(dice).isdecimal() or parse_dice(dice, macros).questions[0].repeats == 1:
                return " ".join(words[:split]), dice, copies
    looks_like_dice = [
        index for index, word in enumerate(words) if re.match(r"[0-9]*d[0-9%]|[-+]", fold(word))
    ]
    split = looks_like_dice[0] if looks_like_dice else len(words)
    return " ".join(words[:split]), " ".join(words[split:]), copies


async def _enter(request: Request, services: Services, text: str, is_player: bool) -> Reply:
    t = request.t
    if is_player:
        require_person(request)
    name, dice, copies = (
        (request.user.name, text, 1) if is_player else await _name_and_dice(request, services, text)
    )
    example = offer(t, ["/init add Goblin 1d20+2 x4"])
    if not name or not 1 <= copies <= MAX_FIGHTERS:
        raise Refused(
            t.line("Give a name, a roll, and at most {limit} of them.", limit=MAX_FIGHTERS), example
        )
    rolled, bonus = Reply(), 0.0
    if re.fullmatch("[0-9]{1,4}", fold(dice)):  # rolled at the table, or fixed
        totals = [int(fold(dice))] * copies
    else:
        prefix = "init join" if is_player else f"init add {name}"
        message = await dice_text.read_roll(request, services, prefix, dice)
        question = message.questions[0]
        if (
            len(message.questions) > 1
            or not isinstance(question, Question)
            or question.relation
            or question.repeats > 1
        ):
            raise Refused(t.line("Initiative needs one plain total."), example)
        message = await dice_text.read_roll(request, services, prefix, f"{copies}#{question.left}")
        rolled = await dice_actions.roll(
            request, services, message.questions, message.throws, name[:_NAME_LENGTH]
        )
        totals, reach = [each.total for each in rolled.rolls], reach_of(question.left)
        bonus = reach.low if math.isfinite(reach.low) else 0.0
    fighters = [
        Fighter(name[:_NAME_LENGTH], total, bonus, request.user.id, is_player) for total in totals
    ]
    fight = await _change(
        request, services, lambda fight: reduce(partial(_with, t, copies > 1), fighters, fight)
    )
    reply = _shown(
        t, fight, *(each for each in rolled.blocks if isinstance(each, Line) and not each.optional)
    )
    reply.rolls = rolled.rolls
    return reply


def _with(t: Translator, numbered: bool, fight: Fight, fighter: Fighter) -> Fight:
    """Joining again replaces a player's roll. A name that is taken gets the next free number."""
    for old in fight.fighters:
        if fighter.is_player and old.is_player and old.owner == fighter.owner:
            fight = fight.without(old)
    if len(fight.fighters) >= MAX_FIGHTERS:
        raise Refused(
            t.line("Nobody was added: the limit is {limit} in a fight.", limit=MAX_FIGHTERS)
        )
    taken = {_key(each.name) for each in fight.fighters}
    names = [f"{fighter.name} {number}" for number in range(2 - numbered, MAX_FIGHTERS + 2)]
    name = next(each for each in [fighter.name] * (not numbered) + names if _key(each) not in taken)
    return fight.joined(replace(fighter, name=name))


async def complete(request: Request, services: Services) -> list[str]:
    action, text = subcommand(request.text, _WORDS)
    fight = (
        await services.database.read(fights.read, request.chat) if action == "remove" else Fight()
    )
    return [
        f"remove {each.name}" for each in fight.fighters if _key(each.name).startswith(_key(text))
    ]


COMMAND = Command(
    "init",
    ("先攻",),
    later("Keep the order of turns in a fight"),
    run,
    argument=later("join, add, next, back, remove, list or end"),
    examples=(
        ("join 1d20+3", later("roll for yourself")),
        ("add Goblin 1d20+2 x4", later("four goblins, each with its own roll")),
        ("next", later("the next turn")),
        ("back", later("the turn before")),
        ("remove Goblin 2", later("take one out")),
        ("list", later("the whole order")),
        ("end", later("finish the fight")),
    ),
    page=(later("On equal totals the higher bonus goes first, and then whoever joined first."),),
    press=press,
    complete=complete,
    in_order=True,
)
