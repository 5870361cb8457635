"""Roll a message's dice, rate them and word the result."""

from __future__ import annotations

import pickle
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.chat.reply import Button, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.features.dice.rating import rate
from bot.features.dice.state import DiceState, StoredQuestion
from bot.features.dice.wording import rolls
from bot.services import Services
from bot.workers import Unfinished
from core.dice.answers import RollOdds
from core.dice.questions import Question
from core.dice.results import QuestionResult
from core.dice.roller import roll_question
from core.dice.source import RandomDice
from core.tabletop.history import to_log
from grammar.dice.parser import DiceMessage

T = TypeVar("T")

_MOST_DICE_ON_THE_LOOP = 150  # about 2 ms with their wording


@dataclass(frozen=True, slots=True)
class RollAnswer:
    reply: Reply
    rolled: list[QuestionResult]  # of a big roll, only the totals


async def roll_dice(
    request: Request, services: Services, message: DiceMessage, name: str | None = None
) -> RollAnswer:
    """The roll is shown under `name`, or else the asker's."""
    t, name = request.t, name or request.user.name
    if message.expected_dice <= _MOST_DICE_ON_THE_LOOP:
        rolled = _roll(message.questions, services.rng)
        odds = await _odds_unless_busy(request, services, rolled)
        reply = rolls.word(t, name, rolled, odds)
    else:
        # Even unpacking so many dice would hold the loop, and only the wording needs them.
        seed = None if isinstance(services.rng, random.SystemRandom) else services.seed()
        rolled, packed = await _off_the_loop(
            request, services, _roll_and_pack, message.questions, seed
        )
        odds = await _odds_unless_busy(request, services, rolled)
        reply = await _off_the_loop(request, services, _unpack_and_word, t, name, packed, odds)

    for result, its_odds in zip(rolled, odds, strict=True):
        reply.rolls += to_log(result, its_odds)
    reply.buttons = [[Button(t("Again"), "again"), Button(t("Odds"), "odds")]]
    reply.state = DiceState(
        tuple(StoredQuestion(str(result.question), result.totals) for result in rolled)
    )
    return RollAnswer(reply, rolled)


async def _odds_unless_busy(
    request: Request, services: Services, rolled: Sequence[QuestionResult]
) -> Sequence[RollOdds | None]:
    try:
        return await rate(request, services, rolled)
    except Unfinished:
        return [None] * len(rolled)


async def _off_the_loop(
    request: Request, services: Services, job: Callable[..., T], *arguments: Any
) -> T:
    try:
        return await services.workers.quick.run(request.user.id, job, *arguments)
    except Unfinished:  # a roll is always rolled
        return await services.run_in_thread(job, *arguments)


def _roll(questions: Sequence[Question], rng: random.Random) -> list[QuestionResult]:
    source = RandomDice(rng)
    return [roll_question(question, source) for question in questions]


def _roll_and_pack(
    questions: Sequence[Question], seed: int | None
) -> tuple[list[QuestionResult], bytes]:
    rolled = _roll(questions, random.SystemRandom() if seed is None else random.Random(seed))
    return [result.totals_only() for result in rolled], pickle.dumps(rolled)


def _unpack_and_word(
    t: Translator, name: str, packed: bytes, odds: Sequence[RollOdds | None]
) -> Reply:
    return rolls.word(t, name, pickle.loads(packed), odds)
