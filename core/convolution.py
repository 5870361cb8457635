"""Sums of independent outcomes.

Nothing here cancels, so the rarest outcome keeps its relative accuracy.
An FFT would bury everything below 1e-16 in rounding noise.
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from core import budget as price
from core.budget import Budget
from core.distribution import NEGLIGIBLE, Distribution, Floats, Ints

Operation = Callable[[Ints, Ints], Ints]

_BLOCK = 128
_SCALE = 2.0**511  # lifts products clear of subnormal floats, which some processors crawl through
_WINDOW_ELEMENT = 4e-9
_UNDERFLOW_SDS = 38  # a bell curve passes under the smallest float this far from its middle


def combine(a: Distribution, b: Distribution, operation: Operation, budget: Budget) -> Distribution:
    """Apply `operation` to every pair of outcomes."""
    pairs = len(a) * len(b)
    budget.pay(_pairs_price(pairs), pairs)
    values = operation(a.values[:, None], b.values[None, :]).ravel()
    return Distribution.gathered(values, np.outer(a.probs, b.probs).ravel())


def add(a: Distribution, b: Distribution, budget: Budget) -> Distribution:
    if len(a) < len(b):
        a, b = b, a
    if len(b) <= 1:
        budget.pay(2 * price.NUMPY_CALL + 2 * len(a) * price.ELEMENT)
        return Distribution(a.values + b.low, a.probs * b.probs[0]) if len(b) else b
    step = math.gcd(a.step, b.step)
    long, short = (a.high - a.low) // step + 1, (b.high - b.low) // step + 1
    direct = _convolve_price(long, short)
    flat = short == len(b) > _BLOCK and b.probs.min() == b.probs.max()
    cost = (long + short) * 2 * _WINDOW_ELEMENT if flat else direct
    if long + short > price.MAX_CELLS or _pairs_price(len(a) * len(b)) < cost:
        return combine(a, b, np.add, budget)
    budget.pay(cost + 6 * price.NUMPY_CALL + 4 * (long + short) * price.ELEMENT)
    if flat:
        probs = _window_sums(a.grid(step), short) * b.probs[0]
    else:
        probs = _convolve(a.grid(step), b.grid(step))
    return Distribution.on_grid(a.low + b.low, step, probs)


def repeat(one: Distribution, count: int, budget: Budget) -> Distribution:
    """The sum of `count` independent copies."""
    if count == 1:
        return one
    if count == 0 or len(one) == 1:
        return Distribution.constant(one.low * count)
    step = one.step
    faces = (one.high - one.low) // step + 1
    if faces * count <= 64:
        budget.pay(count * price.NUMPY_CALL)
        probs = grid = one.grid(step)
        for _ in range(count - 1):
            probs = np.convolve(probs, grid)
        return Distribution.on_grid(one.low * count, step, probs)
    if faces <= 8 * len(one):
        width = _width(faces, one.sd / step, count)
        half = _width(faces, one.sd / step, (count + 1) // 2)
        squaring = 1.7 * _convolve_price(half, half)
        sliding = count * (0.3 * width * _WINDOW_ELEMENT + 8 * price.NUMPY_CALL)
        if sliding < squaring and faces == len(one) and one.probs.min() == one.probs.max():
            budget.pay(sliding, width)
            skipped, probs = _fair_sum(faces, count)
            return Distribution.on_grid(one.low * count + skipped * step, step, probs)
        budget.expect(0.6 * squaring, width)
    total = one
    if faces > 8 * len(one) and len(one) > 8:  # squaring would pair up far more outcomes
        for _ in range(count - 1):
            total = add(total, one, budget)
        return total
    for bit in f"{count:b}"[1:]:
        total = add(total, total, budget)
        if bit == "1":
            total = add(total, one, budget)
    return total


def _width(faces: int, sd: float, count: int) -> int:
    return int(min((faces - 1) * count, max(2 * _UNDERFLOW_SDS * sd * count**0.5, faces))) + 1


def _pairs_price(pairs: int) -> float:
    return 10 * price.NUMPY_CALL + pairs * price.SORTED_ELEMENT


def _convolve_price(a: int, b: int) -> float:
    if min(a, b) < 2 * _BLOCK:
        return a * b * price.DIRECT_PRODUCT + (a + b) * 5 * price.ELEMENT
    return a * b * price.MATRIX_PRODUCT + _BLOCK * min(a, b) * price.ELEMENT


def _convolve(a: Floats, b: Floats) -> Floats:
    if len(a) < len(b):
        a, b = b, a
    if len(b) < 2 * _BLOCK:
        return np.convolve(a * _SCALE, b * _SCALE) / _SCALE**2
    # As matrix products, which run several times faster: the rows of `a` meet one square
    # block of the Toeplitz matrix of `b` at a time.
    rows, blocks = -(-len(a) // _BLOCK), -(-len(b) // _BLOCK) + 1
    left = np.zeros(rows * _BLOCK)
    left[: len(a)] = a * _SCALE
    padded = np.zeros((blocks + 1) * _BLOCK)
    padded[_BLOCK : _BLOCK + len(b)] = b * _SCALE
    toeplitz = np.lib.stride_tricks.sliding_window_view(padded, blocks * _BLOCK)[:0:-1]
    matrix, total = left.reshape(rows, _BLOCK), np.zeros((rows + blocks, _BLOCK))
    for block in range(blocks):
        square = np.ascontiguousarray(toeplitz[:, block * _BLOCK : (block + 1) * _BLOCK])
        total[block : block + rows] += matrix @ square
    return total.ravel()[: len(a) + len(b) - 1] / _SCALE**2


def _window_sums(probs: Floats, width: int) -> Floats:
    """Convolve with `width` ones in linear time and without subtracting.

    Cut into rows of that width, every window is the end of one row plus the start of the next.
    """
    size = len(probs) + width - 1
    rows = np.zeros((-(-size // width), width))
    rows.ravel()[: len(probs)] = probs
    sums = rows.cumsum(axis=1)
    sums[1:, :-1] += rows[:-1, :0:-1].cumsum(axis=1)[:, ::-1]
    return sums.ravel()[:size]


def _fair_sum(faces: int, count: int) -> tuple[int, Floats]:
    """Add fair dice one at a time. Also returns how many low totals were too rare to keep.

    The sum is symmetric, so only its rising half is worked out. There a running total is never
    much larger than its last few terms, which makes it safe to subtract.
    """
    probs, running = np.zeros((2, (faces * count) // 2 + 2 * faces))
    probs[:faces], first = 1 / faces, 0
    for added in range(2, count + 1):
        size = added * (faces - 1) + 1
        half = (size + 1) // 2
        sums = np.cumsum(probs[first:half], out=running[first:half])
        probs[first : first + faces] = running[first : first + faces]
        np.subtract(sums[faces:], sums[:-faces], out=probs[first + faces : half])
        probs[first:half] /= faces
        first += int(probs[first:half].searchsorted(NEGLIGIBLE))
        mirrored = probs[max(size // 2 - faces, 0) : size // 2][::-1]
        probs[half : half + len(mirrored)] = mirrored
    return first, np.concatenate((probs[first:half], probs[first : size // 2][::-1]))
