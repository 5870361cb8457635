"""Savage Worlds."""

from __future__ import annotations

from core.dice.formula import highest
from core.dice.game import MODIFIER, Bonus, Game, Parameter, Written, dice
from core.dice.modifiers import Explode, Explosion
from core.dice.procedure import Announcement, Outcome, Procedure, Step
from core.messages import N_, NC_

_ACES = Explode(Explosion.COMPOUND)
_POINTS_A_RAISE = 4


def procedure(die: int, modifier: Bonus, tn: int) -> Procedure:
    trait = Step("trait", dice(1, die, _ACES), caption=NC_("die", "trait"))
    wild = Step("wild", dice(1, 6, _ACES), caption=NC_("die", "wild"))
    total = highest(trait.total, wild.total) + modifier.fixed + modifier.rolled
    not_both_ones = trait.total + wild.total > 2
    succeeds = not_both_ones & (total >= tn)
    raises = (total - tn) // _POINTS_A_RAISE
    outcomes = (
        Outcome(
            "two_raises",
            N_("two raises or more"),
            succeeds & (raises >= 2),
            announcement=Announcement(N_("success with {n} raises"), raises),
        ),
        Outcome("raise", N_("success with a raise"), succeeds & (raises >= 1)),
        Outcome("success", N_("success"), succeeds),
        Outcome("failure", N_("failure"), not_both_ones),
        Outcome("critical_failure", N_("critical failure")),
    )
    return Procedure((trait, wild, *modifier.steps), total, outcomes)


GAME = Game(
    name="sw",
    aliases=("swade",),
    title=N_("Savage Worlds"),
    rules=N_(
        "The better of the trait die and a wild d6, both of which explode, must reach the target. Each 4 over it is a raise. Two ones are a critical failure."
    ),
    examples={
        "sw d8": N_("a trait of d8, against 4"),
        "sw d8+1 tn 6": N_("with a modifier, against 6"),
    },
    parameters=(
        Parameter("die", Written.AS_DIE, 4, 12),
        MODIFIER,
        Parameter("tn", Written.AFTER_NAME, 1, 30, default=4, aliases=("dc", "vs")),
    ),
    procedure=procedure,
)
