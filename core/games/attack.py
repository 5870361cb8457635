"""A 5th-edition attack."""

from __future__ import annotations

from core.dice.expression import Dice, Expression, doubled_dice
from core.dice.game import MODIFIER, Bonus, Game, Parameter, Written, dice, plus
from core.dice.modifiers import Keep, Pick
from core.dice.procedure import Announcement, Outcome, Procedure, Step, Sweep
from core.messages import N_, NC_

_ARMOUR_CLASSES = range(10, 22, 2)


def _d20(adv: int, dis: int) -> Dice:
    if adv == dis:
        return dice(1, 20)
    return dice(2, 20, Keep(Pick.KEEP_HIGHEST if adv else Pick.KEEP_LOWEST, 1))


def procedure(
    modifier: Bonus, adv: int, dis: int, ac: int | None = None, damage: Expression | None = None
) -> Procedure:
    roll = Step("roll", plus(_d20(adv, dis), modifier.fixed))
    steps = (roll, *modifier.steps)
    natural = roll.total - modifier.fixed
    total = roll.total + modifier.rolled if modifier.dice else roll.total
    critical = Outcome(
        "critical",
        NC_("outcome", "critical"),
        natural.equals(20),
        damage=doubled_dice(damage) if damage else None,
    )
    miss = Outcome("miss", NC_("outcome", "miss"))

    def against(armour: int) -> Procedure:
        lands = (natural > 1) & (total >= armour)
        hit = Outcome("hit", NC_("outcome", "hit"), lands, damage=damage)
        return Procedure(steps, total, (critical, hit, miss), successes=("critical", "hit"))

    if ac is not None:
        return against(ac)
    unless_blocked = Outcome(
        "unless_blocked",
        N_("depends on AC"),
        natural > 1,
        announcement=Announcement(N_("hits AC {n} or lower"), total),
        damage=damage,
    )
    by_armour = Sweep(
        N_("AC"),
        NC_("column", "Hits"),
        tuple((armour, against(armour)) for armour in _ARMOUR_CLASSES),
    )
    return Procedure(steps, total, (critical, unless_blocked, miss), sweep=by_armour)


GAME = Game(
    name="attack",
    title=N_("An attack, 5th edition"),
    rules=N_(
        "A d20 plus the bonus must reach the armour class. A natural 1 misses, and a natural 20 hits and doubles the damage dice. Damage is never below 0."
    ),
    examples={
        "attack +7 ac 15 dmg 2d6+4": N_("an attack, with its damage"),
        "attack +7 adv": N_("with advantage, and no armour class given"),
    },
    parameters=(
        MODIFIER,
        Parameter("adv", Written.AFTER_NAME, 0, 1, default=0, alone=1, aliases=("advantage",)),
        Parameter(
            "dis", Written.AFTER_NAME, 0, 1, default=0, alone=1, aliases=("disadv", "disadvantage")
        ),
        Parameter("ac", Written.AFTER_NAME, 0, 200, optional=True, aliases=("vs", "dc")),
    ),
    takes_damage=True,
    procedure=procedure,
)
