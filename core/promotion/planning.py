"""What a question comes to on a given ladder."""

from __future__ import annotations

from dataclasses import dataclass, replace

from core.promotion import windows
from core.promotion.event import Event, Form, PerGame, Steady
from core.promotion.field import MAX_PLAYERS, MAX_SPREAD, Field
from core.promotion.ladder import Ladder, PlaceRule, RungRule
from core.promotion.mistakes import ImpossibleQuery, PlanMistake
from core.promotion.outcomes import Outcome, PlacedOutcome, placed
from core.promotion.query import Query
from core.promotion.rules import event_of, places_of, players_of, rule_of

MAX_TRIES = 100
MAX_ROUNDS_LISTED = 40
MAX_PUPILS = MAX_PLAYERS

# Where a question leaves something out or gets it wrong.
USUAL_SPREAD = 200
USUAL_TRIES = 3


@dataclass(frozen=True, slots=True)
class Plan:
    query: Query
    event: Event  # as things stand, whatever is supposed
    field: Field | None = None
    steps: tuple[Event, ...] = ()  # the events of a climb, from the lowest rank
    fields_of_steps: tuple[Field | None, ...] = ()  # where a step has to be simulated
    # What the further questions need.
    supposed: Plan | None = None  # after the games of the what-if
    under_other_rule: Plan | None = None
    one_event: Plan | None = None  # from its start, for the wait
    failed_events: Plan | None = None  # as many tries as were failed
    outcome: PlacedOutcome | None = None

    @property
    def simulates_child(self) -> bool:
        """Whether the child's chance depends on the field."""
        if not self.field:
            return False
        if self.field.cut:
            return bool(self.query.strength or self.event.record.games or self.event.tries > 1)
        return bool(self.field.spread and self.query.strength) and not self.event.is_over

    @property
    def takes_results(self) -> bool:
        """Whether one more game can be added to the record."""
        if self.steps or not self.event.can_advance:
            return False
        return not self.field or (self.event.by_place and self.event.tries == 1)


def plan(query: Query, ladder: Ladder) -> Plan:
    """Raises `ImpossibleQuery`."""
    if query.tries is not None and not 1 <= query.tries <= MAX_TRIES:
        raise ImpossibleQuery(PlanMistake.TRIES, replace(query, tries=USUAL_TRIES), limit=MAX_TRIES)
    if query.rank is not None and query.goal is not None:
        return _climb(query, query.rank, query.goal, ladder)
    rule = rule_of(query, ladder)
    planned = Plan(query, event_of(rule, query), _field(rule, query))
    if isinstance(planned.event.strength, PerGame):
        _check_figures(planned, planned.event.strength.ps)
    _check_extras(planned)
    if query == query.without_asides():
        return planned
    return _with_asides(planned, ladder)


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
        alone = replace(_without_field(query), tries=None, top=None)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, alone)


def _check_extras(planned: Plan) -> None:
    query = planned.query
    event = planned.event
    if query.by_round and event.left > MAX_ROUNDS_LISTED:
        unlisted = replace(query, by_round=None)
        raise ImpossibleQuery(
            PlanMistake.TOO_MANY_ROUNDS_TO_LIST, unlisted, limit=MAX_ROUNDS_LISTED
        )
    if planned.field and (event.windows or event.tiers):
        raise ImpossibleQuery(PlanMistake.FIELD_NEEDS_PLAIN_RULE, _without_field(query))
    tries_differ = event.tries > 1 and (event.record.games or isinstance(event.strength, Form))
    if planned.simulates_child and tries_differ:
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, replace(query, tries=None))
    has_no_target = planned.simulates_child or event.by_place
    plays_every_round = event.by_place or event.tiers
    if (query.target and has_no_target) or (query.by_round and plays_every_round):
        plain = replace(query, target=None, by_round=None)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, plain)


def _without_field(query: Query) -> Query:
    return replace(query, players=None, swiss=None, spread=None)


def _field(rule: RungRule, query: Query) -> Field | None:
    if query == _without_field(query) and not isinstance(rule, PlaceRule):
        return None
    players = players_of(rule, query)
    if (query.spread or 0) > MAX_SPREAD:
        usual = replace(query, spread=USUAL_SPREAD)
        raise ImpossibleQuery(PlanMistake.SPREAD, usual, limit=MAX_SPREAD)
    cut = places_of(rule, players, query) if isinstance(rule, PlaceRule) else None
    return Field(players, swiss=query.swiss is not False, spread=query.spread or 0.0, cut=cut)


def _climb(query: Query, rank: int, goal: int, ladder: Ladder) -> Plan:
    if goal <= rank:
        raise ImpossibleQuery(PlanMistake.DOWNWARDS, replace(query, rank=goal, goal=rank))
    plain = _as_plain_climb(query)
    one_event = replace(query, goal=None)
    if plain != query:
        if goal == rank + 1:
            return plan(one_event, ladder)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, plain, one_event)
    each_time = replace(query, tries=None)
    rules = [_rule_of_step(query, step, ladder) for step in range(rank, goal)]
    steps = tuple(event_of(rule, each_time) for rule in rules)
    if not windows.are_affordable_once_each(steps):
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, one_event)
    fields = tuple(_field(rule, query) if query.strength else None for rule in rules)
    return Plan(query, steps[0], steps=steps, fields_of_steps=fields)


