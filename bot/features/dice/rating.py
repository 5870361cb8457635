"""The odds that are shown beside a roll."""

from __future__ import annotations

from collections.abc import Sequence

from cachetools import LRUCache

from bot.chat.request import Request
from bot.features.dice.counting import count
from bot.features.dice.wording import rolls
from bot.services import Services
from core.dice.answers import RollOdds, rate_rolls
from core.dice.questions import Question
from core.dice.results import QuestionResult

_SHORT_NOTATION = 30
_remembered: LRUCache[tuple[str, int], RollOdds] = LRUCache(1_500)  # each is under 5 kB


async def rate(
    request: Request, services: Services, rolled: Sequence[QuestionResult]
) -> list[RollOdds]:
    """A table makes the same few rolls all evening, so a short roll's odds are remembered."""
    first = rolled[0]
    notation = first.question.mechanics
    is_everyday = len(rolled) == len(first.results) == 1 and len(notation) <= _SHORT_NOTATION
    key = notation, first.results[0].total
    if is_everyday and key in _remembered:
        return [_remembered[key]]
    totals = [(result.question, result.totals) for result in rolled]
    odds = await count(request, services, rate_rolls, totals)
    if is_everyday and not odds[0].summary.trials:
        _remembered[key] = odds[0]
    return odds


async def preview(request: Request, services: Services, question: Question) -> str:
    """The odds in one line, before anything is rolled."""
    (odds,) = await count(request, services, rate_rolls, [(question, ())])
    return rolls.odds_before_rolling(request.t, question, odds)
