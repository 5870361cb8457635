"""10,000 events of 100 players, beside a plain Python loop that does the same."""

import random

from core.promotion.event import Event, Rule
from core.promotion.field import TRIALS, Field, simulate_field
from tests.benchmarks.measure import duration, header, in_fresh_process, row, seconds
from tests.core.promotion.plain_field import play_event

FIELDS = {
    "Swiss": Field(100),
    "Adjacent": Field(100, swiss=False),
    "Swiss, spread 200": Field(100, spread=200),
}


def ours(field):
    return simulate_field(Event(Rule(10, 7)), field, False, 1).passed.mean


def plain(field):
    rng = random.Random(1)
    passed = 0
    for _ in range(TRIALS):
        ratings = field.spread and [rng.gauss(0, field.spread) for _ in range(100)]
        passed += sum(wins >= 5 for wins in play_event(rng, 100, 7, 5, field.swiss, ratings)[0])
    return passed / TRIALS


def race(name, field):
    mine = seconds(lambda: ours(field))
    theirs = seconds(lambda: plain(field), enough=3)
    mean, _, megabytes = in_fresh_process(ours, field)
    held = theirs / mine >= 20 and megabytes < 300 and abs(mean - plain(field)) < 0.1
    cells = duration(mine), duration(theirs), f"{theirs / mine:.0f}×", f"{megabytes:.0f} MB"
    return row(held, name, *cells, "20×, under 300 MB")


def run():
    header("Field", "Oddsbot", "Plain loop", "Faster by", "Peak memory", "Target")
    held = [race(name, field) for name, field in FIELDS.items()]
    return all(held)
