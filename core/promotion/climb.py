"""How many events it takes to climb several ranks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.chance import Chance
from core.distribution import Floats
from core.promotion.chances import chance
from core.promotion.event import Event
from core.promotion.field import Field, simulate_field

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


def climb(
    events: Sequence[Event], fields: Sequence[Field | None], within: int, seed: int, seconds: float
) -> Climb:
    """A step with a field is simulated, and all of those share the `seconds`."""
    distinct = set(zip(events, fields, strict=True))
    seconds /= max(sum(field is not None for _, field in distinct), 1)
    found = {step: _chances_by_ranks(*step, seed, seconds) for step in distinct}
    tiers = [found[step] for step in zip(events, fields, strict=True)]
    whole = _climb(tiers, within)
    trials = min((step.trials for step in whole.steps if step.trials), default=None)
    if trials is None:
        return whole
    arrived = whole.chance_within
    ends = [_climb(_at_margin(tiers, side), within).chance_within.p for side in (-1, 1)]
    half_width = max(abs(end - arrived.p) for end in ends)
    return replace(whole, chance_within=replace(arrived, trials=trials, half_width=half_width))


def _at_margin(tiers: Sequence[Sequence[Chance]], side: int) -> list[list[Chance]]:
    return [[Chance.of(tier.p + side * tier.margin) for tier in step] for step in tiers]


def _climb(tiers: Sequence[Sequence[Chance]], within: int) -> Climb:
    steps = tuple(step[0] for step in tiers)
    goal = len(steps)
    moves = np.zeros((goal + 1, goal + 1))  # in one event, from each step to each other
    moves[goal, goal] = 1
    for step in range(goal):
        at_least = [tier.p for tier in tiers[step]]
        moves[step, step] = steps[step].q
        for ranks, (this, higher) in enumerate(pairwise([*at_least, 0.0]), start=1):
            moves[step, min(step + ranks, goal)] += max(this - higher, 0)
    at = np.zeros(goal + 1)  # the chance of standing at each step
    at[0] = 1
    done = [0.0]  # the chance of having arrived after so many events
    while len(done) <= HORIZON and (done[-1] < _LIKELY_HIGH or len(done) <= within):
        at = at @ moves
        done.append(float(at[goal]))
    arrived = min(done[within], 1.0)
    if all(tier.certain or not tier.possible for step in tiers for tier in step):
        chance_within = Chance.of(round(arrived))
    else:
        most_ranks = [sum(tier.possible for tier in step) for step in tiers]
        chance_within = Chance(arrived, 1 - arrived, possible=_arrives(most_ranks, within))
    return Climb(
        steps=steps,
        expected=_expected_events(moves),
        likely=LikelyEvents(_events_until(done, _LIKELY_LOW), _events_until(done, _LIKELY_HIGH)),
        within=within,
        chance_within=chance_within,
    )


def _chances_by_ranks(event: Event, field: Field | None, seed: int, seconds: float) -> list[Chance]:
    """Of going up at least one rank, at least two, and so on."""
    if field and (simulated := simulate_field(event, field, True, seed, seconds).child):
        return [simulated]
    return [chance(event.at_tier(wins)) for wins in event.tiers] or [chance(event)]


def _arrives(most_ranks: Sequence[int], within: int) -> bool:
    furthest = 0
    for _ in range(within):
        furthest = max(step + ranks for step, ranks in enumerate(most_ranks[: furthest + 1]))
    return furthest >= len(most_ranks)


def _expected_events(moves: Floats) -> float | None:
    waits = np.zeros(len(moves))
    for step in reversed(range(len(moves) - 1)):
        onward = moves[step, step + 1 :]
        if onward.sum() <= 1e-15:
            return None
        waits[step] = (1 + onward @ waits[step + 1 :]) / onward.sum()
    return float(waits[0])


def _events_until(done: Sequence[float], share: float) -> int | None:
    return next((events for events, p in enumerate(done) if p >= share), None)
