"""Refusals of a report, each with the commands that it may have meant."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Refused, stretch
from bot.chat.request import Request
from bot.chat.wording.general import offer
from bot.chat.work import Allowance, run_priced
from bot.features.promotion.reading import price_of_reading
from bot.features.promotion.wording import children as wording
from bot.features.promotion.wording import phrases
from bot.services import Services
from core.promotion.children import Child
from core.promotion.event import Record, RoundResult
from core.promotion.query import Query
from core.promotion.reports import Belongs, Report
from grammar.promotion import names
from grammar.promotion.sentences.subjects import Stranger, stranger_in
from grammar.promotion.spelling import spell

_MOST_OFFERS = 5


def one_at_a_time(request: Request, mentions: list[names.Mention]) -> Refused:
    parts = names.one_for_each(request.text, mentions)
    offers = [f"/promote {part}" for part in parts[:_MOST_OFFERS]]
    said = request.t.line("That names more than one child. Please tell me one at a time.")
    return Refused(said, offer(request.t, offers), offers=offers)


async def check_whose(
    request: Request, services: Services, child: Child, mentions: Sequence[names.Mention]
) -> None:
    """So that a result of someone whom the chat does not know is not stored as this child's."""
    stranger = await run_priced(request, services, _stranger, request.text, mentions)
    if stranger:
        t = request.t
        offers = [f"/promote {child.name} {reading}" for reading in stranger.readings]
        said = t.line(
            "Is “{found}” someone else? I have changed nothing. Tell me only how {name} did.",
            found=stretch(stranger.word),
            name=child.name,
        )
        raise Refused(said, offer(t, offers), offers=offers)


def _stranger(
    text: str, mentions: Sequence[names.Mention], allowance: Allowance
) -> Stranger | None:
    allowance.budget().pay(price_of_reading(text))
    return stranger_in(text, mentions)


def not_theirs(request: Request, report: Report) -> Refused:
    t = request.t
    unnamed = f"/promote {spell(report.question(Belongs.NEW), t.language.vocabulary)}"
    offers = [unnamed, f"/child add {report.child.name}"]
    return Refused(*wording.not_shared(t, report.child), offer(t, offers), offers=offers)


def next_game_or_all(request: Request, child: Child, game: RoundResult) -> Refused:
    t = request.t
    readings = (child.current.query.after(game), Query(record=Record().after(game)))
    offers = [
        f"/promote {child.name} {spell(reading, t.language.vocabulary)}" for reading in readings
    ]
    said = t.line(
        "{name} was at {record}. Is that the next game, or the whole record?",
        name=child.name,
        record=phrases.record(t, child.current.record),
    )
    return Refused(said, offer(t, offers), offers=offers)
