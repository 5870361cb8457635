"""Bring players and monsters into a fight."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.permissions import people_only
from bot.chat.playing import active_character
from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import example
from bot.chat.work import Allowance, run_priced
from bot.features.dice.reading import bare_roll_notes
from bot.features.dice.shelves import macros_of
from bot.features.fights import privacy, sheets
from bot.features.fights.amounts import roll_amounts
from bot.features.fights.changing import change_fight, game_master, refusing_mistakes
from bot.features.fights.correcting import bonus_in, maximums_of, with_stats
from bot.features.fights.tracker import show_change
from bot.features.fights.wording import order
from bot.features.fights.wording.fighters import Telling
from bot.services import Services
from core.tabletop.character import INITIATIVE, Character, Ruleset
from core.tabletop.character_rules import entries_of
from core.tabletop.fight import MAX_FIGHTERS, is_same_player
from core.tabletop.fighter import Fighter
from grammar.characters.names import character_key, value_name
from grammar.characters.values import number_of
from grammar.dice.names import Macro
from grammar.fighters import MAX_NAME_LENGTH, name_key
from grammar.fights.adding import TypedFighters, is_only_an_edge, parse_fighters, parse_player
from grammar.fights.stats import is_dexterity

_EXAMPLE = "/init add Goblin 1d20+2 x4"


async def join(request: Request, services: Services) -> Reply:
    character = await active_character(request, services)
    with refusing_mistakes(request.t):
        typed = parse_player(character.name if character else request.user.name, request.text)
    dice = typed.dice
    initiative = value_name(Ruleset.FIFTH_EDITION, INITIATIVE, request.t.language.vocabulary)
    if character and not dice:
        dice = await run_priced(request, services, _initiative_of, character, initiative)
    elif character and character.game is not Ruleset.FIFTH_EDITION and is_dexterity(dice):
        dice = await run_priced(request, services, _total_from, character, "dex") or dice
    elif character and is_only_an_edge(dice) and INITIATIVE in entries_of(character):
        dice = f"{initiative} {dice}"
    key = character_key(character.name) if character else ""
    player = Fighter(typed.name, 0, 0.0, request.user.id, is_player=True, character=key)
    command = f"init join {typed.options}".strip()
    reply = await _enter(request, services, replace(typed, dice=dice or "1d20"), player, command)
    if not dice:
        reply.blocks += bare_roll_notes(request, "init join")
    return reply


def _initiative_of(character: Character, name: str, allowance: Allowance) -> str:
    """Investigators act in the order of their dexterity, with no roll. `name` labels a roll."""
    has_value = INITIATIVE in entries_of(character)
    if character.game is Ruleset.FIFTH_EDITION:
        return name if has_value else ""
    return _total_from(character, INITIATIVE if has_value else "dex", allowance)


def _total_from(character: Character, key: str, allowance: Allowance) -> str:
    number = number_of(character, key, allowance.budget())
    return "" if number is None else str(max(number, 0))


async def add(request: Request, services: Services) -> Reply:
    t = request.t
    macros = (await macros_of(request, services)).saved  # a skill could be part of a name
    with refusing_mistakes(t):
        typed = await run_priced(request, services, _parse, request.text, macros)
    stats = typed.stats
    if not typed.name or not 1 <= stats.copies <= MAX_FIGHTERS:
        raise Refused(
            t.line("Give a name, a roll, and at most {limit} of them.", limit=MAX_FIGHTERS),
            example(t, _EXAMPLE),
        )
    has_secrets = stats.has_numbers or stats.hidden
    if has_secrets:
        await people_only(request, services)
    monster = Fighter(typed.name, 0, 0.0, request.user.id, hidden=stats.hidden)
    if not stats.hp:
        monster = await services.database.read(sheets.copied_to, monster)
    # An offer must keep the options, or pressing it would show a hidden monster to all.
    command = privacy.opening(request, "init add", f"{typed.name} {typed.options}")
    reply = await _enter(request, services, typed, monster, command)
    return privacy.warned(request, reply) if has_secrets else reply


def _parse(text: str, macros: Mapping[str, Macro], allowance: Allowance) -> TypedFighters:
    return parse_fighters(text, macros, allowance.budget())


async def _enter(
    request: Request, services: Services, typed: TypedFighters, fighter: Fighter, command: str
) -> Reply:
    t, stats = request.t, typed.stats
    master = await game_master(request, services)
    fighter = replace(fighter, name=fighter.name[:MAX_NAME_LENGTH].strip(), master=master)
    rolled = await roll_amounts(
        request,
        services,
        command,
        typed.dice,
        name=fighter.name,
        copies=stats.copies,
        takes_label=fighter.is_player,
    )
    fighter = replace(fighter, bonus=await bonus_in(request, services, rolled))
    maximums = await maximums_of(request, services, command, stats, stats.copies)
    newcomers = [
        with_stats(replace(fighter, total=total), stats, maximum)
        for total, maximum in zip(rolled.totals, maximums, strict=True)
    ]
    change = await change_fight(
        request, services, lambda fight: fight.joined_by(newcomers, name_key)
    )
    before, after = change
    telling = Telling(request.user.id)
    telling.fact(fighter, *rolled.lines)
    entered = [other for other in after.fighters if other != before.with_id(other.id)]
    if not entered:  # a player who joined again with the same total
        entered = [other for other in after.fighters if is_same_player(other, fighter)]
    order.tell_of_newcomers(t, telling, before, after, entered)
    if not fighter.is_player and len(newcomers) == 1:
        newcomer = after.with_id(after.last_id) or fighter
        telling.fact(fighter, *order.other_readings(t, newcomer, is_rolled=bool(rolled.dice)))
    if stats.asks_for_privacy and not (fighter.hidden or fighter.is_player):
        telling.private.append(
            t.line(
                "`-h` hides only the numbers, which are private anyway. To hide the fighter itself, add it with `hidden`"
            )
        )
    if fighter.health:
        telling.private.append(
            t.line("Those numbers are a copy of your sheet's, which stays as it is.")
        )
    reply = show_change(request, change, telling)
    if not fighter.hidden:
        reply.rolls = rolled.rolls
    return reply
