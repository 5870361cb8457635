"""A question about promotion as it was asked, and what it comes to on a given ladder."""

from __future__ import annotations

import math
from dataclasses import dataclass, fields, replace
from enum import Enum, auto

from core.mistakes import Mistake
from core.promotion.event import (
    EVEN,
    MAX_GAMES,
    Event,
    Form,
    PerGame,
    Record,
    Rule,
    Steady,
    Strength,
)
from core.promotion.field import MAX_PLAYERS, MAX_SPREAD, Field
from core.promotion.ladder import Ladder, rule_for

MAX_TRIES = 100
MAX_ROUNDS_LISTED = 40
USUAL_PLAYERS = 100
_USUAL_RULE = Rule(10, 7)


class PlanMistake(Enum):
    NO_RULE = auto()
    NOT_ON_LADDER = auto()
    MORE_WINS_THAN_GAMES = auto()
    NOTHING_TO_WIN = auto()
    TOO_MANY_GAMES = auto()
    TWO_LENGTHS = auto()
    RECORD_TOO_LONG = auto()
    FIGURES_PER_GAME = auto()
    TRIES = auto()
    PLAYERS = auto()
    SPREAD = auto()
    NO_ROUNDS = auto()
    NO_PLAYERS = auto()
    CUT = auto()
    CUT_AND_RULE = auto()
    DOWNWARDS = auto()
    TOO_MANY_ROUNDS_TO_LIST = auto()
    TOO_MUCH_AT_ONCE = auto()


@dataclass(frozen=True, slots=True)
class Query:
    """`None` is whatever was not said."""

    rank: int | None = None
    goal: int | None = None
    rule: Rule | None = None
    rounds: int | None = None
    record: Record | None = None
    strength: Strength | None = None
    draw: float | None = None
    tries: int | None = None
    target: float | None = None
    by_round: bool | None = None
    players: int | None = None
    swiss: bool | None = None
    spread: float | None = None
    top: int | float | None = None  # a number of places, or a share of the field

    def updated(self, news: Query) -> Query:
        said = {
            each.name: value
            for each in fields(news)
            if (value := getattr(news, each.name)) is not None
        }
        base = self
        if news.rule or news.rank is not None:  # another event
            base = replace(
                self, rank=None, goal=None, rule=None, rounds=None, record=None, top=None
            )
        played = (news.record or Record()).games - (self.record or Record()).games
        if isinstance(self.strength, PerGame) and news.record and played > 0:
            base = replace(base, strength=PerGame(self.strength.ps[played:]))
        return replace(base, **said)

    def after(self, results: str) -> Query:
        record = (self.record or Record()).after(results)
        return self.updated(Query(record=record)) if results else self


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


def _flaw(kind: PlanMistake, *likely: Query, **values: object) -> Mistake:
    return Mistake(kind, None, (), likely=likely, **values)


def plan(query: Query, ladder: Ladder) -> Plan:
    """Raises `Mistake`, whose `likely` value holds the questions that may have been meant."""
    if query.tries is not None and not 1 <= query.tries <= MAX_TRIES:
        raise _flaw(PlanMistake.TRIES, replace(query, tries=3), limit=MAX_TRIES)
    if query.rank is not None and query.goal is not None:
        return _climb(query, query.rank, query.goal, ladder)
    rule, record = _rule(query, ladder), query.record or Record()
    if record.games > rule.games:
        raise _flaw(
            PlanMistake.RECORD_TOO_LONG,
            replace(query, record=None),
            played=record.games,
            games=rule.games,
        )
    event = Event(rule, record, query.strength or EVEN, query.draw or 0.0, query.tries or 1)
    field = _field(query)
    if isinstance(event.strength, PerGame):
        figures = event.strength.ps
        if len(figures) != event.left and not event.is_over:
            padded = PerGame((*figures, *figures[-1:] * event.left)[: event.left])
            likely = [replace(query, strength=each) for each in (PerGame(figures[:1]), padded)]
            raise _flaw(
                PlanMistake.FIGURES_PER_GAME, *likely, figures=len(figures), games=event.left
            )
        if field or (event.tries > 1 and record.games):
            raise _too_much(query, "tries", "players", "swiss", "spread", "top")
    if query.by_round and event.left > MAX_ROUNDS_LISTED:
        raise _flaw(
            PlanMistake.TOO_MANY_ROUNDS_TO_LIST,
            replace(query, by_round=None),
            limit=MAX_ROUNDS_LISTED,
        )
    result = Plan(query, event, field)
    if (
        result.simulates_child
        and event.tries > 1
        and (record.games or isinstance(event.strength, Form))
    ):
        raise _too_much(query, "tries")
    if (query.target and (result.simulates_child or query.top)) or (query.top and query.by_round):
        raise _too_much(query, "target", "by_round")
    return result


