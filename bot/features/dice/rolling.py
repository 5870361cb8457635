"""Roll a message's dice, rate them and word the result."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.chat import stored_lines
from bot.chat.playing import active_character
from bot.chat.reply import Button, Reply
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.wording.numbers import percent
from bot.chat.work import Allowance, run_priced
from bot.features.dice.counting import count, effort_for, refusing_mistakes
from bot.features.dice.settings import detail_of
from bot.features.dice.state import DiceState, StoredPush, StoredQuestion
from bot.features.dice.wording import rolls
from bot.features.dice.wording.detail import Detail
from bot.services import Services
from bot.workers import Unfinished
from core.dice.odds import Effort
from core.dice.pushing import Push, push_after
from core.dice.questions import Question
from core.dice.rating import RollOdds, rate_rolls
from core.dice.results import QuestionResult
from core.dice.roller import roll_question
from core.dice.source import RandomDice
from core.dice.waiting_answers import price_of_waits
from core.tabletop.history import to_log, without_luck
from grammar.cthulhu.combat import is_never_pushed
from grammar.dice.draws import is_coin_flip
from grammar.dice.parser import DiceMessage

PUSH = "push"
_SHORT_NOTATION = 30
_SYSTEM_DICE = RandomDice(random.SystemRandom())
_remembered: LRUCache[tuple[str, int], RollOdds] = LRUCache(1_500)  # each is under 5 kB


@dataclass(frozen=True, slots=True)
class RollAnswer:
    reply: Reply
    rolled: list[QuestionResult]  # from a worker, only the totals


@dataclass(frozen=True, slots=True)
class _RollJob:
    """An attempt that is given up is rolled afresh, which is fair since nobody has seen it."""

    t: Translator
    name: str
    message: DiceMessage
    detail: Detail
    dice_seed: int | None  # None for the operating system's randomness
    simulation_seed: int

    def attempt(self, allowance: Allowance) -> RollAnswer:
        effort = effort_for(allowance, self.simulation_seed)
        waiting_seconds = price_of_waits(self.message.questions, effort)
        allowance.budget().expect(self.message.rolling_seconds + waiting_seconds)
        rolled = self._roll()
        answer = self._answer(rolled, _rate(rolled, effort))
        may_push = len(rolled) == 1 and not is_never_pushed(rolled[0].question)
        if may_push and (push := push_after(rolled[0], effort)):
            offer_push(self.t, answer.reply, push)
        if allowance.is_on_loop:
            return answer
        # Even unpacking so many dice would hold the loop, and only the wording needs them.
        return RollAnswer(answer.reply, [result.totals_only() for result in rolled])

    def without_odds(self) -> RollAnswer:
        rolled = self._roll()
        return self._answer(rolled, [None] * len(rolled))

    def _roll(self) -> list[QuestionResult]:
        source = dice_source(self.dice_seed)
        return [roll_question(question, source) for question in self.message.questions]

    def _answer(self, rolled: list[QuestionResult], odds: Sequence[RollOdds | None]) -> RollAnswer:
        t = self.t
        reply = rolls.word(t, self.name, rolled, odds, self.detail, self.message.sentence)
        for result, its_odds in zip(rolled, odds, strict=True):
            logged = to_log(result, its_odds, self.message.roller)
            reply.rolls += without_luck(logged) if is_coin_flip(result.question) else logged
        reply.buttons = [[Button(t("Again"), "again"), Button(t("Odds"), "odds")]]
        reply.state = DiceState(
            tuple(StoredQuestion(str(result.question), result.totals) for result in rolled),
            self.message.sentence,
            roller=self.message.roller,
        )
        return RollAnswer(reply, rolled)


def dice_seed_from(services: Services, seed: int) -> int | None:
    return None if isinstance(services.rng, random.SystemRandom) else seed


def dice_source(dice_seed: int | None) -> RandomDice:
    return _SYSTEM_DICE if dice_seed is None else RandomDice(random.Random(dice_seed))


def offer_push(t: Translator, reply: Reply, push: Push) -> None:
    assert isinstance(reply.state, DiceState)
    chance = percent(push.chance, 0)
    label = (
        t("Push for more: {chance}", chance=chance)
        if push.is_for_more
        else t("Push: {chance}", chance=chance)
    )
    reply.buttons.insert(0, [Button(label, PUSH)])
    stored = StoredPush(str(push.question), stored_lines.to_keep(reply.blocks))
    reply.state = replace(reply.state, push=stored)


async def roll_dice(
    request: Request, services: Services, message: DiceMessage, name: str | None = None
) -> RollAnswer:
    """The roll is shown under `name`, or else their character's, or else the asker's."""
    if not name and not message.roller and (character := await active_character(request, services)):
        message = replace(message, roller=character.name)
    name = name or message.roller or request.user.name
    seed = services.seed()
    dice_seed = dice_seed_from(services, seed)
    job = _RollJob(request.t, name, message, detail_of(request), dice_seed, seed)
    try:
        with refusing_mistakes(request.t):
            return await run_priced(request, services, job.attempt)
    except Unfinished:  # a roll is always rolled, unless it is not known to end
        if any(question.until for question in message.questions):
            raise
        return await services.run_in_thread(job.without_odds)


def _rate(rolled: Sequence[QuestionResult], effort: Effort) -> list[RollOdds]:
    """A table makes the same few rolls all evening, so a short roll's odds are remembered."""
    first = rolled[0]
    notation = first.question.mechanics
    is_everyday = len(rolled) == len(first.results) == 1 and len(notation) <= _SHORT_NOTATION
    key = notation, first.results[0].total
    if is_everyday and key in _remembered:
        return [_remembered[key]]
    odds = rate_rolls([(result.question, result.totals) for result in rolled], effort)
    if is_everyday and not odds[0].trials:
        _remembered[key] = odds[0]
    return odds


async def preview(request: Request, services: Services, question: Question) -> str:
    """The odds in one line, before anything is rolled."""
    (odds,) = await count(request, services, rate_rolls, [(question, ())])
    return rolls.odds_before_rolling(request.t, question, odds)
