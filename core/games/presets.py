"""The games. A new one is one `Game` here, and the names of its outcomes in the wording."""

from __future__ import annotations

from typing import Any

from core.dice.arithmetic import OPERATIONS
from core.dice.expression import FATE, Chain, Dice, Expression, Group, Number
from core.dice.faces import Condition
from core.dice.modifiers import Count, Explode, Explosion, Keep, Mark, Modifier, Pick
from core.games.model import Arguments, Game, Parameter, Part, Tally

Verdict = tuple[Any, dict[str, Any]]

_BONUS = Parameter("modifier", -100, 100, 0, ("+",))
_HIGHEST, _LOWEST = Keep(Pick.KEEP_HIGHEST, 1), Keep(Pick.KEEP_LOWEST, 1)
_larger, _smaller = OPERATIONS["max"], OPERATIONS["min"]


def _d(count: int, faces: int | tuple[int, ...], *modifiers: Modifier) -> Dice:
    return Dice(Number(count), faces if isinstance(faces, tuple) else Number(faces), modifiers)


def _plus(dice: Expression, a: Arguments) -> Expression:
    bonus = a["modifier"]
    return Chain(dice, (("+" if bonus > 0 else "-", Number(abs(bonus))),)) if bonus else dice


def _pool(most: int, fewest: int = 1) -> Parameter:
    return Parameter("dice", fewest, most)


PBTA = Game(
    "pbta",
    "pbta +1",
    (_BONUS,),
    lambda a: [_plus(_d(2, 6), a)],
    lambda a, total: (total, {"strong": total >= 10, "weak": total >= 7, "miss": True}),
)


def _blades(a: Arguments, *seen: Any) -> Verdict:
    if a["dice"]:
        fours, fives, sixes, twos, threes = seen
        best = 1
        for face, shown in ((2, twos), (3, threes), (4, fours), (5, fives), (6, sixes)):
            best = _larger(best, face * (shown > 0))
    else:
        (best,), sixes = seen, 0
    return best, {
        "critical": sixes > 1,
        "success": best == 6,
        "partial": best >= 4,
        "failure": True,
    }


BLADES = Game(
    "blades",
    "blades 2",
    (_pool(12, 0),),
    lambda a: [
        Tally(_d(a["dice"], 6), tuple(range(face, face + 1) for face in (4, 5, 6, 2, 3)))
        if a["dice"]
        else _d(2, 6, _LOWEST)
    ],
    _blades,
    aliases=("bitd",),
)


def _coc(a: Arguments, units: Any, *tens: Any) -> Verdict:
    best, *others = [each + units + 100 * (each + units == 0) for each in tens]
    for other in others:
        best = (_smaller if a["bonus"] > a["penalty"] else _larger)(best, other)
    skill = a["skill"]
    fumbles = best >= (96 if skill < 50 else 100)
    return best, {
        "critical": best == 1,
        "extreme": best <= skill // 5,
        "hard": best <= skill // 2,
        "regular": best <= min(skill, 99),
        "failure": fumbles ^ True,
        "fumble": True,
    }


COC = Game(
    "coc",
    "coc 45 bonus",
    (
        Parameter("skill", 1, 199),
        Parameter("bonus", 0, 2, 0, ("bonus", "奖励骰", "奖励", "獎勵"), alone=1),
        Parameter("penalty", 0, 2, 0, ("penalty", "惩罚骰", "惩罚", "懲罰"), alone=1),
    ),
    lambda a: [
        _d(1, tuple(range(10))),
        *[_d(1, tuple(range(0, 100, 10)))] * (1 + abs(a["bonus"] - a["penalty"])),
    ],
    _coc,
)


def _savage(a: Arguments, trait: Any, wild: Any) -> Verdict:
    total = _larger(trait, wild) + a["modifier"]
    over = (total - a["tn"]) * ((trait > 1) | (wild > 1)) - (trait + wild == 2)
    return total, {
        "two_raises": over >= 8,
        "raise": over >= 4,
        "success": over >= 0,
        "failure": trait + wild > 2,
        "critical_failure": True,
    }


SAVAGE_WORLDS = Game(
    "sw",
    "sw d8",
    (Parameter("die", 4, 12, None, ("d",)), _BONUS, Parameter("tn", 1, 30, 4, ("tn", "dc", "vs"))),
    lambda a: [_d(1, sides, Explode(Explosion.COMPOUND)) for sides in (a["die"], 6)],
    _savage,
    aliases=("swade",),
)


def _darkness(a: Arguments, successes: Any) -> Verdict:
    return successes, {"exceptional": successes >= 5, "success": successes >= 1, "failure": True}


