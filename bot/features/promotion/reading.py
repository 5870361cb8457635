"""Read a question about promotion, or ask back with a command that works."""

from __future__ import annotations

from collections.abc import Iterator

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.features.promotion import queries
from bot.features.promotion.state import PromotionState
from bot.features.promotion.wording import mistakes
from bot.services import Services
from core.mistakes import Mistake
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import plan
from core.promotion.query import Query
from grammar.promotion.parser import parse_promotion

_FURTHER_MENDS = 2


async def read_question(
    request: Request, services: Services, earlier: Query | None = None
) -> PromotionState:
    """With `earlier`, the text follows up on that question."""
    own_ladder = None
    try:
        query = parse_promotion(request.text, earlier)
        if query.rank is not None and not query.rule:
            own_ladder = await services.database.read(queries.own_ladder, request.chat.id)
        planned = plan(query, own_ladder or SHANGHAI)
    except Mistake as mistake:
        meant = _workable(mistake, earlier, own_ladder or SHANGHAI, _FURTHER_MENDS)
        raise Refused(*mistakes.ask_back(request.t, mistake, request.text, meant)) from None
    return PromotionState(query=planned.query, name=request.user.name, own_ladder=own_ladder)


def _workable(
    mistake: Mistake, earlier: Query | None, ladder: Ladder, mends_left: int
) -> Iterator[Query]:
    """The questions that may have been meant, mended further if they have another mistake."""
    for guess in mistake.likely if isinstance(mistake, ImpossibleQuery) else mistake.offers:
        try:
            query = parse_promotion(guess, earlier) if isinstance(guess, str) else guess
            plan(query, ladder)
        except Mistake as further:
            if mends_left:
                yield from _workable(further, earlier, ladder, mends_left - 1)
        else:
            yield query
