"""How one child's chance has moved, round by round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.chance import Chance
from core.promotion.answers import answer
from core.promotion.chances import chance
from core.promotion.event import PerGame, Record, RoundResult
from core.promotion.ladder import Ladder
from core.promotion.mistakes import ImpossibleQuery
from core.promotion.planning import plan
from core.promotion.query import Query

_MOST_MOMENTS = 11


class Moment(NamedTuple):
    record: Record
    chance: Chance
    result: RoundResult | None  # of the game that led to it, if that is known


@dataclass(frozen=True, slots=True)
class Day:
    moments: list[Moment]  # the latest, up to the present
    next_game: list[Moment]  # after a win and after a loss, unless it is over


def day(query: Query, earlier: Sequence[Query], ladder: Ladder, seed: int, seconds: float) -> Day:
    """`earlier` is the same question as it stood before, which tells of games in between."""
    stages = _stages(query, earlier, ladder)[-_MOST_MOMENTS:]
    forks = []
    if plan(query, ladder).takes_results:
        forks = [query.after(RoundResult.WIN), query.after(RoundResult.LOSS)]
    seconds_each = seconds / (len(stages) + len(forks))

    def moment(stage: Query, before: Query) -> Moment:
        planned = plan(stage, ladder)
        if planned.simulates_child:
            found = answer(planned, seed, seconds_each).chance
        else:
            found = chance(planned.event)
        return Moment(_record(stage), found, _one_result(_record(before), _record(stage)))

    return Day(
        moments=list(map(moment, stages, [stages[0], *stages])),
        next_game=[moment(fork, query) for fork in forks],
    )


def _stages(query: Query, earlier: Sequence[Query], ladder: Ladder) -> list[Query]:
    """A record that was later corrected is left out, as it does not lead to the present."""
    stages = [query]
    for told in (query, *reversed(earlier)):
        for stage in _back_from(told, query):
            if len(stages) < _MOST_MOMENTS and _leads_to(stage, stages[0], ladder):
                stages.insert(0, stage)
    start = replace(query, record=None, order=None)
    if len(stages) < _MOST_MOMENTS and _leads_to(start, stages[0], ladder):
        stages.insert(0, start)
    return stages


def _back_from(told: Query, present: Query) -> Iterator[Query]:
    """With the present strength, unless its figures are used up as the games are played."""
    if isinstance(present.strength, PerGame):
        yield told
        return
    order = told.known_order
    yield replace(present, record=told.record, order=order)
    if order:
        for played in range(len(order) - 1, max(len(order) - _MOST_MOMENTS, -1), -1):
            yield replace(present, record=Record().after(*order[:played]), order=order[:played])


def _leads_to(stage: Query, later: Query, ladder: Ladder) -> bool:
    before, after = _record(stage), _record(later)
    gains = (
        after.wins - before.wins,
        after.losses - before.losses,
        after.draws - before.draws,
        after.byes - before.byes,
    )
    if before == after or min(gains) < 0:
        return False
    try:
        plan(stage, ladder)
    except ImpossibleQuery:  # such as a chance for each game left, with none for those played
        return False
    return True


def _one_result(before: Record, after: Record) -> RoundResult | None:
    return next((result for result in RoundResult if before.after(result) == after), None)


def _record(query: Query) -> Record:
    return query.record or Record()
