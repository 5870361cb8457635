"""The question that an answer suggests asking next."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from bot.chat.reply import Line, Span, command_text
from bot.chat.translator import Translator
from core.messages import N_
from core.promotion.event import PerGame, Record, RoundResult, Steady
from core.promotion.ladder import HIGHEST_DAN
from core.promotion.planning import USUAL_SPREAD, USUAL_TRIES, Plan
from core.promotion.query import Query
from grammar.promotion.spelling import spell

_STRONGER = Steady(0.6)
_USUAL_DRAW = 0.3
_USUAL_TARGET = 0.8


class _Suggestion(NamedTuple):
    message: str
    query: Query


def command(t: Translator, query: Query) -> Span:
    return command_text(f"/promote {spell(query, t.language.vocabulary)}")


def next_question(t: Translator, plan: Plan) -> Line:
    if plan.steps:
        suggestion = _next_event(replace(plan.query, goal=None, tries=None))
    elif plan.field and plan.field.cut:
        suggestion = _after_cut(plan)
    elif plan.event.is_over:
        suggestion = _after_event(plan)
    else:
        suggestion = _during_event(plan)
    return t.line(suggestion.message, command=command(t, suggestion.query)).as_optional()


def _after_cut(plan: Plan) -> _Suggestion:
    if plan.query.strength is None:
        return _stronger(plan.query)
    record = plan.event.record
    if plan.event.left:
        record = record.after(RoundResult.WIN)
    return _part_way(replace(plan.query, record=record, tries=None))


def _after_event(plan: Plan) -> _Suggestion:
    query = plan.query
    if not plan.event.passed:
        strength = None if isinstance(query.strength, PerGame) else query.strength
        again = replace(_same_event(query), strength=strength, tries=USUAL_TRIES)
        return _Suggestion(N_("With a few more tries: {command}"), again)
    if query.rank is None or query.rank == HIGHEST_DAN:
        return _next_event(Query(rule=plan.event.rule))
    return _next_event(Query(rank=query.rank + 1))


def _during_event(plan: Plan) -> _Suggestion:
    query = plan.query
    event = plan.event
    if event.rule.halves % 2 and query.draw is None:
        return _Suggestion(N_("With draws: {command}"), replace(query, draw=_USUAL_DRAW))
    if plan.field and not plan.simulates_child:
        uneven = replace(
            query,
            spread=query.spread or USUAL_SPREAD,
            strength=query.strength or _STRONGER,
            tries=None,
            target=None,
        )
        return _Suggestion(N_("When winners meet winners: {command}"), uneven)
    is_fresh = not event.record.games and event.left > 1 and event.tries == 1
    if is_fresh and not isinstance(event.strength, PerGame):
        undecided = Record(wins=min((event.needed - 1) // 2, 3), losses=min(event.spare // 2, 1))
        return _part_way(replace(query, record=undecided))
    if query.strength is None:
        return _stronger(query)
    with_target = replace(_same_event(query), target=_USUAL_TARGET)
    return _Suggestion(N_("What win rate is needed? {command}"), with_target)


def _same_event(query: Query) -> Query:
    """Without all that was said of the child or the field."""
    return Query(rank=query.rank, rule=query.rule, draw=query.draw)


def _next_event(query: Query) -> _Suggestion:
    return _Suggestion(N_("The next event: {command}"), query)


def _part_way(query: Query) -> _Suggestion:
    return _Suggestion(N_("Part-way through? {command}"), query)


def _stronger(query: Query) -> _Suggestion:
    return _Suggestion(N_("Stronger than most? {command}"), replace(query, strength=_STRONGER))
