"""The exact chances of streaks and rolling windows.

The latest games are the bits of a number, with a win as 1 and the last game lowest. Games from
before the start are losses. A win is forgotten once too many losses follow it for any window to
use it, which leaves C(games, wins - 1) states for one window.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from core.distribution import Floats, Ints
from core.promotion.event import WINS, Event, Form, PerGame, Window

MAX_WINDOW = 20
MAX_WINDOWS = 3

_MOST_WORK = 6e8  # states × games × strengths, for a whole answer or its charts: a few seconds
_STEADY_STRENGTHS = 30  # tried for one answer, or for its chart
_CELLS_AT_ONCE = 200_000  # stays in the processor's cache
_FEWEST_AT_ONCE = 16  # strengths; a few together are slower than each alone
_PASSED = -1  # a state, and the first in order


class Decided(NamedTuple):
    """The chance of having passed, and of being out of reach, by games from now and strength."""

    passed: Floats
    failed: Floats


@dataclass(frozen=True, slots=True)
class _Machine:
    states: Ints
    on_win: Any  # sparse matrices, which move the states' chances on by one game
    on_loss: Any
    wins_short: Ints  # the wins in a row that would pass from each state


def work(event: Event) -> float:
    """What a whole answer costs, however far the event has come."""
    games = event.rule.games
    strengths = _STEADY_STRENGTHS
    if isinstance(event.strength, Form):  # averaged now, after a win and after a loss
        strengths += 3 * (games * event.tries // 2 + 2)
    if event.tries > 1:  # this event and a fresh one
        strengths *= 2
    return _states(event) * games * strengths


def is_affordable(event: Event) -> bool:
    return work(event) <= _MOST_WORK


def are_affordable_once_each(events: Sequence[Event]) -> bool:
    """For one chance of each, as in a climb. Finding the states costs about as much as 200 games."""
    distinct = set(events)
    return sum(_states(event) * (event.rule.games + 200) for event in distinct) <= _MOST_WORK


def _states(event: Event) -> int:
    return sum(math.comb(window.games, window.wins - 1) for window in event.windows)


def decided(event: Event, ps: Floats, by_round: bool = False) -> Decided:
    """Without `by_round`, failing is counted only after the last game."""
    machine = _machine(event.windows)
    state = np.zeros(1, dtype=np.int64)
    if event.passed:
        state[0] = _PASSED
    for result in (event.order or ())[-MAX_WINDOW:]:
        state = _after(state, result in WINS, event.windows)
    start = int(np.searchsorted(machine.states, state[0]))
    by_game = np.tile(ps, (event.left, 1))
    if isinstance(event.strength, PerGame):
        by_game[:] = np.array(event.strength.ps)[:, None]
    width = _CELLS_AT_ONCE // len(machine.states)
    if width < _FEWEST_AT_ONCE:
        width = 1
    batches = (by_game[:, first : first + width] for first in range(0, len(ps), width))
    parts = [_played(machine, start, batch, by_round) for batch in batches]
    return Decided(
        passed=np.hstack([part.passed for part in parts]),
        failed=np.hstack([part.failed for part in parts]),
    )


def _played(machine: _Machine, start: int, by_game: Floats, by_round: bool) -> Decided:
    games, strengths = by_game.shape
    at = np.zeros((len(machine.states), strengths))
    at[start] = 1
    passed = np.zeros((games + 1, strengths))
    failed = np.zeros_like(passed)
    arrived = np.zeros(strengths)
    for played in range(games + 1):
        arrived += at[0]
        at[0] = 0  # or rounding would seem to move it
        passed[played] = arrived
        left = games - played
        if not left:
            failed[played] = at.sum(axis=0)
            break
        if by_round and left < MAX_WINDOW:
            failed[played] = at[machine.wins_short > left].sum(axis=0)
        won = machine.on_win @ at
        won *= by_game[played]
        at = machine.on_loss @ at
        at *= 1 - by_game[played]
        at += won
    return Decided(passed, failed)


@lru_cache(maxsize=2)
def _machine(windows: tuple[Window, ...]) -> _Machine:
    from scipy.sparse import csc_array

    states = _reachable(windows)
    size = len(states)
    after_win = np.searchsorted(states, _after(states, True, windows))
    after_loss = np.searchsorted(states, _after(states, False, windows))
    wins_short = np.zeros(size, dtype=np.int64)
    for _ in range(MAX_WINDOW):
        wins_short = np.where(states == _PASSED, 0, wins_short[after_win] + 1)

    def moving_to(targets: Ints) -> Any:
        places = (targets.astype(np.int32), np.arange(size, dtype=np.int32))
        return csc_array((np.ones(size), places), shape=(size, size))

    return _Machine(states, moving_to(after_win), moving_to(after_loss), wins_short)


def _reachable(windows: Sequence[Window]) -> Ints:
    seen = np.zeros(1 << max(window.games for window in windows), dtype=bool)
    newest = np.zeros(1, dtype=np.int64)
    while len(newest):
        seen[newest] = True
        following = np.union1d(_after(newest, True, windows), _after(newest, False, windows))
        following = following[following != _PASSED]
        newest = following[~seen[following]]
    return np.concatenate([[_PASSED], np.flatnonzero(seen)])


def _after(states: Ints, won: bool, windows: Sequence[Window]) -> Ints:
    latest = (states << 1) | int(won)
    passed = states == _PASSED
    remembered = np.zeros_like(states)
    for window in windows:
        losses = np.zeros_like(states)
        for age in range(window.games):
            game = latest & (1 << age)
            losses += game == 0
            if age < window.games - 1:
                remembered |= np.where(losses <= window.games - window.wins, game, 0)
        passed |= losses <= window.games - window.wins
    return np.where(passed, _PASSED, remembered)
