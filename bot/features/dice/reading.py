"""Read the dice in a request, for every command that takes some."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.chat.wording import general
from bot.features.dice.wording import mistakes as dice_problems
from bot.features.macros import queries as stored
from bot.features.macros.queries import Shelf
from bot.services import LONG_TEXT, Services
from bot.storage.database import StorageError
from core.dice.limits import MAX_REPEATS
from core.dice.questions import Question
from core.games.presets import GAMES
from core.mistakes import Problem
from grammar.dice.mistakes import Slip
from grammar.dice.parser import Message, parse_dice
from grammar.text import fold

# Short of this, only a label that starts with a word can hide a macro, as in "1d20 vs goblin".
_MAY_NAME_A_MACRO = re.compile(r"(?:vs\.?|versus|dc|[-+*/])\s*[^\W0-9]")


_SHORT_ROLL = re.compile(r"([0-9]{0,3}d[0-9a-z%+*/<>= -]{0,28}?)(?: # ([^\W0-9][^;；]*))?")


def shelves(request: Request) -> tuple[Shelf, Shelf]:
    """The chat's, then the user's own, which come first where a name is on both."""
    return Shelf(chat=request.chat.id, topic=request.chat.topic), Shelf(owner=request.user.id)


async def macros_of(request: Request, services: Services) -> dict[str, str]:
    shared, own = await services.database.read(stored.read, *shelves(request))
    return shared | own


@lru_cache(maxsize=500)
def _short_roll(text: str) -> Message:
    return parse_dice(text)


def _without_macros(text: str) -> Message:
    """A table types the same few rolls all evening, so those are parsed once, whatever their label."""
    found = _SHORT_ROLL.fullmatch(text)
    if not found:
        return parse_dice(text)
    message, label = _short_roll(found[1]), " ".join((found[2] or "").split())
    (item,) = message.questions
    if label and (item.label or not isinstance(item, Question)):
        return parse_dice(text)
    return (
        Message((item.labelled(label),), message.notes, message.throws)
        if label and isinstance(item, Question)
        else message
    )


async def read_dice(request: Request, services: Services, command: str, text: str) -> Message:
    is_long = len(text) > LONG_TEXT
    with suppress(Problem):  # most rolls need no macros, and so no look at the database
        message = await services.aside(parse_dice, text) if is_long else _without_macros(text)
        if not any(
            each.label and _MAY_NAME_A_MACRO.search(fold(each.label)) for each in message.questions
        ):
            return message
    macros = None
    if request.storage_works:
        with suppress(StorageError):
            macros = await macros_of(request, services)

    def read() -> Message:
        try:
            return parse_dice(text, macros)
        except Problem as problem:
            if macros is None and problem.kind is Slip.UNKNOWN_WORD:
                raise Refused(*general.storage_down(request.t).blocks) from None
            raise refused(request, problem, command, text, macros or {}) from None

    return await services.aside(read) if is_long or macros else read()


async def read_roll(request: Request, services: Services, command: str, text: str) -> Message:
    message = await read_dice(request, services, command, text)
    for question in message.questions:
        if isinstance(question, Question) and question.tries:
            repeated = replace(question, tries=None, repeats=min(question.tries.total, MAX_REPEATS))
            raise Refused(*dice_problems.tries_in_roll(request.t, question, repeated))
    return message


def refused(
    request: Request, problem: Problem, command: str, text: str, macros: Mapping[str, str]
) -> Refused:
    guesses, hints = list(problem.offers), []
    word, stop = problem.values.get("word"), problem.values.get("stop")
    if isinstance(word, str) and isinstance(stop, int) and problem.position is not None:
        for name in get_close_matches(fold(word).lower(), [*macros, *GAMES], 1):
            hints.append(request.t.line("Did you mean “{name}”?", name=name))
            guesses[:0] = [
                text[: problem.position] + name + text[stop:],
                *([GAMES[name].example] if name in GAMES else []),
            ]
    commands = [each for guess in guesses if (each := _working(command, guess, macros))][:2]
    commands = commands or [f"/{command} {dice_problems.example(problem)}"]
    *cause, offer = dice_problems.explain(request.t, problem, text, commands)
    return Refused(*cause, *hints, offer)


def _working(command: str, text: str, macros: Mapping[str, str]) -> str | None:
    try:
        questions = parse_dice(text, macros).questions if 0 < len(text) < 300 else ()
    except Problem:
        return None
    asks_chance = any(isinstance(each, Question) and each.tries for each in questions)
    return f"/{'odds' if asks_chance else command} {text}" if questions else None


async def complete_dice(request: Request, services: Services) -> list[str]:
    """Finish the last word as a macro, or the first as a game."""
    found = re.search(r"\w*$", request.text)
    head, word = (request.text[: found.start()], fold(found[0]).lower()) if found else ("", "")
    names = [head + name for name in await macros_of(request, services) if name.startswith(word)]
    return names + [
        game.example for name, game in GAMES.items() if word and not head and name.startswith(word)
    ]
