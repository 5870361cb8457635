"""Everything that a reply about promotion says."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.chance import Chance
from core.promotion import asides, chances, windows
from core.promotion.asides import PupilsPassing, Wait
from core.promotion.chances import Ending, chance, chance_at
from core.promotion.climb import Climb, climb
from core.promotion.event import Event, Form, PerGame, RoundResult
from core.promotion.field import SIMULATION_SECONDS, FieldAnswer, simulate_field
from core.promotion.ladder import Ladder
from core.promotion.planning import MAX_ROUNDS_LISTED, Plan
from core.promotion.query import Query
from core.promotion.rules import event_of

_GRID_SIDE = 9
_SMALL_GRID_SIDE = 2  # for a long event, where each cell is slow to count
_LONG_EVENT = 100
_QUICK_GAMES = 30
_SHORT_PLAYER_ROUNDS = 750
_SHORT_WINDOW_WORK = 1e7
_OTHER_STRENGTHS = 3


class AfterNextGame(NamedTuple):
    win: Chance
    loss: Chance


class ChanceAtStrength(NamedTuple):
    strength: float
    chance: Chance


class TierChance(NamedTuple):
    wins: int
    chance: Chance  # of at least so many, in this event


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """Under the what-if, if there is one."""

    chance: Chance
    simple: Chance | None = None  # for one event and one child alone, where `chance` is more
    after: AfterNextGame | None = None
    at_strengths: tuple[ChanceAtStrength, ...] = ()
    strength_needed: float | None = None
    endings: tuple[Ending, ...] = ()
    field: FieldAnswer | None = None
    climb: Climb | None = None
    tiers: tuple[TierChance, ...] = ()
    as_things_stand: Chance | None = None  # without the what-if
    under_other_rule: Chance | None = None
    failing_every_time: Chance | None = None
    wait: Wait | None = None
    pupils: PupilsPassing | None = None
    outcome: Chance | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartFigures:
    """What the charts of one event show."""

    chance: Chance
    strength: float
    curve: list[tuple[float, float]]  # the chance against the strength
    grid: list[list[Chance | None]]  # by further losses, then by further wins; none for windows
    endings: list[Ending]


def _plans(plan: Plan) -> list[Plan]:
    beside = (plan.supposed, plan.under_other_rule, plan.one_event, plan.failed_events)
    return [plan, *filter(None, beside)]


def is_quick(plan: Plan) -> bool:
    """Whether `answer` takes a millisecond or two."""
    games = sum(part.event.rule.games * part.event.tries for part in _plans(plan))
    is_simple = plan.event.has_plain_rule and plan.query.pupils is None
    return games <= _QUICK_GAMES and is_simple and not plan.field and not plan.steps


def is_short(plan: Plan) -> bool:
    """Whether it takes about a tenth of a second or less."""
    plans = _plans(plan)
    events = {*plan.steps, *(part.event for part in plans)}
    player_rounds = sum(part.field.players * part.event.rule.games for part in plans if part.field)
    return (
        player_rounds <= _SHORT_PLAYER_ROUNDS
        and not any(plan.fields_of_steps)
        and sum(map(windows.work, events)) <= _SHORT_WINDOW_WORK
        and all(event.rule.games <= _LONG_EVENT for event in events)
    )


def answer(plan: Plan, seed: int, seconds: float = SIMULATION_SECONDS) -> Answer:
    """`seconds` is about how long fields may be simulated for."""
    seconds = min(seconds, SIMULATION_SECONDS) / len(_plans(plan))

    def chance_of(part: Plan) -> Chance:
        if part.simulates_child and (part.query.strength or part.event.record.games):
            return _one_answer(part, seed, seconds).chance
        return chance(part.event)

    found = _one_answer(plan.supposed or plan, seed, seconds)
    if plan.supposed:
        found = replace(found, after=None, as_things_stand=chance_of(plan))
    if plan.under_other_rule:
        found = replace(found, under_other_rule=chance_of(plan.under_other_rule))
    if plan.failed_events:
        found = replace(found, failing_every_time=chance_of(plan.failed_events).opposite)
    if plan.one_event:
        each_time = chance_of(plan.one_event)
        first_time = found.chance if plan.event.record.games else each_time
        found = replace(found, wait=asides.wait(first_time, each_time))
    if plan.query.pupils:
        found = replace(found, pupils=asides.passes(plan.query.pupils, found.chance))
    if plan.outcome:
        found = replace(found, outcome=chances.outcome_chance(plan.event, plan.outcome))
    return found


def _one_answer(plan: Plan, seed: int, seconds: float) -> Answer:
    query = plan.query
    event = plan.event
    if plan.steps:
        within = query.tries or len(plan.steps)
        whole_climb = climb(plan.steps, plan.fields_of_steps, within, seed, seconds)
        return Answer(chance=whole_climb.chance_within, climb=whole_climb)
    field = None
    if plan.field:
        field = simulate_field(event, plan.field, plan.simulates_child, seed, seconds)
        if plan.field.cut:
            return Answer(chance=field.child or chance(event), field=field)
        if field.child:
            return Answer(chance=field.child, simple=chance(event), field=field)
    target = query.target
    return Answer(
        chance=chance(event),
        simple=chance(replace(event, tries=1)) if event.tries > 1 else None,
        after=_after_next_game(event) if event.can_advance else None,
        at_strengths=tuple(
            ChanceAtStrength(p, chance_at(event, p)) for p in _other_strengths(event)
        ),
        strength_needed=None if target is None else chances.strength_needed(event, target),
        endings=tuple(chances.endings(event)) if query.by_round and not event.is_over else (),
        field=field,
        tiers=tuple(TierChance(wins, chance(event.at_tier(wins))) for wins in event.tiers),
    )


def _after_next_game(event: Event) -> AfterNextGame:
    return AfterNextGame(
        win=chance(event.after(RoundResult.WIN)), loss=chance(event.after(RoundResult.LOSS))
    )


def _other_strengths(event: Event) -> tuple[float, ...]:
    if isinstance(event.strength, Form):
        return chances.likely_strengths(event, event.strength)
    if isinstance(event.strength, PerGame):
        return ()
    own = event.strength.p
    others = [tenths / 10 for tenths in range(1, 10) if abs(tenths / 10 - own) > 0.02]
    others.sort(key=lambda p: abs(p - own - 0.01))  # of two as near, the stronger comes first
    return tuple(sorted(others[:_OTHER_STRENGTHS]))


def at_evens(ladder: Ladder) -> list[Chance]:
    """For each rung, the chance of a child who wins half the games."""
    by_rule = {rule: chance(event_of(rule, Query())) for rule in {rung.rule for rung in ladder}}
    return [by_rule[rung.rule] for rung in ladder]


def chart_figures(event: Event) -> ChartFigures:
    once = replace(event, tries=1)
    has_endings = once.left <= MAX_ROUNDS_LISTED and not event.tiers
    return ChartFigures(
        chance=chance(event),
        strength=chances.typical_strength(event),
        curve=chances.curve(event),
        grid=[] if event.windows else _grid(once),
        endings=chances.endings(once) if has_endings else [],
    )


def _grid(event: Event) -> list[list[Chance | None]]:
    side = _GRID_SIDE if event.left <= _LONG_EVENT else _SMALL_GRID_SIDE
    wins = min(math.ceil(event.needed / 2), side)
    losses = min(event.spare // 2 + 1, side)

    def cell(won: int, lost: int) -> Chance | None:
        later = event.after(*[RoundResult.WIN] * won, *[RoundResult.LOSS] * lost)
        never_reached = later.left < 0 or (later.passed and later.spare < 0)
        return None if never_reached else chance(later)

    return [[cell(won, lost) for won in range(wins + 1)] for lost in range(losses + 1)]
