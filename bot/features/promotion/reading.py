"""Read a question about promotion, or ask back with a command that works."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Iterator
from typing import cast

from bot.chat.reply import Refused
from bot.chat.request import Request
from bot.features.promotion.wording import mistakes
from core.mistakes import Mistake
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Plan, Query, plan
from grammar.promotion.parser import parse_promotion
from grammar.promotion.spelling import spell
from grammar.promotion.words import simplified


def looks_like_a_question(text: str) -> bool:
    """Unlike "thanks" or "666", which is a cheer."""
    return bool(
        re.search(
            r"[0-9一二两三四五六七八九十]\s*(?:[-:/%胜负局盘轮级段成]|of|[kd]\b)", simplified(text)
        )
    )


async def read_plan(
    request: Request, earlier: Query | None, own_ladder: Callable[[], Awaitable[Ladder | None]]
) -> tuple[Plan, Ladder | None]:
    """Also returns the chat's own ladder, if the question needed it."""
    own = None
    try:
        query = parse_promotion(request.text, earlier)
        own = await own_ladder() if query.rank is not None and not query.rule else None
        return plan(query, own or SHANGHAI), own
    except Mistake as mistake:
        chinese = request.t.language.code.startswith("zh")
        likely = [spell(each, chinese) for each in _workable(mistake, earlier, own or SHANGHAI)]
        texts = [text for text in dict.fromkeys(likely) if len(text) < 200][:2] or [
            request.t.in_context("example", "5of7")
        ]
        commands = [f"/promote {text}" for text in texts]
        raise Refused(*mistakes.explain(request.t, mistake, request.text, commands)) from None


def _workable(
    mistake: Mistake, earlier: Query | None, ladder: Ladder, mends: int = 2
) -> Iterator[Query]:
    """The questions that may have been meant, mended further if they have another fault."""
    guesses: list[str | Query] = [
        *mistake.offers,
        *cast("list[Query]", mistake.values.get("likely", [])),
    ]
    for guess in guesses:
        try:
            query = parse_promotion(guess, earlier) if isinstance(guess, str) else guess
            plan(query, ladder)
        except Mistake as further:
            yield from _workable(further, earlier, ladder, mends - 1) if mends else ()
        else:
            yield query
