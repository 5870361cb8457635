"""Chronicles of Darkness."""

from __future__ import annotations

from core.dice.faces import Condition
from core.dice.game import Game, Parameter, Written, dice
from core.dice.modifiers import Count, Explode, Explosion, Mark
from core.dice.procedure import Outcome, Procedure, Step
from core.messages import N_


def procedure(pool: int, again: int) -> Procedure:
    rolled_again = Explode(Explosion.ADD, (Condition(">=", again),))
    roll = Step("roll", dice(pool, 10, rolled_again, Count(Mark.SUCCESS, Condition(">=", 8))))
    outcomes = (
        Outcome("exceptional", N_("exceptional success"), roll.total >= 5),
        Outcome("success", N_("success"), roll.total >= 1),
        Outcome("failure", N_("failure")),
    )
    return Procedure((roll,), roll.total, outcomes, counts_successes=True)


GAME = Game(
    name="wod",
    aliases=("cofd",),
    title=N_("Chronicles of Darkness"),
    rules=N_(
        "Each d10 that shows 8 or more is a success, and a 10 adds another die. Five successes are exceptional."
    ),
    examples={"wod 7": N_("seven dice"), "wod 7 again 9": N_("nines add a die too")},
    parameters=(
        Parameter("pool", Written.BARE, 1, 100),
        Parameter("again", Written.AFTER_NAME, 8, 10, default=10),
    ),
    procedure=procedure,
)
