"""Shadowrun."""

from __future__ import annotations

from core.dice.game import Game, Parameter, Written, dice
from core.dice.procedure import Outcome, Procedure, Step
from core.messages import N_, NC_


def procedure(pool: int, threshold: int) -> Procedure:
    roll = Step("roll", dice(pool, 6))
    hits = roll.showing(5, 6)
    glitches = roll.showing(1) * 2 > pool
    outcomes = (
        Outcome("success", N_("success"), ~glitches & (hits >= threshold)),
        Outcome("glitch", NC_("outcome", "glitch"), glitches & (hits > 0)),
        Outcome("failure", N_("failure"), ~glitches),
        Outcome("critical_glitch", N_("critical glitch")),
    )
    return Procedure((roll,), hits, outcomes, counts_successes=True)


GAME = Game(
    name="sr",
    aliases=("shadowrun",),
    title=N_("Shadowrun"),
    rules=N_(
        "Each d6 that shows 5 or 6 is a hit. If more than half of the dice show 1 it is a glitch, and a critical one if there is no hit."
    ),
    examples={
        "sr 12": N_("twelve dice, needing one hit"),
        "sr 12 threshold 3": N_("needing three"),
    },
    parameters=(
        Parameter("pool", Written.BARE, 1, 100),
        Parameter("threshold", Written.AFTER_NAME, 1, 100, default=1, aliases=("dc", "vs")),
    ),
    procedure=procedure,
)
