"""Exact dice odds beside icepool, from the text to the full distribution, with cold caches."""

import gc
import math
import sys

from core.budget import Budget
from core.dice.exact import count_exactly
from core.dice.odds import COUNTING_SECONDS
from core.dice.ranking import _log_factorials
from grammar.dice.parser import parse_dice
from tests.benchmarks.measure import duration, header, in_fresh_process, row, seconds

# The explosions go just deep enough to leave out less than 1e-15.
RACES = [
    ("100d100", 1000, lambda d: 100 @ d(100)),
    ("1000d6", 1000, lambda d: 1000 @ d(6)),
    ("100d20kh50", 250, lambda d: d(20).highest(100, 50)),
    ("100d100kh50", 250, lambda d: d(100).highest(100, 50)),
    ("100d6", 40, lambda d: 100 @ d(6)),
    ("50d20kh25", 40, lambda d: d(20).highest(50, 25)),
    ("10d6!", 40, lambda d: 10 @ d(6).explode(depth=20)),
    ("10d10!!kh5", 40, lambda d: d(10).explode(depth=16).highest(10, 5)),
    ("3d6", 1, lambda d: 3 @ d(6)),
    ("2d20kh1", 1, lambda d: d(20).highest(2, 1)),
    ("4d6dl1", 1, lambda d: d(6).highest(4, 3)),
    ("1d20*1d20", 1, lambda d: d(20) * d(20)),
]
LARGE = ["1000d100", "1000d6kh500", "200d100kh100", "1000d1000"]


def ours(text):
    return count_exactly(parse_dice(text).questions[0].expressions[0], Budget(COUNTING_SECONDS))


def size_of(text):
    return len(ours(text))


def race(text, target, build):
    import icepool

    dice = []

    def forget():
        # icepool keeps results on its dice, in its evaluators and in a table of binomials.
        icepool.d.cache_clear()
        icepool.math.comb_row_cache.clear()
        for evaluator in evaluators:
            vars(evaluator).pop("_cache", None)

    evaluators = [each for each in gc.get_objects() if isinstance(each, icepool.MultisetEvaluator)]
    theirs = seconds(lambda: dice.append(build(icepool.d)), forget)
    mine = seconds(lambda: ours(text), _log_factorials.cache_clear)
    agree = math.isclose(ours(text).mean, dice[0].mean(), rel_tol=1e-11)
    cells = duration(mine), duration(theirs), f"{theirs / mine:,.1f}×", f"{target:,}×"
    return row(agree and theirs / mine >= target, f"`{text}`", *cells)


def run():
    sys.setrecursionlimit(10_000)  # icepool recurses once a die
    parse_dice("d6")  # the parser's tables are built once, at start-up
    header("Expression", "Oddsbot", "icepool", "Faster by", "Target")
    held = [race(*each) for each in RACES]
    header("Expression", "Time", "Peak memory", "Target")
    for text in LARGE:
        _, took, megabytes = in_fresh_process(size_of, text)
        cells = duration(took), f"{megabytes:.0f} MB", "exact, under 300 MB"
        held.append(row(megabytes < 300, f"`{text}`", *cells))
    return all(held)