WORLD_OF_DARKNESS = Game(
    "wod",
    "wod 7",
    (_pool(100), Parameter("again", 8, 10, 10, ("again",))),
    lambda a: [
        _d(
            a["dice"],
            10,
            Explode(Explosion.ADD, (Condition(">=", a["again"]),)),
            Count(Mark.SUCCESS, Condition(">=", 8)),
        )
    ],
    _darkness,
    aliases=("cofd",),
)


def _vampire(
    a: Arguments, hits: Any, tens: Any, hungry_hits: Any, hungry_tens: Any, skulls: Any
) -> Verdict:
    pairs = (tens + hungry_tens) // 2
    successes = hits + hungry_hits + 2 * pairs
    wins = successes >= a["difficulty"]
    return successes, {
        "critical": wins & (pairs > 0) & (hungry_tens == 0),
        "messy_critical": wins & (pairs > 0),
        "success": wins,
        "failure": skulls == 0,
        "bestial_failure": True,
    }


def _vampire_dice(a: Arguments) -> list[Part]:
    hungry, sets = min(a["hunger"], a["dice"]), (range(6, 11), range(10, 11))
    return [Tally(_d(a["dice"] - hungry, 10), sets), Tally(_d(hungry, 10), (*sets, range(1, 2)))]


VAMPIRE = Game(
    "v5",
    "v5 6 hunger 2",
    (
        _pool(40),
        Parameter("hunger", 0, 5, 0, ("hunger", "饥渴", "飢渴")),
        Parameter("difficulty", 1, 40, 1, ("difficulty", "diff", "dc", "vs", "难度", "難度")),
    ),
    _vampire_dice,
    _vampire,
)


def _shadowrun(a: Arguments, hits: Any, ones: Any) -> Verdict:
    clean = 2 * ones <= a["dice"]
    return hits, {
        "success": clean & (hits >= a["threshold"]),
        "glitch": (clean ^ True) & (hits > 0),
        "failure": clean,
        "critical_glitch": True,
    }


SHADOWRUN = Game(
    "sr",
    "sr 12",
    (_pool(100), Parameter("threshold", 1, 100, 1, ("threshold", "dc", "vs"))),
    lambda a: [Tally(_d(a["dice"], 6), (range(5, 7), range(1, 2)))],
    _shadowrun,
    aliases=("shadowrun",),
)

_LADDER = "legendary epic fantastic superb great good fair average mediocre poor"

FATE_LADDER = Game(
    "fate",
    "fate +2",
    (_BONUS,),
    lambda a: [_plus(_d(4, FATE), a)],
    lambda a, total: (
        total,
        {name: total >= 8 - rung for rung, name in enumerate(_LADDER.split())} | {"terrible": True},
    ),
)

STANDARD_ARRAY = 15 + 14 + 13 + 12 + 10 + 8

STATS = Game(
    "stats",
    "stats",
    (),
    lambda a: [Group((_d(4, 6, Keep(Pick.DROP_LOWEST, 1)),) * 6)],
    lambda a, total: (
        total,
        {
            "above_standard": total > STANDARD_ARRAY,
            "standard": total == STANDARD_ARRAY,
            "below_standard": True,
        },
    ),
)


def _attack_die(a: Arguments) -> list[Part]:
    edge = a["adv"] - a["dis"]
    return [_plus(_d(2, 20, _HIGHEST if edge > 0 else _LOWEST) if edge else _d(1, 20), a)]


def _attack(a: Arguments, total: Any) -> Verdict:
    natural = total - a["modifier"]
    lands = (
        {"hit": (natural > 1) & (total >= a["ac"])}
        if "ac" in a
        else {"unless_blocked": natural > 1}
    )
    return total, {"critical": natural == 20, **lands, "miss": True}


ATTACK = Game(
    "attack",
    "attack +7 ac 15 dmg 2d6+4",
    (
        _BONUS,
        Parameter("adv", 0, 1, 0, ("adv", "advantage", "优势", "優勢"), alone=1),
        Parameter("dis", 0, 1, 0, ("dis", "disadv", "disadvantage", "劣势", "劣勢"), alone=1),
        Parameter("ac", 0, 200, None, ("ac", "vs", "dc"), optional=True),
    ),
    _attack_die,
    _attack,
    aliases=("攻击", "攻擊"),
    deals_damage=True,
)

GAMES = {
    game.name: game
    for game in (
        PBTA,
        BLADES,
        COC,
        SAVAGE_WORLDS,
        WORLD_OF_DARKNESS,
        VAMPIRE,
        SHADOWRUN,
        FATE_LADDER,
        STATS,
        ATTACK,
    )
}
