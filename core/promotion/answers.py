"""Everything that a reply about promotion says."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

from core.chance import Chance
from core.promotion import chances
from core.promotion.chances import Ending, chance, chance_at
from core.promotion.climb import Climb, climb
from core.promotion.event import Event, Form, PerGame, Result
from core.promotion.field import FieldAnswer, simulate_field
from core.promotion.query import MAX_ROUNDS_LISTED, Plan

_GRID_SIDE = 9
_LONG_EVENT = 100


@dataclass(frozen=True, slots=True)
class Answer:
    chance: Chance
    simple: Chance | None = None  # for one event and one child alone, where `chance` is more
    after: tuple[Chance, Chance] | None = None  # a win and a loss in the next game
    at_strengths: tuple[tuple[float, Chance], ...] = ()
    strength_needed: float | None = None
    endings: tuple[Ending, ...] = ()
    field: FieldAnswer | None = None
    climb: Climb | None = None


@dataclass(frozen=True, slots=True)
class Outlook:
    """What the charts of one event show."""

    chance: Chance
    strength: float
    curve: list[tuple[float, float]]
    grid: list[list[Chance | None]]  # by further losses, then by further wins
    endings: list[Ending]


def is_quick(plan: Plan) -> bool:
    """Whether `answer` takes a millisecond or two."""
    small = plan.event.rule.games * plan.event.tries <= 30
    return small and not plan.field and not plan.steps


def is_short(plan: Plan) -> bool:
    """Whether it takes about a tenth of a second or less."""
    games = plan.event.rule.games
    return games <= _LONG_EVENT and (not plan.field or plan.field.players * games <= 750)


def answer(plan: Plan, seed: int) -> Answer:
    query, event = plan.query, plan.event
    if plan.steps:
        result = climb(plan.steps, query.tries or len(plan.steps))
        return Answer(result.chance_within, climb=result)
    field = simulate_field(event, plan.field, plan.simulates_child, seed) if plan.field else None
    if plan.field and plan.field.cut and field:
        return Answer(
            field.child or Chance.exactly(Fraction(plan.field.cut, plan.field.players)), field=field
        )
    if field and field.child:
        return Answer(field.child, chance(event), field=field)
    playing = not event.is_over
    return Answer(
        chance(event),
        chance(replace(event, tries=1)) if event.tries > 1 else None,
        (chance(event.after(Result.WIN)), chance(event.after(Result.LOSS)))
        if playing and _can_step(event)
        else None,
        tuple((p, chance_at(event, p)) for p in _other_strengths(event)),
        None if query.target is None else chances.strength_needed(event, query.target),
        tuple(chances.endings(event)) if query.by_round and playing else (),
        field,
    )


def _can_step(event: Event) -> bool:
    """Figures for this event's games say nothing about later tries once one is used up."""
    return event.tries == 1 or not isinstance(event.strength, PerGame)


def _other_strengths(event: Event) -> tuple[float, ...]:
    if isinstance(event.strength, Form):
        return chances.likely_strengths(event, event.strength)
    if isinstance(event.strength, PerGame):
        return ()
    own = event.strength.p
    nearest = sorted((tenth / 10 for tenth in range(1, 10)), key=lambda p: abs(p - own - 0.01))
    return tuple(sorted([p for p in nearest if abs(p - own) > 0.02][:3]))


def outlook(event: Event) -> Outlook:
    once = replace(event, tries=1)
    side = _GRID_SIDE if once.left <= _LONG_EVENT else 2  # there each cell is slow to count
    wins, losses = min(-(-once.needed // 2), side), min(once.spare // 2 + 1, side)

    def cell(won: int, lost: int) -> Chance | None:
        later = once.after(Result.WIN * won + Result.LOSS * lost)
        return None if later.left < 0 or (later.passed and later.spare < 0) else chance(later)

    grid = [[cell(won, lost) for won in range(wins + 1)] for lost in range(losses + 1)]
    endings = chances.endings(once) if once.left <= MAX_ROUNDS_LISTED else []
    return Outlook(
        chance(event), chances.typical_strength(event), chances.curve(event), grid, endings
    )
