"""How many events it takes to climb several ranks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.chance import Chance
from core.promotion.chances import chance
from core.promotion.event import Event

HORIZON = 2_000  # events; a longer wait is only known to be longer


@dataclass(frozen=True, slots=True)
class Climb:
    steps: tuple[Chance, ...]
    expected: float | None  # None if some step cannot be passed
    likely: tuple[int | None, int | None]  # the 10th and 90th percentiles, within `HORIZON`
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
    at, done = np.zeros(len(ps)), [0.0]  # where the child stands, and has arrived by each event
    at[0] = 1
    while len(done) <= HORIZON and (done[-1] < 0.9 or len(done) <= within):
        moved = at * ps
        at *= stays
        at[1:] += moved[:-1]
        done.append(done[-1] + float(moved[-1]))
    low, high = (next((n for n, p in enumerate(done) if p >= share), None) for share in (0.1, 0.9))
    possible = within >= len(steps) and all(step.possible for step in steps)
    certain = possible and all(step.certain for step in steps)
    arrived = min(done[within], 1.0)
    expected = float((1 / ps).sum()) if ps.min() > 1e-15 else None
    return Climb(
        steps, expected, (low, high), within, Chance(arrived, 1 - arrived, possible, certain)
    )
