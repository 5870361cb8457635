"""The lowest and highest totals of one dice term."""

from __future__ import annotations

import math
from itertools import product

from core.dice.faces import Faces
from core.dice.limits import MAX_VALUE
from core.dice.modifiers import Count, Explode, score, window
from core.dice.pool import Die

Span = tuple[float, float]


def pool_range(die: Die, count: int) -> Span:
    rules, explode = die.rules, die.explode
    start, stop = window(rules.keeps, count)
    kept = stop - start
    if explode and not explode.compounds and kept:
        return _range_with_extra_dice(die, explode, kept)
    start, stop = window(rules.later_keeps, kept)
    if start == stop:
        return 0, 0
    if explode:
        low = -math.inf if die.exploding.low < 0 else die.resting.low
        high = math.inf if die.exploding.high > 0 else die.resting.high
        least, most = score_range(rules.counts, low, high)
    else:
        scores = [score(rules.counts, face) for face in _telling_faces(die.faces, rules.counts)]
        least, most = min(scores), max(scores)
    return least * (stop - start), most * (stop - start)


def score_range(counts: tuple[Count, ...], low: float, high: float) -> Span:
    """What a value anywhere from `low` to `high` can score."""
    if not counts:
        return low, high
    ends = [int(max(low, -2 * MAX_VALUE)), int(min(high, 2 * MAX_VALUE))]
    near = [count.when.value + step for count in counts for step in (-1, 0, 1)]
    scores = [score(counts, value) for value in ends + near if low <= value <= high]
    return min(scores), max(scores)


def _telling_faces(faces: Faces, counts: tuple[Count, ...], penalty: int = 0) -> set[int]:
    """The values at which a die ranks or scores lowest and highest."""
    if not faces:
        return set()
    ends = {faces.low - penalty, faces.high - penalty}
    if not counts:
        return ends
    runs = faces.cut_at(count.when.value + penalty for count in counts)
    values = [run.low - penalty for run in runs]
    return ends | {pick(values, key=lambda value: score(counts, value)) for pick in (min, max)}


def _range_with_extra_dice(die: Die, explode: Explode, kept: int) -> Span:
    """Try the throws in which dice that play the same part all show the same telling face."""
    counts, keeps, penalty = die.rules.counts, die.rules.later_keeps, explode.penalty
    resting, exploding = _telling_faces(die.resting, counts), _telling_faces(die.exploding, counts)
    again = _telling_faces(die.exploding, counts, penalty)
    last = _telling_faces(die.resting, counts, penalty) | (set() if explode.chains else again)
    sizes = [keep.count for keep in keeps[:3]]
    many = 4 * (kept + sum(keep.count for keep in keeps))
    turns = {0, 1, kept} | {size + step for size in sizes for step in (0, -kept)}
    turns |= {kept - size for size in sizes}
    chain_counts = {turn for turn in turns if 0 <= turn <= kept} if resting else {kept}
    further_counts = {turn for turn in turns if turn >= 0} | {many} if explode.chains else {0}

    def total(pool: list[tuple[int, int]]) -> int:
        start, stop = window(keeps, sum(size for _, size in pool))
        result = 0
        for value, size in pool:
            result += scores[value] * max(min(stop, size) - max(start, 0), 0)
            start, stop = start - size, stop - size
        return result

    scores = {value: score(counts, value) for value in resting | exploding | again | last}
    parts = [resting or exploding, exploding, again, last]
    # A higher face never lowers a sum, so without counting only the two extremes matter.
    choices = product(*parts) if counts else [tuple(map(pick, parts)) for pick in (min, max)]
    totals: set[float] = set()
    for (rest, first, more, end), chains in product(choices, chain_counts):
        base = [(rest, kept - chains), (first, chains), (end, chains)]
        for further in further_counts if chains else {0}:
            result = total(sorted([*base, (more, further)], reverse=True))
            totals.add(result)
            if further == many:
                growth = total(sorted([*base, (more, 2 * many)], reverse=True)) - result
                totals.add(math.copysign(math.inf, growth) if growth else result)
    return min(totals), max(totals)
