"""The question that an answer suggests asking next. It keeps the record, and it can be answered."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Line, Span, command_text
from bot.chat.translator import Translator
from core.messages import N_
from core.promotion.completing import can_be_answered
from core.promotion.event import EVEN, Form, PerGame, Record, RoundResult, Steady
from core.promotion.ladder import HIGHEST_DAN, Ladder
from core.promotion.planning import USUAL_SPREAD, USUAL_TRIES, Plan
from core.promotion.query import Query
from grammar.promotion.spelling import spell

_STRONGER = Steady(0.6)
_WEAKER = Steady(0.4)
_USUAL_DRAW = 0.3
_USUAL_TARGET = 0.8


class _Suggestion(NamedTuple):
    message: str
    query: Query


def command(t: Translator, query: Query) -> Span:
    return command_text(f"/promote {spell(query, t.language.vocabulary)}")


def next_question(t: Translator, planned: Plan, ladder: Ladder) -> Line | None:
    if planned.query != planned.query.without_asides():  # its reply is long enough
        return None
    if planned.steps:
        suggestions = iter([_next_event(replace(planned.query, goal=None, tries=None))])
    elif planned.event.is_over:
        suggestions = _after_event(planned)
    else:
        suggestions = _during_event(planned)
    for message, query in suggestions:
        if query != planned.query and can_be_answered(query, ladder):
            return t.line(message, command=command(t, _byes_as_wins(query))).as_optional()
    return None


def give_a_rate(t: Translator, query: Query, words: str, is_stronger: bool) -> Line:
    example = replace(query, strength=_STRONGER if is_stronger else _WEAKER)
    message = N_("“{words}” is not in that figure. Give a win rate, for example {command}")
    return t.line(message, words=words, command=command(t, example))


def _byes_as_wins(query: Query) -> Query:
    """As replies show the record. Only beside recent results do the two differ."""
    record = query.record
    is_plain = query.rule and not query.tiers
    if not record or not record.byes or (is_plain and isinstance(query.strength, Form)):
        return query
    order = query.order and tuple(
        RoundResult.WIN if result is RoundResult.BYE else result for result in query.order
    )
    return replace(
        query, record=replace(record, wins=record.wins + record.byes, byes=0), order=order
    )


def _after_event(planned: Plan) -> Iterator[_Suggestion]:
    query = planned.query
    event = planned.event
    if not event.passed and event.tries == 1:
        yield _more_tries(query)
    elif event.passed and query.rank is not None and query.rank + event.ranks_gained <= HIGHEST_DAN:
        yield _next_event(Query(rank=query.rank + event.ranks_gained))


def _during_event(planned: Plan) -> Iterator[_Suggestion]:
    query = planned.query
    event = planned.event
    is_behind = event.record.losses > event.record.wins
    if event.rule.halves % 2 and query.draw is None:
        yield _Suggestion(N_("With draws: {command}"), replace(query, draw=_USUAL_DRAW))
    if planned.field and not event.by_place and not planned.simulates_child:
        uneven = replace(
            query,
            spread=query.spread or USUAL_SPREAD,
            strength=query.strength or (EVEN if is_behind else _STRONGER),
            tries=None,
            target=None,
        )
        yield _Suggestion(N_("When winners meet winners: {command}"), uneven)
    is_fresh = not event.record.games and event.left > 1 and event.tries == 1
    if is_fresh and not (event.by_place and query.strength is None):
        yield _Suggestion(N_("Part-way through? {command}"), _part_way(planned))
    if query.strength is None and not is_behind:
        yield _Suggestion(N_("Stronger than most? {command}"), replace(query, strength=_STRONGER))
    if is_behind and event.tries == 1 and not event.by_place:
        yield _more_tries(query)
    has_room = event.has_plain_rule and event.spare > event.needed
    if query.target is None and not is_behind and not has_room:
        with_target = replace(_alone(query), strength=None, target=_USUAL_TARGET)
        yield _Suggestion(N_("What win rate is needed? {command}"), with_target)


def _part_way(planned: Plan) -> Query:
    """A record that leaves the event open."""
    event = planned.event
    if not event.has_plain_rule:
        return replace(planned.query, record=Record(wins=1))
    undecided = Record(wins=min((event.needed - 1) // 2, 3), losses=min(event.spare // 2, 1))
    return replace(planned.query, record=undecided)


def _alone(query: Query) -> Query:
    """The event and the record, without the field or any further question."""
    return replace(
        query, players=None, swiss=None, spread=None, tries=None, target=None, by_round=None
    )


def _more_tries(query: Query) -> _Suggestion:
    strength = None if isinstance(query.strength, PerGame) else query.strength
    again = replace(_alone(query), strength=strength, tries=USUAL_TRIES)
    return _Suggestion(N_("With a few more tries: {command}"), again)


def _next_event(query: Query) -> _Suggestion:
    return _Suggestion(N_("The next event: {command}"), query)