def _rule_of_step(query: Query, step: int, ladder: Ladder) -> RungRule:
    try:
        return rule_of(replace(query, rank=step), ladder)
    except ImpossibleQuery as mistake:
        mistake.likely = tuple(replace(likely, rank=query.rank) for likely in mistake.likely)
        raise


def _as_plain_climb(query: Query) -> Query:
    """Without all that only a single event can have."""
    return Query(
        rank=query.rank,
        goal=query.goal,
        rule=query.rule,
        windows=query.windows,
        tiers=query.tiers,
        rounds=query.rounds if query.windows else None,
        strength=_as_known_rate(query).strength,
        draw=query.draw,
        tries=query.tries,
        asks_wait=query.asks_wait,
    )


def _as_known_rate(query: Query) -> Query:
    """Form allows a strength near zero, so with it the average wait can be endless."""
    strength = query.strength
    if isinstance(strength, Form):
        return replace(query, strength=Steady(round(strength.typical, 2)))
    return replace(query, strength=None) if isinstance(strength, PerGame) else query


def _with_asides(planned: Plan, ladder: Ladder) -> Plan:
    query = planned.query
    _check_asides(planned)
    plain = query.without_asides()
    bare = replace(plain, target=None, by_round=None)
    afresh = replace(bare, record=None, order=None, tries=None)

    def plan_beside(aside: Query) -> Plan:
        try:
            return plan(aside, ladder)
        except ImpossibleQuery as mistake:
            raise ImpossibleQuery(mistake.kind, plain, **mistake.values) from None

    if query.suppose:
        planned = replace(planned, supposed=plan_beside(plain.after(*query.suppose)))
    if query.other_rule:
        other = replace(
            bare, rule=query.other_rule, windows=None, tiers=None, top=None, rounds=None
        )
        planned = replace(planned, under_other_rule=plan_beside(other))
    if query.asks_wait:
        planned = replace(planned, one_event=plan_beside(afresh))
    if query.failures is not None:
        planned = replace(planned, failed_events=plan_beside(replace(afresh, tries=query.failures)))
    if query.outcome:
        planned = replace(planned, outcome=_placed_outcome(planned, query.outcome))
    return planned


def _placed_outcome(planned: Plan, outcome: Outcome) -> PlacedOutcome:
    query, event = planned.query, planned.event
    if event.by_place:  # where each win brings a stronger opponent
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, replace(query, outcome=None))
    alone = replace(_without_field(query), tries=None, suppose=None, pupils=None, other_rule=None)
    if alone != query:
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, alone, replace(query, outcome=None))
    found = placed(outcome, event, query.known_order)
    if not found:
        raise ImpossibleQuery(
            PlanMistake.OUTCOME_GAMES,
            replace(query, outcome=None),
            games=event.rule.games,
            played=event.record.games,
        )
    return found


def _check_asides(planned: Plan) -> None:
    query = planned.query
    event = planned.event
    plain = query.without_asides()
    if query.suppose and (event.is_over or len(query.suppose) > event.left):
        left = 0 if event.is_over else event.left
        raise ImpossibleQuery(PlanMistake.NO_GAMES_TO_SUPPOSE, plain, games=left)
    about_other_events = query.asks_wait or query.failures is not None
    if query.suppose and (about_other_events or query.other_rule or query.pupils is not None):
        what_if = replace(plain, suppose=query.suppose)
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, what_if, replace(query, suppose=None))
    if query.failures is not None and not 1 <= query.failures <= MAX_TRIES:
        raise ImpossibleQuery(PlanMistake.TRIES, plain, limit=MAX_TRIES)
    figures_are_partial = isinstance(event.strength, PerGame) and event.record.games
    if (query.asks_wait and isinstance(event.strength, Form)) or (
        about_other_events and figures_are_partial
    ):
        raise ImpossibleQuery(PlanMistake.NEEDS_ONE_RATE, _as_known_rate(query), plain)
    if query.asks_wait and event.record.games and event.tries > 1:
        raise ImpossibleQuery(PlanMistake.TOO_MUCH_AT_ONCE, replace(query, tries=None), plain)
    if query.pupils is not None:
        _check_pupils(planned, query.pupils)


def _check_pupils(planned: Plan, pupils: int) -> None:
    query = planned.query
    if not 1 <= pupils <= MAX_PUPILS:
        raise ImpossibleQuery(PlanMistake.PUPILS, query.without_asides(), limit=MAX_PUPILS)
    if planned.field:
        raise ImpossibleQuery(
            PlanMistake.PUPILS_IN_FIELD, _without_field(query), query.without_asides()
        )
    if planned.event.record.games or isinstance(query.strength, Form):
        whole_class = replace(_as_known_rate(query), record=None, order=None)
        raise ImpossibleQuery(PlanMistake.PUPILS_OR_CHILD, whole_class, query.without_asides())
