"""Rolls that change no sheet: a check, the game's usual die, and new investigators."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.playing import active_character
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.work import Allowance, run_priced
from bot.features.cthulhu.saving import without_again
from bot.features.cthulhu.skills import (
    LabelledRoll,
    base_notes,
    change_or_check,
    message_of,
    refusing,
    skill_for,
)
from bot.features.cthulhu.wording import refusals, sheets
from bot.features.dice import roll
from bot.features.dice.rolling import roll_dice
from bot.features.dice.shelves import macros_of
from bot.features.sessions import secret
from bot.services import Services
from core.mistakes import Mistake
from core.tabletop.character import Character, Ruleset
from grammar.cthulhu.checks import gives_a_skill, read_check
from grammar.cthulhu.combat import label_rules_out_a_push, may_be_pushed
from grammar.cthulhu.intents import change_in_words
from grammar.dice.mistakes import WordsMistake
from grammar.dice.names import Macro
from grammar.dice.parser import parse_dice
from grammar.dots import names_no_dice, with_sides
from grammar.text import whole_number

MAX_INVESTIGATORS = 10


def _is_fifth_edition(character: Character | None) -> bool:
    return character is not None and character.game is Ruleset.FIFTH_EDITION


async def check(request: Request, services: Services) -> Reply:
    """For a 5th-edition character it is that game's check, unless a skill is given on the spot."""
    t, character = request.t, await active_character(request, services)
    if change := change_in_words(request.text):
        raise change_or_check(t, change)
    if _is_fifth_edition(character) and not gives_a_skill(request.text):
        return await roll.run(request, services)
    with refusing(t, refusals.CHECK_EXAMPLE):
        typed = read_check(request.text)
    skill = await skill_for(request, services, character, typed)
    goes_without_saying = may_be_pushed(typed.name) or label_rules_out_a_push(typed.label)
    push = "" if goes_without_saying else " no push"
    asked = LabelledRoll(typed.notation(skill.number) + push, typed.label)
    message = await message_of(request, services, character, [asked])
    reply = (await roll_dice(request, services, message)).reply
    reply.blocks += base_notes(t, [skill])
    return reply


async def secret_check(request: Request, services: Services) -> Reply:
    return await secret.hidden(request, services, await check(request, services))


async def _with_usual_die(request: Request, services: Services) -> Request:
    text = request.text
    if _is_fifth_edition(await active_character(request, services)):
        return replace(request, text=with_sides(text, 20))
    if not text:
        return replace(request, text="1d100")
    if names_no_dice(text):
        macros = (await macros_of(request, services)).usable
        if await run_priced(request, services, _is_only_a_reason, text, macros):
            return replace(request, text=f"1d100 # {text}")
    return replace(request, text=with_sides(text, 100))


def _is_only_a_reason(text: str, macros: Mapping[str, Macro], allowance: Allowance) -> bool:
    try:
        parse_dice(text, macros, allowance.budget())
    except Mistake as mistake:
        return mistake.kind is WordsMistake.NO_DICE and "macro" not in mistake.values
    return False


async def usual_die(request: Request, services: Services) -> Reply:
    return await roll.run(await _with_usual_die(request, services), services)


async def secret_usual_die(request: Request, services: Services) -> Reply:
    return await secret.run(await _with_usual_die(request, services), services)


async def investigators(request: Request, services: Services) -> Reply:
    t, count = request.t, whole_number(request.text or "1", most_digits=2)
    if not count or count > MAX_INVESTIGATORS:
        raise Refused(
            t.line(
                "I roll 1 to {limit} investigators at once, as in `.coc 3`", limit=MAX_INVESTIGATORS
            )
        )
    message = await message_of(request, services, None, [LabelledRoll(f"{count}#cocstats", "")])
    answer = await roll_dice(request, services, message, request.user.name)
    reply = answer.reply
    shares = [logged.percentile for logged in reply.rolls]
    reply.blocks = [*sheets.investigators(t, request.user.name, answer.rolled[0].results, shares)]
    without_again(t, reply)
    return reply
