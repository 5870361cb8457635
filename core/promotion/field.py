"""A whole field, which has to be simulated."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.chance import Z_95, Chance
from core.distribution import Distribution, Flags, Floats, Ints
from core.promotion.chances import posterior, typical_strength
from core.promotion.event import Event, Form, Rated
from core.promotion.pairing import Child, Format, Played, play

TRIALS = 10_000
MAX_PLAYERS = 2_000
MAX_SPREAD = 1_000
_PLAYER_ROUNDS = 100_000_000  # about three seconds
_BATCH_PLAYERS = 32_000  # stays in the processor's cache
_BATCH_MEETINGS = 4_000_000
_ELO = math.log(10) / 400
_RATINGS = np.linspace(-8000, 8000, 1601)


@dataclass(frozen=True, slots=True)
class Field:
    players: int
    swiss: bool = True
    spread: float = 0.0
    cut: int | None = None  # how many go through, when it is by rank rather than by score

    def trials(self, rounds: int) -> int:
        affordable = min(TRIALS, max(_PLAYER_ROUNDS // (self.players * rounds), 50))
        return int(affordable - affordable % 10 ** (len(str(affordable)) - 2))


@dataclass(frozen=True, slots=True)
class FieldAnswer:
    trials: int
    passed: Distribution
    child: Chance | None
    by_score: tuple[tuple[int, Chance], ...] = ()  # half points, and the chance of making the cut

    @property
    def margin(self) -> float:
        return Z_95 * self.passed.sd / math.sqrt(self.trials)


def simulate_field(event: Event, field: Field, with_child: bool, seed: int) -> FieldAnswer:
    rng, rounds = np.random.default_rng(seed), event.rule.games
    needed = None if field.cut else event.rule.halves
    layout, trials = (
        Format(field.players, rounds, field.swiss, needed, event.draw),
        field.trials(rounds),
    )
    batch = max(1, min(_BATCH_PLAYERS, _BATCH_MEETINGS // rounds) // field.players)
    passed, child_passed = [], 0
    tallies = np.zeros((2, 2 * rounds + 1))  # by final score: how many had it, and went through
    for start in range(0, trials, batch):
        size = min(batch, trials - start)
        child = _child(event, field, size, rng) if with_child else None
        played = play(layout, size, rng, _powers(event, field, layout, child, size, rng), child)
        real = played.seats < field.players
        through = (
            _top(played, real, field.cut, rng) if field.cut else played.halves >= event.rule.halves
        )
        passed.append(through.sum(axis=1))
        if child:
            child_passed += int(through[played.seats == child.seats[:, None]].sum())
        if field.cut:
            for tally, who in zip(tallies, (real, through), strict=True):
                tally += np.bincount(played.halves[who].astype(np.intp), minlength=len(tally))
    by_score = tuple(
        (halves, Chance.of(through / had, int(min(had, trials))))
        for halves, (had, through) in enumerate(tallies.T.tolist())
        if had
    )
    chance = (
        _in_any_try(Chance.of(child_passed / trials, trials), event.tries) if with_child else None
    )
    return FieldAnswer(trials, Distribution.of_samples(np.concatenate(passed)), chance, by_score)


def _in_any_try(once: Chance, tries: int) -> Chance:
    ends = [min(max(once.p + side * once.margin, 0), 1) for side in (-1, 1)]
    miss = once.q**tries
    half_width = max(abs((1 - end) ** tries - miss) for end in ends)
    return replace(
        once,
        p=1 - miss,
        q=miss,
        half_width=half_width,
        resolution=min(once.resolution * tries, 0.3),
    )


def _child(event: Event, field: Field, events: int, rng: np.random.Generator) -> Child:
    """The games already played are taken as given, in a random order."""
    record = event.record
    results = np.repeat([2, 1, 0], [record.wins + record.byes, record.draws, record.losses])
    return Child(
        rng.integers(field.players, size=events),
        rng.permuted(np.tile(results, (events, 1)), axis=1),
    )


def _powers(
    event: Event,
    field: Field,
    layout: Format,
    child: Child | None,
    events: int,
    rng: np.random.Generator,
) -> NDArray[np.float32] | None:
    if not field.spread and not child:
        return None
    ratings = rng.standard_normal((events, layout.seats), dtype=np.float32) * np.float32(
        field.spread
    )
    if child:
        ratings[np.arange(events), child.seats] = _child_ratings(event, field.spread, events, rng)
    return np.exp(ratings * np.float32(_ELO))


def _child_ratings(event: Event, spread: float, events: int, rng: np.random.Generator) -> Floats:
    """A rated child stands that far above the field's average. A win rate is taken to be the
    average over the whole field, which is what a parent has seen."""
    strength = event.strength
    if isinstance(strength, Form):
        shares = rng.beta(*posterior(event, strength), events)
    else:
        shares = np.full(events, typical_strength(event))
    return np.asarray(
        np.interp(shares, _win_rates(0 if isinstance(strength, Rated) else spread), _RATINGS)
    )


@lru_cache(maxsize=4)
def _win_rates(spread: float) -> Floats:
    sds = np.linspace(-5, 5, 101)
    weights = np.exp(-sds * sds / 2)
    gaps = _RATINGS[:, None] - spread * sds
    return np.asarray(1 / (1 + np.exp(-_ELO * gaps)) @ weights / weights.sum())


def _top(played: Played, real: Flags, cut: int, rng: np.random.Generator) -> Flags:
    """Rank by score, then by the sum of the opponents' scores, then by lot."""
    events, seats = played.seats.shape
    rows = np.arange(events)[:, None] * seats
    places = rows + played.seats.astype(np.intp)
    scores: Ints = np.zeros(events * seats, dtype=np.int64)
    scores[places] = played.halves
    opponents = np.zeros_like(scores)
    for meeting in played.meetings:
        pairs = (rows + meeting).reshape(-1, 2)
        opponents[pairs] += scores[pairs[:, ::-1]]
    merit = (
        (scores[places] << 50)
        | (opponents[places] << 27)
        | (rng.integers(1 << 16, size=places.shape) << 11)
    )
    merit = np.where(real, merit | played.seats.astype(np.int64), -1)
    return np.asarray(merit >= np.partition(merit, seats - cut, axis=1)[:, seats - cut, None])
