"""Read the dice in a request, for every command that takes some."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording import general
from bot.features.dice.counting import LONG_TEXT
from bot.features.dice.shelves import macros_of
from bot.features.dice.wording import mistakes
from bot.services import Services
from bot.storage.database import StorageError
from core.dice.limits import MAX_REPEATS
from core.games import GAMES
from core.mistakes import Mistake
from grammar.dice.macros import macro_name, split_last_word
from grammar.dice.mistakes import NotationMistake
from grammar.dice.parser import DiceMessage, parse_dice
from grammar.dice.shortcuts import may_use_macros, parse_remembering

_MOST_OFFERS = 2
_LONGEST_OFFER = 299


async def read_dice(request: Request, services: Services, command: str, text: str) -> DiceMessage:
    """`command` is how the corrected commands in a refusal begin, without the slash."""
    is_long = len(text) > LONG_TEXT
    with suppress(Mistake):  # most rolls need no macros, and so no look at the database
        if is_long:
            message = await services.run_in_thread(parse_dice, text)
        else:
            message = parse_remembering(text)
        if not may_use_macros(message):
            return message

    macros = None
    if request.storage_works:
        with suppress(StorageError):
            macros = (await macros_of(request, services)).usable
    if is_long or macros:
        return await services.run_in_thread(_parse_or_refuse, request.t, command, text, macros)
    return _parse_or_refuse(request.t, command, text, macros)


def _parse_or_refuse(
    t: Translator, command: str, text: str, macros: Mapping[str, str] | None
) -> DiceMessage:
    """`macros` is None if they could not be looked up."""
    try:
        return parse_dice(text, macros)
    except Mistake as mistake:
        if macros is None and mistake.kind is NotationMistake.UNKNOWN_WORD:
            raise Refused(*general.storage_down(t).blocks) from None
        raise refusal_for(t, mistake, command, text, macros or {}) from None


async def read_roll(request: Request, services: Services, command: str, text: str) -> DiceMessage:
    """Dice that are to be rolled, and so cannot ask for a chance in several tries."""
    message = await read_dice(request, services, command, text)
    for question in message.questions:
        if question.tries:
            repeated = replace(question, tries=None, repeats=min(question.tries.total, MAX_REPEATS))
            raise Refused(*mistakes.tries_in_roll(request.t, question, repeated))
    return message


def refusal_for(
    t: Translator, mistake: Mistake, command: str, text: str, macros: Mapping[str, str]
) -> Refused:
    guesses, hints = list(mistake.offers), []
    word, stop = mistake.values.get("word"), mistake.values.get("stop")
    if isinstance(word, str) and isinstance(stop, int) and mistake.position is not None:
        for name in get_close_matches(macro_name(word), [*macros, *GAMES], 1):
            hints.append(t.line("Did you mean “{name}”?", name=name))
            if name in GAMES:
                guesses.insert(0, GAMES[name].example)
            guesses.insert(0, text[: mistake.position] + name + text[stop:])
    working = [offer for guess in guesses if (offer := _as_command(command, guess, macros))]
    offers = working[:_MOST_OFFERS] or [f"/{command} {mistakes.example(mistake)}"]
    return Refused(*mistakes.explain(t, mistake, text), *hints, general.offer(t, offers))


def _as_command(command: str, text: str, macros: Mapping[str, str]) -> str | None:
    """None unless it would work."""
    if not text or len(text) > _LONGEST_OFFER:
        return None
    try:
        questions = parse_dice(text, macros).questions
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
