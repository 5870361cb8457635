"""What a question comes to on a given ladder."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from core.promotion.event import EVEN, MAX_GAMES, Event, Form, PerGame, Record, Rule, Steady
from core.promotion.field import MAX_PLAYERS, MAX_SPREAD, Field
from core.promotion.ladder import Ladder, rule_for
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.query import Query

MAX_TRIES = 100
MAX_ROUNDS_LISTED = 40

# Where a question leaves something out or gets it wrong.
USUAL_SPREAD = 200
USUAL_TRIES = 3
_USUAL_PLAYERS = 100
_USUAL_RULE = Rule(halves=10, games=7)


@dataclass(frozen=True, slots=True)
class Plan:
    query: Query
    event: Event
    field: Field | None = None
    steps: tuple[Event, ...] = ()  # the events of a climb, from the lowest rank

    @property
    def simulates_child(self) -> bool:
        """Whether the child's chance depends on the field."""
        if not self.field:
            return False
        if self.field.cut:
            return bool(self.query.strength or self.event.record.games or self.event.tries > 1)
        return bool(self.field.spread and self.query.strength) and not self.event.is_over


def plan(query: Query, ladder: Ladder) -> Plan:
    """Raises `ImpossibleQuery`."""
    if query.tries is not None and not 1 <= query.tries <= MAX_TRIES:
        raise ImpossibleQuery(PlanMistake.TRIES, replace(query, tries=USUAL_TRIES), limit=MAX_TRIES)
    if query.rank is not None and query.goal is not None:
        return _climb(query, query.rank, query.goal, ladder)
    event = Event(
        rule=_rule(query, ladder),
        record=query.record or Record(),
        strength=query.strength or EVEN,
        draw=query.draw or 0.0,
        tries=query.tries or 1,
    )
    if event.left < 0:
        raise ImpossibleQuery(
            PlanMistake.RECORD_TOO_LONG,
            replace(query, record=None),
            played=event.record.games,
            games=event.rule.games,
        )
    planned = Plan(query, event, _field(query))
    if isinstance(event.strength, PerGame):
        _check_figures(planned, event.strength.ps)
    _check_extras(planned)
    return planned


def _check_figures(planned: Plan, figures: tuple[float, ...]) -> None:
    query = planned.query
    event = planned.event
    if len(figures) != event.left and not event.is_over:
        padded = figures + figures[-1:] * event.left
        raise ImpossibleQuery(
            PlanMistake.FIGURES_PER_GAME,
            replace(query, strength=PerGame(figures[:1])),
            replace(query, strength=PerGame(padded[: event.left])),
            figures=len(figures),
            games=event.left,
        )
    if planned.field or (event.tries > 1 and event.record.games):
        alone = replace(query, tries=None, players=None, swiss=None, spread=None, top=None)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, alone)


def _check_extras(planned: Plan) -> None:
    query = planned.query
    event = planned.event
    if query.by_round and event.left > MAX_ROUNDS_LISTED:
        unlisted = replace(query, by_round=None)
        raise ImpossibleQuery(
            PlanMistake.TOO_MANY_ROUNDS_TO_LIST, unlisted, limit=MAX_ROUNDS_LISTED
        )
    tries_differ = event.tries > 1 and (event.record.games or isinstance(event.strength, Form))
    if planned.simulates_child and tries_differ:
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, replace(query, tries=None))
    if (query.target and (planned.simulates_child or query.top)) or (query.top and query.by_round):
        plain = replace(query, target=None, by_round=None)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, plain)