def _too_much(query: Query, *parts: str) -> Mistake:
    return _flaw(PlanMistake.TOO_MUCH_AT_ONCE, replace(query, **dict.fromkeys(parts)))


def check_rule(rule: Rule, query: Query) -> Rule:
    if rule.games > MAX_GAMES:
        raise _flaw(PlanMistake.TOO_MANY_GAMES, replace(query, rule=_USUAL_RULE), limit=MAX_GAMES)
    if rule.halves < 1 or rule.games < 1:
        raise _flaw(PlanMistake.NOTHING_TO_WIN, replace(query, rule=_USUAL_RULE))
    if rule.halves > 2 * rule.games:
        swapped = replace(query, rule=Rule(2 * rule.games, rule.halves // 2))
        raise _flaw(
            PlanMistake.MORE_WINS_THAN_GAMES, swapped, wins=f"{rule.points:g}", games=rule.games
        )
    return rule


def _rule(query: Query, ladder: Ladder) -> Rule:
    if query.top is not None:
        if query.rule:
            by_place = replace(query, rule=None, rounds=query.rule.games)
            raise _flaw(PlanMistake.CUT_AND_RULE, by_place, replace(query, top=None))
        if query.rounds is None:
            raise _flaw(PlanMistake.NO_ROUNDS, replace(query, rounds=7))
        return check_rule(Rule(1, query.rounds), query)  # the score needed plays no part
    if query.rule:
        rule = check_rule(query.rule, query)
    elif query.rank is not None:
        rule = _ladder_rule(query, query.rank, ladder)
    else:
        usual = Rule(2 * (query.rounds // 2 + 1), query.rounds) if query.rounds else _USUAL_RULE
        raise _flaw(PlanMistake.NO_RULE, replace(query, rule=usual, rounds=None))
    if query.rounds not in (None, rule.games):
        raise _flaw(
            PlanMistake.TWO_LENGTHS,
            replace(query, rounds=None),
            games=rule.games,
            rounds=query.rounds,
        )
    return rule


def _ladder_rule(query: Query, rank: int, ladder: Ladder) -> Rule:
    if rule := rule_for(ladder, rank):
        return rule
    raise _flaw(PlanMistake.NOT_ON_LADDER, replace(query, rule=_USUAL_RULE), rank=rank)


def _climb(query: Query, rank: int, goal: int, ladder: Ladder) -> Plan:
    if goal <= rank:
        raise _flaw(PlanMistake.DOWNWARDS, replace(query, rank=goal, goal=rank))
    plain = Query(
        rank, goal, query.rule, strength=query.strength, draw=query.draw, tries=query.tries
    )
    if isinstance(query.strength, Form):
        # Form allows a strength near zero, so the average wait can be endless.
        steady = Steady(round((query.strength.wins + 1) / (query.strength.games + 2), 2))
        plain = replace(plain, strength=steady)
    elif isinstance(query.strength, PerGame):
        plain = replace(plain, strength=None)
    if plain != query:
        one_event = replace(query, goal=None)
        if goal == rank + 1:
            return plan(one_event, ladder)
        raise _flaw(PlanMistake.TOO_MUCH_AT_ONCE, plain, one_event)
    rules = [
        check_rule(query.rule, query) if query.rule else _ladder_rule(query, each, ladder)
        for each in range(rank, goal)
    ]
    steps = tuple(
        Event(rule, Record(), query.strength or EVEN, query.draw or 0.0) for rule in rules
    )
    return Plan(query, steps[0], steps=steps)


def _field(query: Query) -> Field | None:
    if (query.players, query.swiss, query.spread, query.top) == (None,) * 4:
        return None
    if query.players is None and isinstance(query.top, int):
        raise _flaw(
            PlanMistake.NO_PLAYERS, replace(query, players=max(USUAL_PLAYERS, 2 * query.top))
        )
    players = USUAL_PLAYERS if query.players is None else query.players
    if not 2 <= players <= MAX_PLAYERS:
        raise _flaw(PlanMistake.PLAYERS, replace(query, players=USUAL_PLAYERS), limit=MAX_PLAYERS)
    if (query.spread or 0) > MAX_SPREAD:
        raise _flaw(PlanMistake.SPREAD, replace(query, spread=200), limit=MAX_SPREAD)
    cut = math.floor(query.top * players + 1e-9) if isinstance(query.top, float) else query.top
    if cut is not None and not 1 <= cut < players:
        raise _flaw(
            PlanMistake.CUT,
            replace(query, top=max(players // 5, 1), players=players),
            places=cut,
            players=players,
        )
    return Field(players, query.swiss is not False, query.spread or 0.0, cut)
