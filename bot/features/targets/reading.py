"""Read dice together with their targets, among the fighters that the asker can see."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.chat.reply import Refused, stretch
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.chat.work import Allowance, run_priced
from bot.features.dice.counting import refusing_mistakes
from bot.features.dice.reading import read_dice, read_roll
from bot.features.fights.finding import read_fight
from bot.features.targets import wording
from bot.services import Services
from bot.storage.database import StorageError
from core.dice.game import GameRoll
from core.dice.questions import Question
from core.mistakes import Mistake
from core.tabletop.fight import Fight
from core.tabletop.fighter import Fighter
from core.tabletop.strikes import StrikeKind, as_spell, as_strikes, is_at_one, kind_of
from grammar.characters.rolls import begins_with_a_skill
from grammar.dice.parser import DiceMessage
from grammar.fighters import name_key
from grammar.saves import names_a_save, split_save
from grammar.targets import Aim, TargetMistake, aimed_at, read_aim

_Reader = Callable[[str, str], Awaitable[DiceMessage]]

_MOST_OFFERS = 4
_SECONDS_A_CHARACTER = 2e-5


@dataclass(frozen=True, slots=True)
class Aimed:
    message: DiceMessage  # whose questions are strikes
    targets: Sequence[Fighter]
    fight: Fight


async def fight_if_known(request: Request, services: Services) -> Fight | None:
    """Dice are still rolled when storage is down."""
    if request.storage_works:
        with suppress(StorageError):
            return await read_fight(request, services)
    return None


async def find_aim(request: Request, services: Services, command: str, fight: Fight) -> Aim | None:
    seen = fight.seen_by(request.user.id)
    if not seen:
        return None
    known = [fighter.name for fighter in seen]
    in_sight = [fighter.name for fighter in fight.in_sight]
    return await run_priced(
        request, services, _aim, request.t, command, request.text, known, in_sight
    )


def _aim(
    t: Translator,
    command: str,
    text: str,
    known: Sequence[str],
    in_sight: Sequence[str],
    allowance: Allowance,
) -> Aim | None:
    """The whole chat may read a refusal, so even a keeper is offered no hidden fighter."""
    allowance.budget().pay(len(text) * _SECONDS_A_CHARACTER)
    try:
        return read_aim(text, known)
    except Mistake as among_known:
        try:
            aim = read_aim(text, in_sight)
        except Mistake as mistake:
            raise refusal_for(t, command, mistake, mistake.offers) from None
        if aim and among_known.kind is TargetMistake.SEVERAL_FIT:
            return aim
        raise refusal_for(t, command, among_known, ()) from None


def refusal_for(t: Translator, command: str, mistake: Mistake, readings: Sequence[str]) -> Refused:
    name = stretch(general.shortened(str(mistake.values["found"])))
    offers = [f"/{command} {reading}" for reading in readings]
    said = t.line(wording.CAUSES[mistake.kind], name=name)
    return Refused(said, general.offer(t, offers or ["/init list"]), offers=offers)


async def read_aimed(
    request: Request, services: Services, command: str, fight: Fight, aim: Aim
) -> Aimed | None:
    """None if these are not dice that can be aimed, and so the name is only a label."""
    message = await _read_strikes(request, services, command, aim)
    if not message:
        return None
    named = (fight.named(name, request.user.id, name_key) for name in aim.names)
    targets = list(filter(None, named))
    if len(targets) > 1 and any(map(is_at_one, message.questions)):
        names = [target.name for target in targets if not target.hidden][:_MOST_OFFERS]
        offers = [f"/{command} {aimed_at(aim.dice, name)}" for name in names]
        said = request.t.line("An attack has one target. Roll one for each.")
        raise Refused(said, general.offer(request.t, offers or ["/init list"]), offers=offers)
    return Aimed(message, targets, fight)


async def _read_strikes(
    request: Request, services: Services, command: str, aim: Aim
) -> DiceMessage | None:
    read = partial(read_dice if command == "odds" else read_roll, request, services, command)
    try:
        message = await read(aim.dice, aim.typed)
    except Refused:
        if spell := await _damage_with_save(request, services, read, aim):
            return spell
        raise
    first, *others = message.questions
    if first.has_d20 and not others and not isinstance(first.form, GameRoll):
        if names_a_save(aim.dice):
            raise _whose_save(request.t, command)
        if begins_with_a_skill(aim.dice):  # which is no attack
            return None
    strikes = None if message.sweep else as_strikes(message.questions)
    may_be_a_spell = not strikes or kind_of(strikes[0]) is StrikeKind.DAMAGE
    if may_be_a_spell and (spell := await _damage_with_save(request, services, read, aim)):
        return spell
    if not strikes:
        return None
    saved_label = None if others else message.saved_label
    strikes = [_with_save_in_label(strike, saved_label) for strike in strikes]
    return await with_questions(request, services, message, strikes)


def _whose_save(t: Translator, command: str) -> Refused:
    return Refused(
        t.line("I roll a target's save only against damage. For your own, leave out the target."),
        general.example(t, f"/{command} 8d6 dex save dc 15 at Ogre"),
    )


def _with_save_in_label(strike: Question, saved_label: str | None) -> Question:
    """A macro that was saved as "8d6 dex save dc 15" keeps those words as its label."""
    if kind_of(strike) is not StrikeKind.DAMAGE:
        return strike
    for label in filter(None, (strike.label, saved_label)):
        if names_a_save(label) and (save := split_save(label)):
            damage = replace(strike, label=save.dice or None) if label == strike.label else strike
            return as_spell(damage, save.dc, save.ability, save.bonus, save.negates)
    return strike


async def _damage_with_save(
    request: Request, services: Services, read: _Reader, aim: Aim
) -> DiceMessage | None:
    save = split_save(aim.dice)
    if not save or not save.dice:
        return None
    try:
        message = await read(save.dice, aim.typed)
    except Refused:
        return None
    damage, *others = message.questions
    if kind_of(damage) is not StrikeKind.DAMAGE or others or message.sweep:
        return None
    spell = as_spell(damage, save.dc, save.ability, save.bonus, save.negates)
    return await with_questions(request, services, message, [spell])


async def with_questions(
    request: Request, services: Services, message: DiceMessage, questions: Sequence[Question]
) -> DiceMessage:
    """They are held to the limits afresh, since a critical hit doubles dice."""
    with refusing_mistakes(request.t):
        checked = await run_priced(request, services, _checked, questions)
    return replace(message, questions=checked.questions, rolling_seconds=checked.rolling_seconds)


def _checked(questions: Sequence[Question], allowance: Allowance) -> DiceMessage:
    return DiceMessage.of(questions, allowance.budget())
