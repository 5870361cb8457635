"""The lowest and highest totals of one dice term."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from core.dice.faces import Faces
from core.dice.limits import MAX_VALUE
from core.dice.modifiers import Count, Explode, Keep, score, window
from core.dice.pool import Die

Ends = tuple[float, float]

_SECONDS_A_THROW, _SECONDS_A_KEEP = 6e-6, 1e-6
_COUNTLESS = 10**30  # more dice than any keep or drop names


def pool_range(die: Die, count: int) -> Ends | ExtraDiceSearch:
    """The ends, or the search that it takes to find them."""
    rules, explode = die.rules, die.explode
    kept = _size_after(rules.keeps, count)
    if explode and not explode.compounds and kept:
        return ExtraDiceSearch.of(die, explode, kept)
    size = _size_after(rules.later_keeps, kept)
    if not size:
        return 0, 0
    if explode:
        low = -math.inf if die.exploding.low < 0 else die.resting.low
        high = math.inf if die.exploding.high > 0 else die.resting.high
        least, most = score_range(rules.counts, low, high)
    else:
        scores = [score(rules.counts, face) for face in _telling_faces(die.faces, rules.counts)]
        least, most = min(scores), max(scores)
    return least * size, most * size


def score_range(counts: tuple[Count, ...], low: float, high: float) -> Ends:
    """What a value anywhere from `low` to `high` can score."""
    if not counts:
        return low, high
    ends = [int(max(low, -2 * MAX_VALUE)), int(min(high, 2 * MAX_VALUE))]
    near = [count.when.value + step for count in counts for step in (-1, 0, 1)]
    scores = [score(counts, value) for value in ends + near if low <= value <= high]
    return min(scores), max(scores)


def _size_after(keeps: tuple[Keep, ...], size: int) -> int:
    start, stop = window(keeps, size)
    return stop - start


def _telling_faces(faces: Faces, counts: tuple[Count, ...], penalty: int = 0) -> frozenset[int]:
    """The values at which a die ranks or scores lowest and highest."""
    if not faces:
        return frozenset()
    telling = {faces.low - penalty, faces.high - penalty}
    if counts:
        runs = faces.cut_at(count.when.value + penalty for count in counts)
        values = [run.low - penalty for run in runs]
        telling |= {pick(values, key=lambda value: score(counts, value)) for pick in (min, max)}
    return frozenset(telling)


@dataclass(frozen=True, slots=True)
class ExtraDiceSearch:
    """Tries the throws in which dice that play the same part all show the same telling face."""

    kept: int  # the dice before any explosion
    keeps: tuple[Keep, ...]  # after the explosions
    counts: tuple[Count, ...]
    chains: bool
    # The faces of a die that rests, of one that starts a chain, of one that goes on and of its last.
    resting: frozenset[int]
    starting: frozenset[int]
    continuing: frozenset[int]
    ending: frozenset[int]

    @classmethod
    def of(cls, die: Die, explode: Explode, kept: int) -> ExtraDiceSearch:
        counts = die.rules.counts
        continuing = _telling_faces(die.exploding, counts, explode.penalty)
        ending = _telling_faces(die.resting, counts, explode.penalty)
        return cls(
            kept=kept,
            keeps=die.rules.later_keeps,
            counts=counts,
            chains=explode.chains,
            resting=_telling_faces(die.resting, counts),
            starting=_telling_faces(die.exploding, counts),
            continuing=continuing,
            ending=ending if explode.chains else ending | continuing,
        )

    @property
    def seconds(self) -> float:
        throws = len(self._face_choices()) * len(self._numbers_of_dice())
        return throws * (_SECONDS_A_THROW + _SECONDS_A_KEEP * len(self.keeps))

    def ends(self) -> Ends:
        return _search(self)

    def loose_ends(self) -> Ends:
        """Bounds that hold, though they may never be rolled."""
        scores = self._scores()
        endless = [scores[face] for face in self.continuing] if self.chains else []
        fewest = _size_after(self.keeps, self.kept)

        def furthest(sign: int) -> float:
            best = max(sign * value for value in scores.values())
            if best <= 0:
                return best * fewest
            most = _size_after(self.keeps, _COUNTLESS)
            if not any(sign * value > 0 for value in endless):
                most = min(most, 2 * self.kept)  # only the first and last of a chain can count
            return math.inf if most > _COUNTLESS // 2 else best * most

        return -furthest(-1), furthest(1)

    def _scores(self) -> dict[int, int]:
        faces = self.resting | self.starting | self.continuing | self.ending
        return {face: score(self.counts, face) for face in faces}

    @property
    def _many(self) -> int:
        """So many further dice that only growth is left to see."""
        return 4 * (self.kept + sum(keep.count for keep in self.keeps))

    def _face_choices(self) -> list[tuple[int, ...]]:
        parts = [self.resting or self.starting, self.starting, self.continuing, self.ending]
        if self.counts:
            return list(product(*parts))
        # A higher face never lowers a sum, so without counting only the two extremes matter.
        return [tuple(map(min, parts)), tuple(map(max, parts))]

    def _numbers_of_dice(self) -> list[tuple[int, int]]:
        """Of chains, and of dice in their middles, at which the total can turn."""
        kept, turns = self.kept, {0, 1, self.kept}
        for keep in self.keeps[:3]:
            turns |= {keep.count, keep.count - kept, kept - keep.count}
        chain_counts = {turn for turn in turns if 0 <= turn <= kept} if self.resting else {kept}
        further_counts = {turn for turn in turns if turn >= 0} | {self._many}
        return [
            (chains, further)
            for chains in chain_counts
            for further in (further_counts if chains and self.chains else {0})
        ]


@lru_cache(maxsize=256)  # a term's range is asked for when it is read, counted and simulated
def _search(search: ExtraDiceSearch) -> Ends:
    scores, many = search._scores(), search._many

    def total(pool: list[tuple[int, int]]) -> int:
        """Of some numbers of dice, each number showing one face."""
        start, stop = window(search.keeps, sum(size for _, size in pool))
        result = 0
        for face, size in sorted(pool, reverse=True):
            result += scores[face] * max(min(stop, size) - max(start, 0), 0)
            start, stop = start - size, stop - size
        return result

    totals: set[float] = set()
    for faces, (chains, further) in product(search._face_choices(), search._numbers_of_dice()):
        resting, starting, continuing, ending = faces
        base = [(resting, search.kept - chains), (starting, chains), (ending, chains)]
        result = total([*base, (continuing, further)])
        totals.add(result)
        if further == many and (growth := total([*base, (continuing, 2 * many)]) - result):
            totals.add(math.copysign(math.inf, growth))
    return min(totals), max(totals)
