"""Read the dice in a request, for every command that takes some."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from bot.chat.reply import Line, Refused, command_text
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.chat.work import Allowance, run_priced
from bot.features.dice.shelves import macros_of
from bot.features.dice.wording import mistakes
from bot.services import Services
from bot.storage.database import StorageError
from core.budget import Budget
from core.dice.limits import MAX_REPEATS
from core.games import GAMES
from core.mistakes import Mistake
from grammar.dice.macros import macro_name, split_last_word
from grammar.dice.mistakes import NotationMistake
from grammar.dice.parser import DiceMessage, parse_dice, parse_written_out
from grammar.dice.shortcuts import may_use_macros, parse_remembering

_MOST_OFFERS = 2
_LONGEST_OFFER = 299
_SECONDS_A_LIKENESS = 1e-4  # of a word to one name


async def read_dice(request: Request, services: Services, command: str, text: str) -> DiceMessage:
    """`command` is how the corrected commands in a refusal begin, without the slash."""
    # Most rolls need no macros, and so no look at the database.
    if message := await run_priced(request, services, _parse_without_macros, text):
        return message
    macros = None
    if request.storage_works:
        with suppress(StorageError):
            macros = (await macros_of(request, services)).usable
    return await run_priced(request, services, _parse_or_refuse, request.t, command, text, macros)


def _parse_without_macros(text: str, allowance: Allowance) -> DiceMessage | None:
    try:
        message = parse_remembering(text, allowance.budget())
    except Mistake:
        return None
    return None if may_use_macros(message) else message


def _parse_or_refuse(
    t: Translator, command: str, text: str, macros: Mapping[str, str] | None, allowance: Allowance
) -> DiceMessage:
    """`macros` is None if they could not be looked up."""
    budget = allowance.budget()
    try:
        return parse_dice(text, macros, budget)
    except Mistake as mistake:
        if macros is None and mistake.kind is NotationMistake.UNKNOWN_WORD:
            raise Refused(*general.storage_down(t).blocks) from None
        raise refusal_for(t, mistake, command, text, macros or {}, budget) from None


async def read_roll(request: Request, services: Services, command: str, text: str) -> DiceMessage:
    """Dice that are to be rolled, and so cannot ask for a chance in several tries."""
    message = await read_dice(request, services, command, text)
    for question in message.questions:
        if question.tries:
            repeated = replace(question, tries=None, repeats=min(question.tries.total, MAX_REPEATS))
            raise Refused(*mistakes.tries_in_roll(request.t, question, repeated))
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
    return await run_priced(request, services, _parse_stored, notations)


def _parse_stored(notations: Sequence[str], allowance: Allowance) -> DiceMessage:
    return parse_written_out(notations, allowance.budget())


def refusal_for(
    t: Translator,
    mistake: Mistake,
    command: str,
    text: str,
    macros: Mapping[str, str],
    budget: Budget,
) -> Refused:
    guesses, hints = list(mistake.offers), []
    word, stop = mistake.values.get("word"), mistake.values.get("stop")
    if isinstance(word, str) and isinstance(stop, int) and mistake.position is not None:
        budget.pay(len(macros) * _SECONDS_A_LIKENESS)
        for name in get_close_matches(macro_name(word), [*macros, *GAMES], 1):
            hints.append(t.line("Did you mean “{name}”?", name=name))
            if name in GAMES:
                guesses.insert(0, GAMES[name].example)
            guesses.insert(0, text[: mistake.position] + name + text[stop:])
    working = [offer for guess in guesses if (offer := _as_command(command, guess, macros, budget))]
    offers = working[:_MOST_OFFERS] or [f"/{command} {mistakes.example(mistake)}"]
    return Refused(*mistakes.explain(t, mistake, text), *hints, general.offer(t, offers))


def _as_command(command: str, text: str, macros: Mapping[str, str], budget: Budget) -> str | None:
    """None unless it would work."""
    if not text or len(text) > _LONGEST_OFFER:
        return None
    try:
        questions = parse_dice(text, macros, budget).questions
    except Mistake:
        return None
    asks_for_a_chance = any(question.tries for question in questions)
    return f"/odds {text}" if asks_for_a_chance else f"/{command} {text}"


async def complete_dice(request: Request, services: Services) -> list[str]:
    """Finish the last word as a macro, or the first as a game."""
    before, word = split_last_word(request.text)
    macros = (await macros_of(request, services)).usable
    offers = [before + name for name in macros if name.startswith(word)]
    if word and not before:
        offers += [game.example for game in GAMES.values() if game.name.startswith(word)]
    return offers
