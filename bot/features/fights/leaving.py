"""Take fighters out, end a fight, and bring it back."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import NextQuestion, Refused, Reply, stretch
from bot.chat.request import Request
from bot.features.fights import privacy, queries
from bot.features.fights.changing import TRACKER, asker_of, change_fight, refusing_mistakes
from bot.features.fights.finding import fight_under_way, read_fight, split_fighters
from bot.features.fights.tracker import show_change, show_fight
from bot.features.fights.wording.fighters import Telling
from bot.services import Services
from core.tabletop.fight import Fight
from core.tabletop.fighter import Fighter


async def remove(request: Request, services: Services) -> Reply:
    fight = await fight_under_way(request, services)
    named = split_fighters(request, fight, request.text, "/init remove {}")
    others = [fighter for fighter in named if not fighter.is_kept_by(request.user.id)]
    # A monster's numbers would be lost with it.
    is_for_players = not any(fighter.has_numbers and not fighter.is_player for fighter in others)
    if others and not await _has_a_say(request, services, fight, is_for_players):
        raise _refusal(request, is_for_players)
    return await _take_out(request, services, named)


async def end(request: Request, services: Services) -> Reply:
    """Someone who only added monsters can end a fight that has nobody else in it."""
    t, user, fight = request.t, request.user.id, await fight_under_way(request, services)
    if not (fight.in_sight and await _has_a_say(request, services, fight, is_for_players=True)):
        seen = fight.seen_by(user)
        if not all(fighter.is_kept_by(user) for fighter in seen):
            raise _refusal(request, is_for_players=True)
        return await _take_out(request, services, seen)
    change = await change_fight(request, services, Fight.ended)
    rounds = t.plural("{n} round", "{n} rounds", change.before.round)
    return Reply(
        [t.line("The fight is over after {rounds}.", rounds=rounds)],
        outdates=TRACKER,
        next_questions=[NextQuestion(t("Undo"), "/init undo")],
    )


async def resume(request: Request, services: Services) -> Reply:
    t, user = request.t, request.user.id
    ended = (await read_fight(request, services)).last_ended
    if not ended:
        raise Refused(
            t.line(
                "There is no ended fight to bring back. For the turn before: `/init back`. For hit points: `/hp undo`"
            )
        )
    if not await _has_a_say(request, services, ended, is_for_players=True):
        raise _refusal(request, is_for_players=True)
    with refusing_mistakes(t):
        fight = await services.database.write(queries.resume, request.chat, user)
    return show_fight(request, fight, Telling(user, public=[t.line("The fight is back on.")]))


async def _has_a_say(
    request: Request, services: Services, fight: Fight, is_for_players: bool
) -> bool:
    players = {fighter.owner for fighter in fight.fighters if fighter.is_player}
    if is_for_players and request.user.id in players:
        return True
    return (await asker_of(request, services)).is_master or await request.is_admin()


def _refusal(request: Request, is_for_players: bool) -> Refused:
    t = request.t
    if is_for_players:
        return Refused(t.line("Only those in the fight, the game master and admins can do that."))
    return Refused(t.line("Only whoever added it, the game master and admins can do that."))


async def _take_out(request: Request, services: Services, leaving: Sequence[Fighter]) -> Reply:
    def take_out(fight: Fight) -> Fight:
        for fighter in leaving:
            if fight.with_id(fighter.id):
                fight = fight.without(fighter)
        return fight

    t, telling = request.t, Telling(request.user.id)
    change = await change_fight(request, services, take_out)
    for fighter in leaving:
        telling.fact(fighter, t.line("{name} is out of the fight.", name=stretch(fighter.name)))
    reply = show_change(request, change, telling)
    return reply if reply.blocks else privacy.warned(request, reply)
