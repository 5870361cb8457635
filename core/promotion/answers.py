"""Everything that a reply about promotion says."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from core.chance import Chance
from core.promotion import chances
from core.promotion.chances import Ending, chance, chance_at
from core.promotion.climb import Climb, climb
from core.promotion.event import Event, Form, PerGame, RoundResult
from core.promotion.field import SIMULATION_SECONDS, FieldAnswer, simulate_field
from core.promotion.planning import MAX_ROUNDS_LISTED, Plan

_GRID_SIDE = 9
_SMALL_GRID_SIDE = 2  # for a long event, where each cell is slow to count
_LONG_EVENT = 100
_QUICK_GAMES = 30
_SHORT_PLAYER_ROUNDS = 750
_OTHER_STRENGTHS = 3


class AfterNextGame(NamedTuple):
    win: Chance
    loss: Chance


class ChanceAtStrength(NamedTuple):
    strength: float
    chance: Chance


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    chance: Chance
    simple: Chance | None = None  # for one event and one child alone, where `chance` is more
    after: AfterNextGame | None = None
    at_strengths: tuple[ChanceAtStrength, ...] = ()
    strength_needed: float | None = None
    endings: tuple[Ending, ...] = ()
    field: FieldAnswer | None = None
    climb: Climb | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ChartFigures:
    """What the charts of one event show."""

    chance: Chance
    strength: float
    curve: list[tuple[float, float]]  # the chance against the strength
    grid: list[list[Chance | None]]  # by further losses, then by further wins
    endings: list[Ending]


def is_quick(plan: Plan) -> bool:
    """Whether `answer` takes a millisecond or two."""
    is_small = plan.event.rule.games * plan.event.tries <= _QUICK_GAMES
    return is_small and not plan.field and not plan.steps


def is_short(plan: Plan) -> bool:
    """Whether it takes about a tenth of a second or less."""
    games = plan.event.rule.games
    if plan.field and plan.field.players * games > _SHORT_PLAYER_ROUNDS:
        return False
    return games <= _LONG_EVENT


def answer(plan: Plan, seed: int, seconds: float = SIMULATION_SECONDS) -> Answer:
    """`seconds` is about how long a field may be simulated for."""
    query = plan.query
    event = plan.event
    if plan.steps:
        whole_climb = climb(plan.steps, query.tries or len(plan.steps))
        return Answer(chance=whole_climb.chance_within, climb=whole_climb)
    field = None
    if plan.field:
        field = simulate_field(event, plan.field, plan.simulates_child, seed, seconds)
        if plan.field.cut:
            equal_share = Chance.exactly(Fraction(plan.field.cut, plan.field.players))
            return Answer(chance=field.child or equal_share, field=field)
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


def chart_figures(event: Event) -> ChartFigures:
    once = replace(event, tries=1)
    return ChartFigures(
        chance=chance(event),
        strength=chances.typical_strength(event),
        curve=chances.curve(event),
        grid=_grid(once),
        endings=chances.endings(once) if once.left <= MAX_ROUNDS_LISTED else [],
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
