"""Play many whole events at once.

A player is one integer that packs, from the top bit down, what pairing sorts by:

    Swiss:     has stopped | half points short of a perfect score | random bits | seat
    adjacent:  has stopped | seat | half points short of a perfect score

Sorting a row therefore pairs its event, and nothing ever has to be put back in order.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.distribution import Ints

Keys = NDArray[Any]

_FEWEST_RANDOM_BITS = 14


@dataclass(frozen=True, slots=True)
class EventLayout:
    players: int
    rounds: int
    swiss: bool
    needed: int | None  # the half points that pass; None if nobody stops early
    draw: float = 0.0

    @property
    def seats(self) -> int:
        """An odd field gets an empty seat. Whoever meets it, or one who stopped, has a bye."""
        return self.players + self.players % 2


@dataclass(frozen=True, slots=True)
class SeatedChild:
    seats: Ints  # in each event
    results: Ints  # the half points of the rounds already played, by event and round


@dataclass(frozen=True, slots=True)
class FinalScores:
    """Each row is one event, with its players in no particular order."""

    seats: Keys
    halves: Keys
    meetings: list[Keys]  # each round's seats in pairs, if nobody stops early


def play(
    layout: EventLayout,
    events: int,
    rng: np.random.Generator,
    powers: NDArray[np.float32] | None = None,
    child: SeatedChild | None = None,
) -> FinalScores:
    """`powers` holds 10^(Elo/400) by event and seat. Without it every game is even."""
    perfect = 2 * layout.rounds
    seat_bits = (layout.seats - 1).bit_length()
    score_bits = perfect.bit_length()
    random_bits = _FEWEST_RANDOM_BITS if layout.swiss else 0
    bits = 32 if 1 + score_bits + random_bits + seat_bits <= 32 else 64
    word: Any = np.uint32 if bits == 32 else np.uint64
    stopped = word(1 << (bits - 1))
    score_at = bits - 1 - score_bits if layout.swiss else 0
    seat_at = 0 if layout.swiss else score_bits
    shuffled = word((1 << score_at) - (1 << seat_bits)) if layout.swiss else word(0)

    def seats_of(keys: Keys) -> Keys:
        return np.asarray((keys >> word(seat_at)) & word((1 << seat_bits) - 1))

    def shortfalls(keys: Keys) -> Keys:
        return np.asarray((keys >> word(score_at)) & word((1 << score_bits) - 1))

    row = (np.arange(layout.seats, dtype=word) << word(seat_at)) | word(perfect << score_at)
    row[layout.players :] |= stopped
    keys = np.tile(row, (events, 1))
    meetings = []
    rows = np.arange(events)[:, None] * layout.seats
    # Among equals it does not matter who meets whom, unless opponents' scores break ties.
    shuffles = layout.swiss and (powers is not None or child is not None or layout.needed is None)
    someone_stopped = False
    for done in range(layout.rounds):
        if shuffles:
            noise = rng.bit_generator.random_raw(keys.size * bits // 64).view(word)
            keys ^= noise.reshape(keys.shape) & shuffled
        if layout.swiss or someone_stopped:
            keys.sort(axis=1)
        first = np.ascontiguousarray(keys[:, 0::2])
        second = np.ascontiguousarray(keys[:, 1::2])
        if layout.needed is None:
            meetings.append(seats_of(keys).astype(np.int16))

        share: Any = None
        if powers is not None:
            own = powers.take(rows + seats_of(first).astype(np.intp))
            other = powers.take(rows + seats_of(second).astype(np.intp))
            share = own / (own + other)
        gain = _results(first.shape, share, layout.draw, rng).astype(word)
        if child and done < child.results.shape[1]:
            known = child.results[:, done, None].astype(word)
            seat = child.seats[:, None]
            gain = np.where(seats_of(first) == seat, known, gain)
            gain = np.where(seats_of(second) == seat, 2 - known, gain)
        meets = second < stopped
        plays = first < stopped
        lost = (word(2) - gain) * meets  # what the first player leaves to the second
        won = (word(2) - lost) * plays
        if child and done < child.results.shape[1]:
            won = np.where(seats_of(first) == seat, known * plays, won)  # even in place of a bye
        first -= won << word(score_at)
        second -= lost << word(score_at)

        left = 2 * (layout.rounds - done - 1)
        someone_stopped = layout.needed is not None and not perfect - left < layout.needed <= left
        for column, side in enumerate((first, second)):
            if someone_stopped and layout.needed and left:
                # Playing on needs a shortfall in one range; below it, the subtraction wraps round.
                above = shortfalls(side) - word(perfect - layout.needed + 1)
                side |= (above >= word(left)).astype(word) << word(bits - 1)
            keys[:, column::2] = side
    return FinalScores(seats_of(keys), word(perfect) - shortfalls(keys), meetings)


def _results(shape: tuple[int, ...], share: Any, draw: float, rng: np.random.Generator) -> Keys:
    """The half points of each game's first player. An even game needs only one random bit."""
    if share is None and not draw:
        size = shape[0] * shape[1]
        return rng.bit_generator.random_raw(size // 8 + 1).view(np.uint8)[:size].reshape(shape) & 2
    dice = rng.random(shape, dtype=np.float32)
    wins = (dice < (0.5 if share is None else share) * (1 - draw)).view(np.uint8)
    return np.asarray(wins + wins + (dice >= 1 - draw) if draw else wins + wins)
