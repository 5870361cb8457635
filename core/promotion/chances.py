"""The exact chances of one child.

Stopping early changes nothing: a child who would reach the target in all the games is the child
who reaches it first, so the answer is a binomial tail.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from core.chance import Chance, small_fraction
from core.distribution import Floats
from core.promotion.event import Event, Form, PerGame, Record, Steady

_MOST_NODES = 500
_LIKELY = (0.1, 0.9)


def _tails(needed: int, games: int, ps: Floats, draw: float) -> tuple[Floats, Floats]:
    """For each strength, the chances of scoring `needed` half points in `games`, and of not."""
    from scipy import special

    draws = np.arange(games + 1 if draw else 1)[:, None]
    ways = np.array([math.log(math.comb(games, each)) for each in range(len(draws))])[:, None]
    weights = np.exp(ways + special.xlogy(draws, draw) + special.xlog1py(games - draws, -draw))
    wins, decisive = -((draws - needed) // 2), games - draws
    a, b = np.maximum(wins, 1), np.maximum(decisive - wins + 1, 1)
    sure, open_ = wins <= 0, (wins > 0) & (wins <= decisive)
    reach = np.where(open_, special.betainc(a, b, ps), sure)
    miss = np.where(open_, special.betainc(b, a, 1 - ps), ~sure)
    return (weights * reach).sum(axis=0), (weights * miss).sum(axis=0)


def _uneven_tails(needed: int, ps: tuple[float, ...], draw: float) -> tuple[Floats, Floats]:
    halves = np.ones(1)
    for p in ps:
        halves = np.convolve(halves, [(1 - draw) * (1 - p), draw, (1 - draw) * p])
    cut = max(needed, 0)
    return halves[cut:].sum(keepdims=True), halves[:cut].sum(keepdims=True)


def posterior(event: Event, form: Form) -> tuple[int, int]:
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
    k, s = k[1:], s[1:]
    beside = np.sqrt(k * (k + a - 1) * (k + b - 1) * (k + a + b - 2) / (s * s * (s * s - 1)))
    nodes, vectors = np.linalg.eigh(np.diag(diagonal) + np.diag(beside, -1))
    return nodes.clip(0, 1), vectors[0] ** 2


def _scoring(event: Event, needed: int, games: int, ps: Floats) -> tuple[Floats, Floats]:
    if isinstance(event.strength, PerGame):
        return _uneven_tails(needed, event.strength.ps[:games], event.draw)
    return _tails(needed, games, ps, event.draw)


def _passing(event: Event, ps: Floats) -> tuple[Floats, Floats]:
    reach, miss = _scoring(event, event.needed, event.left, ps)
    if event.tries > 1:
        fresh_reach, fresh_miss = _scoring(event, event.rule.halves, event.rule.games, ps)
        misses = fresh_miss ** np.arange(event.tries)[:, None]
        reach, miss = reach + miss * fresh_reach * misses[:-1].sum(axis=0), miss * misses[-1]
    return reach, miss


def _extremes(event: Event) -> tuple[int, int]:
    """The fewest and the most half points that the games left can bring."""
    if isinstance(event.strength, PerGame):
        ps = event.strength.ps
    else:
        ps = (0.5 if isinstance(event.strength, Form) else event.strength.p,) * event.left
    decided = event.draw < 1
    outcomes = [
        [0] * (decided and p < 1) + [1] * (event.draw > 0) + [2] * (decided and p > 0) for p in ps
    ]
    return sum(each[0] for each in outcomes), sum(each[-1] for each in outcomes)


def chance(event: Event) -> Chance:
    """Of passing in this event or, with several tries, in any of them."""
    attempts = [event] if event.tries == 1 else [event, replace(event, record=Record())]
    ends = [(each.needed, *_extremes(each)) for each in attempts]
    if any(needed <= fewest for needed, fewest, _ in ends):
        return Chance.of(1)
    if all(needed > most for needed, _, most in ends):
        return Chance.of(0)
    ps, weights = _strengths(event)
    reach, miss = (min(float(part @ weights), 1.0) for part in _passing(event, ps))
    if isinstance(event.strength, Form):
        return Chance(reach, miss, resolution=1e-12)
    games = event.left + (event.tries - 1) * event.rule.games
    fraction = small_fraction(reach, 0.5**games) if event.strength == Steady(0.5) else None
    return Chance.exactly(fraction) if fraction else Chance(reach, miss)


def chance_at(event: Event, p: float) -> Chance:
    return chance(replace(event, strength=Steady(p)))


def curve(event: Event) -> list[tuple[float, float]]:
    ps = np.linspace(0, 1, 201)
    reach, _ = _passing(replace(event, strength=Steady(0)), ps)
    return list(zip(ps.tolist(), reach.tolist(), strict=True))


def typical_strength(event: Event) -> float:
    match event.strength:
        case Form() as form:
            a, b = posterior(event, form)
            return a / (a + b)
        case PerGame(ps):
            return sum(ps) / len(ps) if ps else 0.5
    return event.strength.p


def likely_strengths(event: Event, form: Form) -> tuple[float, float]:
    """The strength lies between these eight times in ten."""
    from scipy.special import betaincinv

    low, high = betaincinv(*posterior(event, form), _LIKELY)
    return float(low), float(high)


def strength_needed(event: Event, target: float) -> float | None:
    """The least steady strength that gives the `target` chance, if any does."""
    steady = replace(event, strength=Steady(0))
    if not chance_at(event, 1).certain and chance_at(event, 1).p < target:
        return None
    low, high = 0.0, 1.0
    if chance_at(event, 0).p >= target or target == 1:
        return low if chance_at(event, 0).p >= target else high
    for _ in range(9):
        ps = np.linspace(low, high, 17)
        enough = int(np.clip((_passing(steady, ps)[0] < target).sum(), 1, 16))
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
    found, passed, failed = [], 0.0, 0.0
    for games in range(1, event.left + 1):
        passed_by = float(_scoring(event, event.needed, games, ps)[0] @ weights)
        failed_by = float(_scoring(event, 2 * games - event.spare, games, ps)[1] @ weights)
        passes, fails = max(passed_by - passed, 0), max(failed_by - failed, 0)
        if passes or fails:
            found.append(Ending(event.record.games + games, passes, fails))
        passed, failed = passed_by, failed_by
    return found
