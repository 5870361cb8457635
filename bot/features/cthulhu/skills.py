"""Look up what a check needs on a sheet, and turn the check into one of the games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Line, Refused
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.general import offer
from bot.chat.work import Allowance, run_priced
from bot.features.cthulhu.wording import effects, refusals
from bot.features.dice.reading import read_stored
from bot.services import Services
from core.mistakes import Mistake
from core.tabletop.character import Character, Ruleset
from core.tabletop.character_rules import Origin, entries_of
from core.tabletop.investigators import BRAWL
from grammar.characters.names import names_by_key, value_key
from grammar.characters.values import number_of
from grammar.cthulhu.checks import TypedCheck
from grammar.cthulhu.combat import is_plain_fight_back
from grammar.cthulhu.intents import SheetRequest
from grammar.dice.parser import DiceMessage

_SECONDS_A_LOOK_UP = 1e-3


class Skill(NamedTuple):
    name: str
    number: int
    is_base: bool = False  # the rules' starting value, since the sheet has none


class LabelledRoll(NamedTuple):
    notation: str
    label: str


class NoSuchSkill(Refused):
    def __init__(self, t: Translator, character: Character | None, name: str) -> None:
        super().__init__(*refusals.not_on_sheet(t, character, name))
        self.name = name

    @property
    def is_of_the_game(self) -> bool:
        return value_key(Ruleset.CTHULHU, self.name) in names_by_key(Ruleset.CTHULHU)


def change_or_check(t: Translator, asked: SheetRequest) -> Refused:
    offers = [f"/cthulhu {action} {asked.values}" for action in ("set", asked.or_else) if action]
    if asked.or_else:
        said = t.line("Is that a change to your sheet, or a check?")
    else:
        said = t.line("That is a change to your sheet rather than a check.")
    return Refused(said, offer(t, offers), offers=offers)


@contextmanager
def refusing(t: Translator, example: str) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise Refused(*refusals.refusal(t, mistake, example)) from None


def investigator(character: Character | None) -> Character | None:
    """The numbers of another game are no percentages."""
    return character if character and character.game is Ruleset.CTHULHU else None


async def look_up(
    request: Request, services: Services, character: Character | None, names: Sequence[str]
) -> list[Skill | None]:
    """None for each that is not a number on that sheet."""
    if not character:
        return [None] * len(names)
    return await run_priced(request, services, _look_up, character, names)


def _look_up(
    character: Character, names: Sequence[str], allowance: Allowance
) -> list[Skill | None]:
    budget, entries = allowance.budget(), entries_of(character)
    skills: list[Skill | None] = []
    for name in names:
        budget.pay(_SECONDS_A_LOOK_UP)
        entry = entries.get(value_key(character.game, name))
        number = number_of(character, name, budget) if entry else None
        is_base = entry is not None and entry.origin is Origin.BASE
        skills.append(None if number is None else Skill(name, number, is_base))
    return skills


async def skill_for(
    request: Request, services: Services, character: Character | None, check: TypedCheck
) -> Skill:
    """A number that was given on the spot wins over the sheet. Fighting back uses Brawl."""
    if check.number is not None:
        return Skill(check.name, check.number)
    character = investigator(character)
    names = [check.name, BRAWL] if is_plain_fight_back(check.name) else [check.name]
    skill = next(filter(None, await look_up(request, services, character, names)), None)
    if not skill:
        raise NoSuchSkill(request.t, character, check.name)
    return skill


def base_notes(t: Translator, skills: Sequence[Skill]) -> list[Line]:
    return [effects.base_assumed(t, skill.name, skill.number) for skill in skills if skill.is_base]


async def message_of(
    request: Request,
    services: Services,
    character: Character | None,
    rolls: Sequence[LabelledRoll],
) -> DiceMessage:
    """No macro takes part, so one that is named like a game cannot change what is rolled."""
    with refusing(request.t, ""):
        message = await read_stored(request, services, [roll.notation for roll in rolls])
    questions = tuple(
        replace(question, label=" ".join(roll.label.split()) or None)
        for question, roll in zip(message.questions, rolls, strict=True)
    )
    return replace(message, questions=questions, roller=character.name if character else None)
