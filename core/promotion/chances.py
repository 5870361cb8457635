"""The exact chances of one child.

Stopping early changes nothing: a child who would reach the target in all the games is the child
who reaches it first, so the answer is a binomial tail.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, assert_never

import numpy as np

from core.chance import Chance, small_fraction
from core.distribution import Floats
from core.promotion import windows
from core.promotion.event import EVEN, Event, Form, PerGame, Rated, RoundResult, Steady
from core.promotion.outcomes import PlacedOutcome

_MOST_NODES = 500
_CURVE_POINTS = 201
_FEW_CURVE_POINTS = 26
_COSTLY_CURVE = 3e7
_LIKELY = (0.1, 0.9)


class _Tails(NamedTuple):
    """For each strength, the chances of reaching a score and of missing it."""

    reach: Floats
    miss: Floats


def _steady_tails(needed: int, games: int, ps: Floats, draw: float) -> _Tails:
    from scipy import special

    draws = np.arange(games + 1 if draw else 1)[:, None]
    weights = _binomial(games, np.array([draw])) if draw else np.ones((1, 1))
    wins = -((draws - needed) // 2)
    decisive = games - draws
    a = np.maximum(wins, 1)
    b = np.maximum(decisive - wins + 1, 1)
    sure = wins <= 0
    undecided = (wins > 0) & (wins <= decisive)
    reach = np.where(undecided, special.betainc(a, b, ps), sure)
    miss = np.where(undecided, special.betainc(b, a, 1 - ps), ~sure)
    return _Tails((weights * reach).sum(axis=0), (weights * miss).sum(axis=0))


def _uneven_tails(needed: int, ps: tuple[float, ...], draw: float) -> _Tails:
    halves = np.ones(1)
    for p in ps:
        halves = np.convolve(halves, [(1 - draw) * (1 - p), draw, (1 - draw) * p])
    cut = max(needed, 0)
    return _Tails(halves[cut:].sum(keepdims=True), halves[:cut].sum(keepdims=True))


def posterior(event: Event, form: Form) -> tuple[float, float]:
    """The beta distribution of the strength: uniform, then updated by the form and the record."""
    return 1 + form.wins + event.record.wins, 1 + form.games - form.wins + event.record.losses


def _strengths(event: Event) -> tuple[Floats, Floats]:
    """Strengths and their weights. For form these are Gauss's nodes for the beta distribution,
    which average the chance exactly, since it is a polynomial in the strength."""
    if isinstance(event.strength, PerGame):
        return np.zeros(1), np.ones(1)
    if not isinstance(event.strength, Form):
        return np.array([event.strength.p]), np.ones(1)
    a, b = posterior(event, event.strength)
    k = np.arange(min(event.rule.games * event.tries // 2 + 2, _MOST_NODES), dtype=float)
    s = 2 * k + a + b - 2
    diagonal = 0.5 + (a - b) * (a + b - 2) / (2 * np.maximum(s, 1) * (s + 2))
    diagonal[0] = a / (a + b)
    k = k[1:]
    s = s[1:]
    beside = np.sqrt(k * (k + a - 1) * (k + b - 1) * (k + a + b - 2) / (s * s * (s * s - 1)))
    nodes, vectors = np.linalg.eigh(np.diag(diagonal) + np.diag(beside, -1))
    return nodes.clip(0, 1), vectors[0] ** 2


def _scoring(event: Event, needed: int, games: int, ps: Floats) -> _Tails:
    if isinstance(event.strength, PerGame):
        return _uneven_tails(needed, event.strength.ps[:games], event.draw)
    return _steady_tails(needed, games, ps, event.draw)


def _passing_once(event: Event, ps: Floats) -> _Tails:
    if not event.windows:
        return _scoring(event, event.needed, event.left, ps)
    decided = windows.decided(event, ps)
    return _Tails(decided.passed[-1], decided.failed[-1])


def _passing(event: Event, ps: Floats) -> _Tails:
    reach, miss = _passing_once(event, ps)
    if event.tries > 1:
        fresh = _passing_once(event.afresh(), ps)
        misses = fresh.miss ** np.arange(event.tries)[:, None]
        reach = reach + miss * fresh.reach * misses[:-1].sum(axis=0)
        miss = miss * misses[-1]
    return _Tails(reach, miss)


def _possible_scores(event: Event) -> list[tuple[int, ...]]:
    """For each game left, the half points that it can bring."""

    def scores_at(p: float) -> tuple[int, ...]:
        can_be_decided = event.draw < 1
        can_happen = {
            0: can_be_decided and p < 1,
            1: event.allows_draws,
            2: can_be_decided and p > 0,
        }
        return tuple(halves for halves, possible in can_happen.items() if possible)

    if isinstance(event.strength, PerGame):
        return [scores_at(p) for p in event.strength.ps]
    p = 0.5 if isinstance(event.strength, Form) else event.strength.p
    return [scores_at(p)] * event.left


def _passes_with(event: Event, pick: Callable[[tuple[int, ...]], int]) -> bool:
    """If each game left brings the score that is picked from its possible ones."""
    scores = [pick(possible) for possible in _possible_scores(event)]
    if not event.windows:
        return event.needed <= sum(scores)
    results = [RoundResult.WIN if score else RoundResult.LOSS for score in scores[: event.left]]
    return event.after(*results).passed


def chance(event: Event) -> Chance:
    """Of passing in this event or, with several tries, in any of them."""
    if event.share is not None:
        if event.record.games or event.strength != EVEN:
            raise ValueError("by place, only a simulated field tells one child from another")
        return Chance.exactly(1 - (1 - event.share) ** event.tries)
    attempts = [event] if event.tries == 1 else [event, event.afresh()]
    if any(_passes_with(attempt, min) for attempt in attempts):
        return Chance.of(1)
    if not any(_passes_with(attempt, max) for attempt in attempts):
        return Chance.of(0)
    ps, weights = _strengths(event)
    reach, miss = (min(float(tail @ weights), 1.0) for tail in _passing(event, ps))
    if isinstance(event.strength, Form):
        return Chance(reach, miss, resolution=1e-12)
    games = event.left + (event.tries - 1) * event.rule.games
    fraction = small_fraction(reach, 0.5**games) if event.strength == Steady(0.5) else None
    return Chance.exactly(fraction) if fraction else Chance(reach, miss)


def outcome_chance(event: Event, outcome: PlacedOutcome) -> Chance:
    """If every game is played, even once the event is decided."""
    played, strength = event.record.games, event.strength
    to_come = [game - played - 1 for game in outcome.rounds if game > played]
    games = len(to_come)
    ps, weights = _strengths(event)
    wins = np.array(strength.ps)[to_come] if isinstance(strength, PerGame) else ps
    hits = (1 - event.draw) * (wins if outcome.result is RoundResult.WIN else 1 - wins)
    if isinstance(strength, PerGame):
        counts = reduce(np.convolve, ([1 - hit, hit] for hit in hits), np.ones(1))
        fewest, most = int((hits == 1).sum()), int((hits > 0).sum())
    else:
        counts = _binomial(games, hits) @ weights
        fewest, most = games if (hits == 1).all() else 0, games if hits.any() else 0
    holds = np.array([outcome.holds_with(further) for further in range(games + 1)])
    possible = holds[fewest : most + 1]
    if possible.all() or not possible.any():
        return Chance.of(float(possible.all()))
    p, q = (min(float(counts[rows].sum()), 1.0) for rows in (holds, ~holds))
    return Chance(p, q, resolution=1e-12) if isinstance(strength, Form) else Chance(p, q)


def _binomial(games: int, ps: Floats) -> Floats:
    """The chance of each count, by each of the chances a game."""
    from scipy import special

    counts = np.arange(games + 1)[:, None]
    ways = np.array([math.log(math.comb(games, count)) for count in range(games + 1)])[:, None]
    chances: Floats = np.exp(
        ways + special.xlogy(counts, ps) + special.xlog1py(games - counts, -ps)
    )
    return chances


def chance_at(event: Event, p: float) -> Chance:
    return chance(replace(event, strength=Steady(p)))


def curve(event: Event) -> list[tuple[float, float]]:
    is_costly = windows.work(event) > _COSTLY_CURVE
    ps = np.linspace(0, 1, _FEW_CURVE_POINTS if is_costly else _CURVE_POINTS)
    reach = _passing(replace(event, strength=Steady(0)), ps).reach
    return list(zip(ps.tolist(), reach.tolist(), strict=True))


def typical_strength(event: Event) -> float:
    match event.strength:
        case Steady() | Rated():
            return event.strength.p
        case Form() as form:
            a, b = posterior(event, form)
            return a / (a + b)
        case PerGame(ps):
            return sum(ps) / len(ps) if ps else 0.5
        case _:
            assert_never(event.strength)


def likely_strengths(event: Event, form: Form) -> tuple[float, float]:
    """The strength lies between these eight times in ten."""
    from scipy.special import betaincinv

    low, high = betaincinv(*posterior(event, form), _LIKELY)
    return float(low), float(high)


def strength_needed(event: Event, target: float) -> float | None:
    """The least steady strength that gives the `target` chance, if any does."""
    at_best = chance_at(event, 1)
    if not at_best.certain and at_best.p < target:
        return None
    if chance_at(event, 0).p >= target:
        return 0.0
    if target == 1:
        return 1.0
    steady = replace(event, strength=Steady(0))
    if event.windows:  # where each strength tried is costly
        from scipy.optimize import brentq

        return float(brentq(lambda p: chance_at(event, p).p - target, 0, 1, xtol=1e-9))
    low, high = 0.0, 1.0
    for _ in range(9):
        ps = np.linspace(low, high, 17)
        enough = int(np.clip((_passing(steady, ps).reach < target).sum(), 1, 16))
        low, high = float(ps[enough - 1]), float(ps[enough])
    return high


@dataclass(frozen=True, slots=True)
class Ending:
    round: int
    passes: float
    fails: float


def endings(event: Event) -> list[Ending]:
    """The chance that this event is decided in each of the rounds left."""
    ps, weights = _strengths(replace(event, tries=1))
    decided = windows.decided(event, ps, by_round=True) if event.windows else _decided(event, ps)
    passes = np.diff(decided.passed @ weights).clip(0).tolist()
    fails = np.diff(decided.failed @ weights).clip(0).tolist()
    rounds = range(event.record.games + 1, event.rule.games + 1)
    found = map(Ending, rounds, passes, fails)
    return [ending for ending in found if ending.passes or ending.fails]


def _decided(event: Event, ps: Floats) -> windows.Decided:
    passed = np.zeros((event.left + 1, len(ps)))
    failed = np.zeros_like(passed)
    for games in range(1, event.left + 1):
        passed[games] = _scoring(event, event.needed, games, ps).reach
        failed[games] = _scoring(event, 2 * games - event.spare, games, ps).miss
    return windows.Decided(passed, failed)