def check_rule(rule: Rule, query: Query) -> Rule:
    usual = replace(query, rule=_USUAL_RULE)
    if rule.games > MAX_GAMES:
        raise ImpossibleQuery(PlanMistake.TOO_MANY_GAMES, usual, limit=MAX_GAMES)
    if rule.halves < 1 or rule.games < 1:
        raise ImpossibleQuery(PlanMistake.NOTHING_TO_WIN, usual)
    if rule.halves > 2 * rule.games:
        swapped = replace(query, rule=Rule(halves=2 * rule.games, games=rule.halves // 2))
        raise ImpossibleQuery(
            PlanMistake.MORE_WINS_THAN_GAMES, swapped, wins=f"{rule.points:g}", games=rule.games
        )
    return rule


def _rule(query: Query, ladder: Ladder) -> Rule:
    if query.top is not None:
        return _rule_of_cut(query)
    if query.rule:
        rule = check_rule(query.rule, query)
    elif query.rank is not None:
        rule = _ladder_rule(query, query.rank, ladder)
    else:
        usual = Rule.majority_of(query.rounds) if query.rounds else _USUAL_RULE
        raise ImpossibleQuery(PlanMistake.NO_RULE, replace(query, rule=usual, rounds=None))
    if query.rounds not in (None, rule.games):
        raise ImpossibleQuery(
            PlanMistake.TWO_LENGTHS,
            replace(query, rounds=None),
            games=rule.games,
            rounds=query.rounds,
        )
    return rule


def _rule_of_cut(query: Query) -> Rule:
    if query.rule:
        by_place = replace(query, rule=None, rounds=query.rule.games)
        raise ImpossibleQuery(PlanMistake.CUT_AND_RULE, by_place, replace(query, top=None))
    if query.rounds is None:
        raise ImpossibleQuery(PlanMistake.NO_ROUNDS, replace(query, rounds=_USUAL_RULE.games))
    return check_rule(Rule(halves=1, games=query.rounds), query)  # the score needed plays no part


def _ladder_rule(query: Query, rank: int, ladder: Ladder) -> Rule:
    if rule := rule_for(ladder, rank):
        return rule
    raise ImpossibleQuery(PlanMistake.NOT_ON_LADDER, replace(query, rule=_USUAL_RULE), rank=rank)


def _climb(query: Query, rank: int, goal: int, ladder: Ladder) -> Plan:
    if goal <= rank:
        raise ImpossibleQuery(PlanMistake.DOWNWARDS, replace(query, rank=goal, goal=rank))
    plain = _as_plain_climb(query)
    if plain != query:
        one_event = replace(query, goal=None)
        if goal == rank + 1:
            return plan(one_event, ladder)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, plain, one_event)
    rules = [
        check_rule(query.rule, query) if query.rule else _ladder_rule(query, step, ladder)
        for step in range(rank, goal)
    ]
    steps = tuple(
        Event(rule, strength=query.strength or EVEN, draw=query.draw or 0.0) for rule in rules
    )
    return Plan(query, steps[0], steps=steps)


def _as_plain_climb(query: Query) -> Query:
    """Without all that only a single event can have."""
    strength = query.strength
    if isinstance(strength, Form):
        # Form allows a strength near zero, so the average wait can be endless.
        strength = Steady(round((strength.wins + 1) / (strength.games + 2), 2))
    elif isinstance(strength, PerGame):
        strength = None
    return Query(
        rank=query.rank,
        goal=query.goal,
        rule=query.rule,
        strength=strength,
        draw=query.draw,
        tries=query.tries,
    )


def _field(query: Query) -> Field | None:
    if all(value is None for value in (query.players, query.swiss, query.spread, query.top)):
        return None
    if query.players is None and isinstance(query.top, int):
        enough = replace(query, players=max(_USUAL_PLAYERS, 2 * query.top))
        raise ImpossibleQuery(PlanMistake.NO_PLAYERS, enough)
    players = _USUAL_PLAYERS if query.players is None else query.players
    if not 2 <= players <= MAX_PLAYERS:
        usual = replace(query, players=_USUAL_PLAYERS)
        raise ImpossibleQuery(PlanMistake.PLAYERS, usual, limit=MAX_PLAYERS)
    if (query.spread or 0) > MAX_SPREAD:
        usual = replace(query, spread=USUAL_SPREAD)
        raise ImpossibleQuery(PlanMistake.SPREAD, usual, limit=MAX_SPREAD)
    cut = math.floor(query.top * players + 1e-9) if isinstance(query.top, float) else query.top
    if cut is not None and not 1 <= cut < players:
        top_fifth = replace(query, top=max(players // 5, 1), players=players)
        raise ImpossibleQuery(PlanMistake.CUT, top_fifth, places=cut, players=players)
    return Field(players, swiss=query.swiss is not False, spread=query.spread or 0.0, cut=cut)
