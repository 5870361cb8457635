"""Read the dice in a request, for every command that takes some."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.chat.playing import active_character
from bot.chat.reply import Line, Refused, command_text
from bot.chat.request import Request
from bot.chat.wording import general
from bot.chat.work import Allowance, run_priced
from bot.features.dice.additions import (
    check_for_flags,
    check_for_skill_as_label,
    may_hold_additions,
)
from bot.features.dice.asking_back import Asking, check_for_mistyped_macro, refusal_for
from bot.features.dice.missing_values import (
    check_for_lacking_value,
    death_save_hint,
    idle_character_hint,
)
from bot.features.dice.settings import dialect_of
from bot.features.dice.shelves import macros_of
from bot.features.dice.wording import mistakes
from bot.services import Services
from bot.storage.database import StorageError
from core.dice.limits import MAX_REPEATS
from core.games import GAMES
from core.mistakes import Mistake
from core.tabletop.character import Character
from grammar.characters.rolls import as_meant_by, check_without_bonus
from grammar.characters.values import names_beginning, names_in_rolls
from grammar.dice.calls import may_hold_a_call
from grammar.dice.draws import Draw, as_dice
from grammar.dice.habits import Dialect
from grammar.dice.mistakes import UNKNOWN_NAMES, Note, Remark
from grammar.dice.names import Macro, end_of_name, macro_name, split_last_word
from grammar.dice.parser import DiceMessage, parse_notation, parse_written_out
from grammar.dice.ranges import may_hold_a_sweep
from grammar.dice.shortcuts import parse_remembering

# Not for an amount of damage or a macro, where "1-3" is arithmetic.
_TAKE_DRAWS = ("roll", "secret", "odds")


async def read_dice(
    request: Request, services: Services, command: str, text: str, targets: str = ""
) -> DiceMessage:
    """`command` is how the offers in a refusal begin, without the slash."""
    asking = Asking(request.t, command, dialect_of(request), targets)
    if command not in _TAKE_DRAWS or targets:
        return await _read(request, services, asking, text)
    coin = request.t.language.vocabulary.text("draws.coins.label") or ""
    draw = as_dice(text, "" if asking.asks_odds else coin)
    if draw.text != text and await _names_a_macro(request, services, text):
        draw = Draw(text)
    message = await _read(request, services, asking, draw.text)
    return replace(message, notes=(*draw.notes, *message.notes)) if draw.notes else message


async def _names_a_macro(request: Request, services: Services, text: str) -> bool:
    """One that is called "coin" wins over the word."""
    if request.storage_works:
        with suppress(StorageError):
            macros = (await macros_of(request, services)).usable
            return end_of_name(macro_name(text), 0, macros) is not None
    return False


async def _read(request: Request, services: Services, asking: Asking, text: str) -> DiceMessage:
    # Most rolls need no macros, and so no look at the database.
    if message := await run_priced(request, services, _parse_without_macros, asking, text):
        return message
    character = request.presumed_playing.character if request.presumed_playing else None
    if character and (
        message := await run_priced(request, services, _parse_with_values, asking, text, character)
    ):
        return message
    found = macros = None
    if request.storage_works:
        with suppress(StorageError):
            found = await macros_of(request, services)
            macros, text = found.usable, as_meant_by(found.character, text)
            check_for_lacking_value(request, found, text)
    try:
        return await run_priced(request, services, _parse_or_refuse, asking, text, macros)
    except Refused as refused:
        refused.reply.blocks[1:1] = death_save_hint(request, text)
        if found and not found.character:
            refused.reply.blocks[1:1] = await idle_character_hint(request, services, text)
        raise


def _parse_with_values(
    asking: Asking, text: str, character: Character, allowance: Allowance
) -> DiceMessage | None:
    """Only if it is all notation and values, which no macro could change."""
    if may_hold_a_sweep(text) or may_hold_a_call(text):
        return None
    try:
        message = asking.parse(text, names_in_rolls(character, {}), allowance.budget())
    except Mistake:
        return None
    is_certain = message.notation == text and not (message.may_hold_names or message.notes)
    return message if is_certain and not message.ignored else None


def _parse_without_macros(asking: Asking, text: str, allowance: Allowance) -> DiceMessage | None:
    # A sweep is too long to read twice, and without its macro `move(1d4)` is dice with a label.
    if may_hold_a_sweep(text) or may_hold_a_call(text):
        return None
    try:
        message = parse_remembering(text, allowance.budget(), asking.dialect, asking.asks_odds)
    except Mistake:
        return None
    if message.ignored and may_hold_additions(text, message):
        return None
    return None if message.may_hold_names or asking.lacks_a_save(message) else message


def _parse_or_refuse(
    asking: Asking, text: str, macros: Mapping[str, Macro] | None, allowance: Allowance
) -> DiceMessage:
    """`macros` is None if they could not be looked up, and then no word may be passed over."""
    budget = allowance.budget()
    check_for_flags(asking, text, macros or {}, budget)
    try:
        message = asking.parse(text, macros or {}, budget)
    except Mistake as mistake:
        if macros is None and mistake.kind in UNKNOWN_NAMES:
            raise Refused(*general.storage_down(asking.t).blocks) from None
        raise refusal_for(asking, mistake, text, macros or {}, budget) from None
    if macros is None and message.ignored:
        raise Refused(*general.storage_down(asking.t).blocks)
    if macros and message.ignored:
        check_for_mistyped_macro(asking, text, message, macros, budget)
        check_for_skill_as_label(asking, text, message, macros, budget)
    return message


async def read_roll(
    request: Request, services: Services, command: str, text: str, targets: str = ""
) -> DiceMessage:
    """Dice that are to be rolled, and so cannot ask for a chance in several tries."""
    character = await active_character(request, services)
    message = await read_dice(request, services, command, as_meant_by(character, text), targets)
    if message.sweep:
        offers = [f"/odds {text}"]
        said = request.t.line("A range of values asks for odds rather than a roll.")
        raise Refused(said, general.offer(request.t, offers), offers=offers)
    for question in message.questions:
        if question.tries:
            offers = [f"/odds {question}"]
            if question.tries.total <= MAX_REPEATS:
                repeated = replace(question, tries=None, repeats=question.tries.total)
                offers.append(f"/{command} {repeated}")
            said = mistakes.tries_in_roll(request.t, question)
            raise Refused(said, general.offer(request.t, offers), offers=offers)
    if character:
        return replace(message, roller=character.name)
    if message.ignored and (check := check_without_bonus(text, message.questions[0])):
        return replace(message, notes=(*message.notes, Note(Remark.NO_BONUS, check)))
    return message


def bare_roll_notes(request: Request, command: str) -> list[Line]:
    """Discord drops dice that are pasted without their option's name, and sends the command bare."""
    if request.text or request.platform != "discord":
        return []
    example = command_text(f"/{command} 1d20+3")
    return [
        request.t.line(
            "No dice came with that, so I rolled a d20. To choose: {command}", command=example
        )
    ]


