"""Read a question about promotion or a ladder, or ask back with a command that works."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.chat.translator import Translator
from bot.chat.work import Allowance, run_priced
from bot.features.promotion import queries
from bot.features.promotion.guide import lead_on
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import mistakes
from bot.services import Services
from core.budget import Budget
from core.mistakes import Mistake
from core.promotion.completing import MISSING
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.planning import plan
from core.promotion.query import Query
from grammar.promotion.ladders import parse_ladder
from grammar.promotion.mistakes import LEFT_OUT, Excerpt
from grammar.promotion.parser import parse_promotion

# What works in place of these has a number that nobody said, or lacks the record, so is no offer.
_MENDED_BY_EXAMPLE = (
    PlanMistake.NOTHING_TO_WIN,
    PlanMistake.TOO_MANY_GAMES,
    PlanMistake.RECORD_TOO_LONG,
    PlanMistake.TRIES,
    PlanMistake.PLAYERS,
    PlanMistake.SPREAD,
    PlanMistake.CUT,
)
_FURTHER_MENDS = 2
_SECONDS_A_READING = 1e-4
_SECONDS_A_CHARACTER = 6e-5


async def read_question(
    request: Request, services: Services, earlier: Query | None = None
) -> PromotionState:
    """With `earlier`, the text follows up on that question."""
    reading = _Reading(request.t, request.text, earlier, SHANGHAI)
    query = await run_priced(request, services, reading.parse)
    own_ladder = None
    if not query.rule:
        own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
    reading = replace(reading, ladder=own_ladder or SHANGHAI)
    planned = await run_priced(request, services, reading.check, query)
    return PromotionState(query=planned, name=request.user.name, own_ladder=own_ladder)


async def read_ladder(request: Request, services: Services) -> Ladder:
    return await run_priced(request, services, _parse_ladder, request.t, request.text)


def _parse_ladder(t: Translator, text: str, allowance: Allowance) -> Ladder:
    allowance.budget().pay(price_of_reading(text))
    try:
        return parse_ladder(text)
    except Mistake as mistake:
        raise Refused(*mistakes.refuse_ladder(t, mistake, text)) from None


def price_of_reading(text: str) -> float:
    return _SECONDS_A_READING + len(text) * _SECONDS_A_CHARACTER


@dataclass(frozen=True, slots=True)
class _Reading:
    t: Translator
    text: str
    earlier: Query | None
    ladder: Ladder

    def parse(self, allowance: Allowance) -> Query:
        budget = allowance.budget()
        budget.pay(price_of_reading(self.text))
        try:
            return parse_promotion(self.text, self.earlier)
        except Mistake as mistake:
            commands = self._offers(mistake, budget)
            said = mistakes.ask_back(self.t, mistake, self.text, commands)
            if commands:
                raise Refused(*said, offers=commands) from None
            raise lead_on(self.t, self._understood(mistake, budget), *said) from None

    def check(self, query: Query, allowance: Allowance) -> Query:
        try:
            return plan(query, self.ladder).query
        except Mistake as mistake:
            if mistake.kind in MISSING:
                raise lead_on(self.t, query, ladder=self.ladder) from None
            commands = self._offers(mistake, allowance.budget())
            said = mistakes.ask_back(self.t, mistake, self.text, commands)
            if commands and mistake.kind not in _MENDED_BY_EXAMPLE:
                raise Refused(*said, offers=commands) from None
            raise lead_on(self.t, query, *said, ladder=self.ladder) from None

    def _understood(self, mistake: Mistake, budget: Budget) -> Query:
        """What the rest of the text says. A record with a part missing would be a wrong one."""
        if self.earlier:
            return self.earlier
        found, start = str(mistake.values.get("found", "")), mistake.position or 0
        rest = Excerpt(self.text, start, start + len(found)).replaced_by(LEFT_OUT)
        budget.pay(price_of_reading(rest))
        try:
            return replace(parse_promotion(rest), record=None, order=None, suppose=None)
        except Mistake:
            return Query()

    def _offers(self, mistake: Mistake, budget: Budget) -> list[str]:
        return mistakes.commands_for(self.t, self._workable(mistake, _FURTHER_MENDS, budget))

    def _workable(self, mistake: Mistake, mends_left: int, budget: Budget) -> Iterator[Query]:
        """The questions that may have been meant, mended further if they have another mistake."""
        for guess in mistake.likely if isinstance(mistake, ImpossibleQuery) else mistake.offers:
            budget.pay(price_of_reading(guess if isinstance(guess, str) else ""))
            try:
                query = parse_promotion(guess, self.earlier) if isinstance(guess, str) else guess
                plan(query, self.ladder)
            except Mistake as further:
                if mends_left and further.kind not in MISSING:  # an offer invents no rule
                    yield from self._workable(further, mends_left - 1, budget)
            else:
                yield query
