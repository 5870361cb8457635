"""Give fighters their numbers, or correct them."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Refused, Reply
from bot.chat.request import Request
from bot.chat.wording.general import example, offer
from bot.chat.work import Allowance, run_priced
from bot.features.fights import privacy
from bot.features.fights.amounts import Amounts, roll_amounts
from bot.features.fights.changing import asker_of, change_fight, refusing_mistakes
from bot.features.fights.finding import read_fight, split_fighters
from bot.features.fights.tracker import show_change
from bot.features.fights.wording.fighters import Telling, describe
from bot.services import Services
from core.dice.expression import Expression
from core.tabletop.fight import Fight
from core.tabletop.fighter import Fighter, bonus_of
from core.tabletop.health import Health
from core.tabletop.wounds import changeable
from grammar.fighters import split_names
from grammar.fights.stats import Stats, hit_points_in_range, split_stats
from grammar.text import whole_number


async def maximums_of(
    request: Request, services: Services, command: str, stats: Stats, copies: int
) -> list[int | None]:
    """Rolled hit points are never logged, since the history is for all to read."""
    if not stats.hp:
        return [None] * copies
    rolled = await roll_amounts(request, services, f"{command} hp", stats.hp, copies=copies)
    with refusing_mistakes(request.t):
        return [
            hit_points_in_range(max(total, 1) if rolled.dice else total) for total in rolled.totals
        ]


def with_stats(fighter: Fighter, stats: Stats, maximum: int | None) -> Fighter:
    health = fighter.health
    if maximum:
        health = health or Health(maximum, maximum, has_death_saves=fighter.is_player)
        health = health.with_maximum(maximum)
        if stats.present_hp is not None:
            health = health.set_to(stats.present_hp)
    ac = fighter.ac if stats.ac is None else stats.ac
    return replace(fighter, health=health, ac=ac, saves=fighter.saves | stats.saves)


async def bonus_in(request: Request, services: Services, rolled: Amounts) -> float:
    """Which breaks ties. A total that was typed has none."""
    return await run_priced(request, services, _bonus, rolled.dice) if rolled.dice else 0.0


def _bonus(dice: Expression, allowance: Allowance) -> float:
    return bonus_of(dice, allowance.budget())


async def set_numbers(request: Request, services: Services) -> Reply:
    t, asker = request.t, await asker_of(request, services)
    with refusing_mistakes(t):
        stats, options, pieces = split_stats(request.text)
    fight = await read_fight(request, services)
    opening, initiative = (
        privacy.opening(request, "init set", ""),
        stats.initiative or str(stats.place or ""),
    )
    if not (stats.has_numbers or initiative) or stats.hidden or stats.copies != 1:
        raise _which_number(request, fight, opening)
    named = split_fighters(request, fight, " ".join(pieces), f"/{opening} {{}} {options}")
    command = f"{opening} {' '.join(pieces)}"
    maximums = await maximums_of(request, services, command, stats, len(named))
    rolled = Amounts([])
    if initiative:
        names = t.comma.join(fighter.name for fighter in named)
        rolled = await roll_amounts(
            request, services, f"{command} init", initiative, name=names, copies=len(named)
        )
    bonus = await bonus_in(request, services, rolled)

    def give_numbers(fight: Fight) -> Fight:
        for fighter, maximum in zip(named, maximums, strict=True):
            fight = fight.updated(with_stats(changeable(fight, fighter.id, asker), stats, maximum))
        for fighter, total in zip(named, rolled.totals, strict=False):
            now = changeable(fight, fighter.id, asker)
            fight = fight.with_initiative(now, total, bonus if rolled.dice else now.bonus)
        return fight

    change = await change_fight(request, services, give_numbers)
    telling, is_in_sight = Telling(asker.user), not any(fighter.hidden for fighter in named)
    (telling.public if is_in_sight else telling.private).extend(rolled.lines)
    for fighter in (changeable(change.after, earlier.id, asker) for earlier in named):
        if stats.has_numbers:
            describe(t, telling, change.after, fighter)
        if initiative:
            telling.fact(
                fighter,
                t.line(
                    "{name}'s initiative is now {total}.", name=fighter.name, total=fighter.total
                ),
            )
    reply = show_change(request, change, telling)
    reply.rolls = rolled.rolls if is_in_sight else []
    return privacy.warned(request, reply) if reply.secret else reply


def _which_number(request: Request, fight: Fight, opening: str) -> Refused:
    """The whole chat may read a refusal, so it names no hidden fighter."""
    t = request.t
    names, rest = split_names(request.text, [fighter.name for fighter in fight.in_sight])
    if names and (number := whole_number(rest, most_digits=4)) is not None:
        offers = [f"/{opening} {', '.join(names)} {word} {number}" for word in ("init", "hp", "ac")]
        return Refused(t.line("Which number is that?"), offer(t, offers), offers=offers)
    return Refused(
        t.line("Give a name, and then initiative, hit points, armour class or saves."),
        example(t, "/init set Ogre init 20 hp 59 ac 11 dex save +2"),
    )