async def read_stored(
    request: Request, services: Services, notations: Sequence[str]
) -> DiceMessage:
    """The questions that a button kept."""
    return await run_priced(request, services, _parse_stored, notations, dialect_of(request))


def _parse_stored(notations: Sequence[str], dialect: Dialect, allowance: Allowance) -> DiceMessage:
    return parse_written_out(notations, allowance.budget(), dialect)


async def read_other(request: Request, services: Services, notation: str) -> DiceMessage:
    """The other reading that a button kept."""
    return await run_priced(request, services, _parse_other, notation, dialect_of(request))


def _parse_other(notation: str, dialect: Dialect, allowance: Allowance) -> DiceMessage:
    return parse_notation(notation, budget=allowance.budget(), dialect=dialect)


async def complete_dice(request: Request, services: Services) -> list[str]:
    """Finish the last word as a value or a macro, or the first as a game."""
    before, word = split_last_word(request.text)
    found = await macros_of(request, services)
    values = names_beginning(found.character, word) if found.character else []
    offers = [before + name for name in values]
    offers += [
        f"{before}{name}(" if macro.parameters else before + name
        for name, macro in found.saved.items()
        if name.startswith(word)
    ]
    if word and not before:
        offers += [game.example for game in GAMES.values() if game.name.startswith(word)]
    return offers
