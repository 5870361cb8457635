"""Throw a message's dice and word the result. Big throws do both away from the main process."""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any, NamedTuple, TypeVar

from bot.chat.reply import Reply
from bot.chat.request import Request
from bot.features.dice.wording import games, rolls
from bot.locales import Translator
from bot.services import Services
from bot.workers import Unfinished
from core.dice.answers import RollOdds, Throw, throw
from core.dice.questions import Question
from core.games.model import Play
from core.games.playing import Played, PlayOdds, play_once
from grammar.dice.parser import Item

T = TypeVar("T")

_INLINE_DICE = 150  # about 2 ms with their wording


class Table(NamedTuple):
    """The dice as they fell."""

    throws: list[list[Throw]]
    played: list[list[Played]]


class Fallen(NamedTuple):
    totals: list[list[int]]  # of the plain questions
    table: Table | bytes  # a big one stays packed, since only the wording needs it


async def fall(request: Request, services: Services, items: Sequence[Item], dice: float) -> Fallen:
    if dice <= _INLINE_DICE:
        return _throw(items, services.rng)
    seed = None if isinstance(services.rng, random.SystemRandom) else services.seed()
    return await _elsewhere(request, services, _throw_packed, items, seed)


async def worded(
    request: Request,
    services: Services,
    name: str,
    items: Sequence[Item],
    fallen: Fallen,
    rated: list[RollOdds],
    game_odds: list[PlayOdds],
) -> Reply:
    args = request.t, name, items, fallen.table, rated, game_odds
    return (
        _word(*args)
        if isinstance(fallen.table, Table)
        else await _elsewhere(request, services, _word, *args)
    )


async def _elsewhere(request: Request, services: Services, job: Callable[..., T], *args: Any) -> T:
    try:
        return await services.workers.quick.run(request.user.id, job, *args)
    except Unfinished:  # a roll is always rolled
        return await services.aside(job, *args)


def _throw(items: Sequence[Item], rng: random.Random) -> Fallen:
    throws = [throw(each, rng) for each in items if isinstance(each, Question)]
    played = [
        [play_once(each, rng) for _ in range(each.repeats)]
        for each in items
        if isinstance(each, Play)
    ]
    return Fallen([[each.left.total for each in some] for some in throws], Table(throws, played))


def _throw_packed(items: Sequence[Item], seed: int | None) -> Fallen:
    totals, table = _throw(items, random.SystemRandom() if seed is None else random.Random(seed))
    return Fallen(totals, pickle.dumps(table))


def _word(
    t: Translator,
    name: str,
    items: Sequence[Item],
    table: Table | bytes,
    rated: list[RollOdds],
    game_odds: list[PlayOdds],
) -> Reply:
    throws, played = table if isinstance(table, Table) else pickle.loads(table)
    dice_results = zip(throws, rated or repeat(None), strict=False)
    game_results = zip(played, game_odds or repeat(None), strict=False)
    sections = []
    for index, item in enumerate(items):
        heading = rolls.heading(t, None if index else name, item)
        if isinstance(item, Play):
            sections.append(games.section(t, heading, item, *next(game_results)))
        else:
            sections.append(rolls.section(t, heading, item, *next(dice_results)))
    return rolls.together(t, sections, bool(rated or game_odds))
