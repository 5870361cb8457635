"""An independent reading of the notation that lists every throw, sharing no core logic."""

import math
import operator
from collections import defaultdict
from fractions import Fraction
from itertools import product

from core.dice.expression import Call, Chain, Dice, Group, Labelled, Negative, Number
from core.dice.modifiers import Clamp, Count, Explode, Keep, KeepMatching, Reroll

RELATIONS = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
CUT_OFF = 1e-14  # throws rarer than this are not followed
ROUNDINGS = {"floor": math.floor, "ceil": math.ceil, "round": lambda x: math.floor(2 * x + 1) // 2}


class TooBig(Exception):
    pass


def tally(pairs):
    chances = defaultdict(float)
    for seen, (outcome, p) in enumerate(pairs):
        chances[outcome] += p
        if seen > 150_000:
            raise TooBig
    return dict(chances)


def pairwise(a, b, operation):
    return tally((operation(x, y), p * q) for x, p in a.items() for y, q in b.items())


def meets(conditions, face):
    return any(RELATIONS[each.relation](face, each.value) for each in conditions)


def one_die(faces, modifiers):
    rerolls = [each for each in modifiers if isinstance(each, Reroll)]
    always = [when for each in rerolls if each.until_clear for when in each.when]
    once = [when for each in rerolls if not each.until_clear for when in each.when]
    faces = [face for face in faces if not meets(always, face)]
    shown = [second if meets(once, first) else first for first, second in product(faces, faces)]
    for clamp in (each for each in modifiers if isinstance(each, Clamp)):
        shown = [(max if clamp.is_minimum else min)(face, clamp.bound) for face in shown]
    return tally((face, 1 / len(shown)) for face in shown)


def kept(pool, keep):
    """`pool` is sorted from the lowest."""
    n = min(keep.count, len(pool))
    spare = len(pool) - n
    return {
        "kh": pool[spare:],
        "kl": pool[:n],
        "dh": pool[:spare],
        "dl": pool[n:],
        "km": pool[(spare + 1) // 2 :][:n],
    }[keep.pick.value]


def chains(first, die, kind, when):
    """What a die showing `first` becomes."""
    if not meets(when, first):
        return {(first,): 1.0}
    done, going = [], {(first,): 1.0}
    while going:
        further = []
        for (chain, p), (face, q) in product(going.items(), die.items()):
            longer = tuple(sorted((*chain, face - (kind == "!p"))))
            again = kind != "!o" and meets(when, face)
            (further if again else done).append(((sum(longer),) if kind == "!!" else longer, p * q))
        going = {chain: p for chain, p in tally(further).items() if p > CUT_OFF}
        if len(done) > 20_000:
            raise TooBig
    return tally(done)


def joined(pools, more):
    merged = pairwise(pools, more, lambda a, b: tuple(sorted(a + b)))
    return {pool: p for pool, p in merged.items() if p > CUT_OFF}


def total(pool, modifiers):
    for matching in modifiers:
        if isinstance(matching, KeepMatching):
            pool = [face for face in pool if meets([matching.matching], face)]
    counts = [each for each in modifiers if isinstance(each, Count)]
    if not counts:
        return sum(pool)
    when = {mark: [c.when for c in counts if c.mark.value == mark] for mark in ("cs", "f", "ds")}
    return sum(
        (2 if meets(when["ds"], face) else meets(when["cs"], face)) - meets(when["f"], face)
        for face in pool
    )


def term(count, faces, modifiers):
    die, pools, exploded = one_die(faces, modifiers), {(): 1.0}, False
    for _ in range(count):
        pools = joined(pools, {(face,): p for face, p in die.items()})
    for modifier in modifiers:
        if isinstance(modifier, Keep):
            pools = tally((kept(pool, modifier), p) for pool, p in pools.items())
        elif isinstance(modifier, Explode) and not exploded:
            exploded = True
            when = [c for each in modifiers if isinstance(each, Explode) for c in each.when]
            when = when or [type("Top", (), {"relation": "=", "value": max(faces)})]
            becomes = {face: chains(face, die, modifier.kind.value, when) for face in die}
            results = []
            for pool, p in pools.items():
                grown = {(): p}
                for face in pool:
                    grown = joined(grown, becomes[face])
                results += grown.items()
                if len(results) > 30_000:
                    raise TooBig
            pools = tally(results)
    return tally((total(pool, modifiers), p) for pool, p in pools.items())


def chain(node, rounding="floor"):
    result = chances(node.first)
    for index, (sign, operand) in enumerate(node.rest, 1):
        rounded = ROUNDINGS[rounding if index == len(node.rest) else "floor"]
        operation = {
            "+": operator.add,
            "-": operator.sub,
            "*": operator.mul,
            "%": operator.mod,
        }.get(sign, lambda a, b, rounded=rounded: rounded(Fraction(a, b)))
        result = pairwise(result, chances(operand), operation)
    return result


def chances(node):
    """Total -> probability."""
    match node:
        case Number(value):
            return {value: 1.0}
        case Labelled(operand):
            return chances(operand)
        case Negative(operand):
            return {-value: p for value, p in chances(operand).items()}
        case Chain():
            return chain(node)
        case Call("abs", (operand,)):
            return tally((abs(value), p) for value, p in chances(operand).items())
        case Call("min" | "max" as name, (first, *others)):
            result = chances(first)
            for other in others:
                result = pairwise(result, chances(other), {"min": min, "max": max}[name])
            return result
        case Call(name, (operand,)):
            return chain(operand, name) if isinstance(operand, Chain) else chances(operand)
        case Group(members, modifiers):
            pools = {(): 1.0}
            for member in members:
                pools = joined(pools, {(value,): p for value, p in chances(member).items()})
            for keep in (each for each in modifiers if isinstance(each, Keep)):
                pools = tally((kept(pool, keep), p) for pool, p in pools.items())
            return tally((total(pool, modifiers), p) for pool, p in pools.items())
        case Dice(count, faces, modifiers):
            kinds = {faces: 1.0}
            if not isinstance(faces, tuple):
                kinds = {range(1, sides + 1): p for sides, p in chances(faces).items()}
            return tally(
                (value, p * q * r)
                for (n, p), (shown, q) in product(chances(count).items(), kinds.items())
                for value, r in term(n, shown, modifiers).items()
            )
    raise TypeError(node)
