"""How many events it takes to climb several ranks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.promotion.chances import chance
from core.promotion.event import Event

HORIZON = 2_000  # events; a longer wait is only known to be longer
_LIKELY_LOW = 0.1
_LIKELY_HIGH = 0.9


class LikelyEvents(NamedTuple):
    """The 10th and 90th percentiles. None is beyond `HORIZON`."""

    low: int | None
    high: int | None


@dataclass(frozen=True, slots=True)
class Climb:
    steps: tuple[Chance, ...]
    expected: float | None  # None if some step cannot be passed
    likely: LikelyEvents
    within: int
    chance_within: Chance

    @property
    def hardest(self) -> int:
        """The last of the steps with the lowest chance."""
        return min(reversed(range(len(self.steps))), key=lambda step: self.steps[step].p)


def climb(events: Sequence[Event], within: int) -> Climb:
    by_event = {event: chance(event) for event in set(events)}
    steps = tuple(by_event[event] for event in events)
    ps = np.array([step.p for step in steps])
    stays = np.array([step.q for step in steps])
    at = np.zeros(len(ps))  # the chance of standing at each step
    at[0] = 1
    done = [0.0]  # the chance of having arrived after so many events
    while len(done) <= HORIZON and (done[-1] < _LIKELY_HIGH or len(done) <= within):
        moved = at * ps
        at *= stays
        at[1:] += moved[:-1]
        done.append(done[-1] + float(moved[-1]))
    possible = within >= len(steps) and all(step.possible for step in steps)
    certain = possible and all(step.certain for step in steps)
    arrived = min(done[within], 1.0)
    return Climb(
        steps=steps,
        expected=float((1 / ps).sum()) if ps.min() > 1e-15 else None,
        likely=LikelyEvents(_events_until(done, _LIKELY_LOW), _events_until(done, _LIKELY_HIGH)),
        within=within,
        chance_within=Chance(arrived, 1 - arrived, possible, certain),
    )


def _events_until(done: Sequence[float], share: float) -> int | None:
    return next((events for events, p in enumerate(done) if p >= share), None)
