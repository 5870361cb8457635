"""A whole field, which has to be simulated."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.chance import Z_95, Chance
from core.distribution import Distribution, Flags, Floats, Ints
from core.promotion.chances import posterior, typical_strength
from core.promotion.event import Event, Form, Rated, Record
from core.promotion.pairing import EventLayout, FinalScores, SeatedChild, play

TRIALS = 10_000
SIMULATION_SECONDS = 3.0
MAX_PLAYERS = 2_000
MAX_SPREAD = 1_000
_FEWEST_TRIALS = 50
_FEWEST_WITH_A_SCORE = 20
_STEADY_SD = 0.6
_SECONDS_A_PLAYER_ROUND = 3e-8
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

    def trials(self, rounds: int, seconds: float = SIMULATION_SECONDS) -> int:
        """As many as can be afforded, rounded down to two digits."""
        player_rounds = round(min(seconds, SIMULATION_SECONDS) / _SECONDS_A_PLAYER_ROUND)
        affordable = min(TRIALS, max(player_rounds // (self.players * rounds), _FEWEST_TRIALS))
        return int(affordable - affordable % 10 ** (len(str(affordable)) - 2))


class CutChance(NamedTuple):
    """The chance of making the cut with one final score."""

    halves: int
    chance: Chance


@dataclass(frozen=True, slots=True)
class FieldAnswer:
    trials: int
    passed: Distribution
    child: Chance | None
    by_score: tuple[CutChance, ...] = ()  # from the lowest score

    @property
    def hardly_varies(self) -> bool:
        """Pairing by score leaves nearly the same number on each score every time."""
        return self.passed.sd < _STEADY_SD

    @property
    def margin(self) -> float:
        return Z_95 * self.passed.sd / math.sqrt(self.trials)


def simulate_field(
    event: Event, field: Field, with_child: bool, seed: int, seconds: float = SIMULATION_SECONDS
) -> FieldAnswer:
    rng = np.random.default_rng(seed)
    rounds = event.rule.games
    layout = EventLayout(
        players=field.players,
        rounds=rounds,
        swiss=field.swiss,
        needed=None if field.cut else event.rule.halves,
        draw=event.draw,
    )
    trials = field.trials(rounds, seconds)
    batch = max(1, min(_BATCH_PLAYERS, _BATCH_MEETINGS // rounds) // field.players)
    passed = []
    child_passed = 0
    tallies = np.zeros((2, 2 * rounds + 1))  # by final score: how many had it, and went through
    for start in range(0, trials, batch):
        size = min(batch, trials - start)
        child = _child(event, field, size, rng) if with_child else None
        final = play(layout, size, rng, _powers(event, field, layout, child, size, rng), child)
        if field.cut:
            real = final.seats < field.players
            through = _top(final, real, field.cut, rng)
            counted = real
            if child and event.record.games:  # the games so far also shape the tie-break
                counted = final.seats == child.seats[:, None]
            for tally, who in zip(tallies, (counted, counted & through), strict=True):
                tally += np.bincount(final.halves[who].astype(np.intp), minlength=len(tally))
        else:
            through = final.halves >= event.rule.halves
        passed.append(through.sum(axis=1))
        if child:
            child_passed += int(through[final.seats == child.seats[:, None]].sum())
    in_one_try = Chance.of(child_passed / trials, trials)
    return FieldAnswer(
        trials=trials,
        passed=Distribution.of_samples(np.concatenate(passed)),
        child=_in_any_try(in_one_try, event.tries) if with_child else None,
        by_score=_by_score(tallies[0], tallies[1], trials) if field.cut else (),
    )


def _by_score(had: Floats, went_through: Floats, trials: int) -> tuple[CutChance, ...]:
    """Neighbouring scores are pooled where luck made the higher one look worse."""
    from scipy.optimize import isotonic_regression

    scores = np.flatnonzero(had >= min(_FEWEST_WITH_A_SCORE, had.max()))
    shares = isotonic_regression(went_through[scores] / had[scores], weights=had[scores]).x
    return tuple(
        CutChance(halves, Chance.of(share, int(min(had[halves], trials))))
        for halves, share in zip(scores.tolist(), shares.tolist(), strict=True)
    )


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


def _child(event: Event, field: Field, events: int, rng: np.random.Generator) -> SeatedChild:
    """The games already played are taken as given, in a random order unless theirs is known."""
    record = event.record
    seats = rng.integers(field.players, size=events)
    if event.order:
        known = [Record().after(result).halves for result in event.order]
        return SeatedChild(seats=seats, results=np.tile(known, (events, 1)))
    results = np.repeat([2, 1, 0], [record.wins + record.byes, record.draws, record.losses])
    return SeatedChild(seats=seats, results=rng.permuted(np.tile(results, (events, 1)), axis=1))


def _powers(
    event: Event,
    field: Field,
    layout: EventLayout,
    child: SeatedChild | None,
    events: int,
    rng: np.random.Generator,
) -> NDArray[np.float32] | None:
    if not field.spread and not child:
        return None
    ratings = rng.standard_normal((events, layout.seats), dtype=np.float32)
    ratings *= np.float32(field.spread)
    if child:
        ratings[np.arange(events), child.seats] = _child_ratings(event, field.spread, events, rng)
    return np.asarray(np.exp(ratings * np.float32(_ELO)))


def _child_ratings(event: Event, spread: float, events: int, rng: np.random.Generator) -> Floats:
    """A rated child stands that far above the field's average. A win rate is taken to be the
    average over the whole field, which is what a parent has seen."""
    strength = event.strength
    if isinstance(strength, Form):
        shares = rng.beta(*posterior(event, strength), events)
    else:
        shares = np.full(events, typical_strength(event))
    win_rates = _win_rates(0 if isinstance(strength, Rated) else spread)
    return np.asarray(np.interp(shares, win_rates, _RATINGS))


@lru_cache(maxsize=4)
def _win_rates(spread: float) -> Floats:
    sds = np.linspace(-5, 5, 101)
    weights = np.exp(-sds * sds / 2)
    gaps = _RATINGS[:, None] - spread * sds
    return np.asarray(1 / (1 + np.exp(-_ELO * gaps)) @ weights / weights.sum())


def _top(final: FinalScores, real: Flags, cut: int, rng: np.random.Generator) -> Flags:
    """Rank by score, then by the sum of the opponents' scores, then by lot."""
    events, seats = final.seats.shape
    rows = np.arange(events)[:, None] * seats
    places = rows + final.seats.astype(np.intp)
    scores: Ints = np.zeros(events * seats, dtype=np.int64)
    scores[places] = final.halves
    opponents = np.zeros_like(scores)
    for meeting in final.meetings:
        pairs = (rows + meeting).reshape(-1, 2)
        opponents[pairs] += scores[pairs[:, ::-1]]
    merit = (
        (scores[places] << 50)
        | (opponents[places] << 27)
        | (rng.integers(1 << 16, size=places.shape) << 11)
    )
    merit = np.where(real, merit | final.seats.astype(np.int64), -1)
    return np.asarray(merit >= np.partition(merit, seats - cut, axis=1)[:, seats - cut, None])
