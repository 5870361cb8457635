"""What each modifier means. The roller, the counter and the simulator all ask these classes.

There are four families, in the order in which they act:

- `Reroll`, `Clamp` and `KeepMatching` change one die. `settle` does it to a thrown die and `reshape`
  to its odds.
- `Explode` adds to a die or to the pool.
- `Keep` picks a window of the dice, ranked from the highest.
- `Count` scores each die that is left.

`Sort` and `CriticalRange` change only how a roll is shown.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import assert_never, overload

from core.dice.faces import Condition, Faces, Run, any_holds
from core.dice.source import DiceSource
from core.distribution import Ints

REROLLS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Reroll:
    when: tuple[Condition, ...]
    until_clear: bool

    @property
    def order(self) -> int:
        return 0 if self.until_clear else 1

    def reshape(self, faces: Faces) -> Faces:
        hit, rest = faces.partition(self.when)
        if self.until_clear:
            return rest.weighted(1 / rest.mass) if rest else rest
        return hit.weighted(hit.mass).joined(rest.weighted(1 + hit.mass))

    def settle(self, throw: Callable[[], list[int]], faces: Faces, source: DiceSource) -> list[int]:
        """Every face shown in turn; the last one counts."""
        shown = throw()
        if not self.until_clear:
            return shown + throw() if any_holds(self.when, shown[-1]) else shown
        while any_holds(self.when, shown[-1]):
            if len(shown) >= REROLLS_SHOWN:  # d1000000rr>1 would go on and on: skip to its end
                return [*shown, self.reshape(faces).roll(source)]
            shown += throw()
        return shown

    def __str__(self) -> str:
        return "".join(
            f"{'rr' if self.until_clear else 'ro'}{condition}" for condition in self.when
        )


@dataclass(frozen=True, slots=True)
class Clamp:
    bound: int
    is_minimum: bool
    order = 2

    @property
    def when(self) -> tuple[Condition, ...]:
        return (Condition("<=" if self.is_minimum else ">=", self.bound),)

    def reshape(self, faces: Faces) -> Faces:
        hit, rest = faces.partition(self.when)
        return rest.joined(Faces((Run(self.bound, self.bound, hit.mass),))) if hit else rest

    def settle(self, throw: Callable[[], list[int]], faces: Faces, source: DiceSource) -> list[int]:
        shown = throw()
        moved = shown[-1] != self.bound and any_holds(self.when, shown[-1])
        return [*shown, self.bound] if moved else shown

    def __str__(self) -> str:
        return f"{'min' if self.is_minimum else 'max'}{self.bound}"


@dataclass(frozen=True, slots=True)
class KeepMatching:
    """Any other die counts as 0."""

    matching: Condition

    order = 3

    @property
    def when(self) -> tuple[Condition, ...]:
        return (self.matching,)

    def reshape(self, faces: Faces) -> Faces:
        kept, others = faces.partition(self.when)
        zeros, kept = kept.partition((Condition("=", 0),))
        nothing = zeros.mass + others.mass
        return kept.joined(Faces((Run(0, 0, nothing),))) if nothing else kept

    def settle(self, throw: Callable[[], list[int]], faces: Faces, source: DiceSource) -> list[int]:
        return throw()  # the roller strikes it out, so that its face is still shown

    def __str__(self) -> str:
        return f"k{self.matching.relation}{self.matching.value}"


class Explosion(Enum):
    ADD = "!"
    ONCE = "!o"
    COMPOUND = "!!"
    PENETRATE = "!p"


@dataclass(frozen=True, slots=True)
class Explode:
    kind: Explosion
    when: tuple[Condition, ...] = ()  # empty: the top face

    @property
    def chains(self) -> bool:
        """Whether an extra die can explode too."""
        return self.kind is not Explosion.ONCE

    @property
    def compounds(self) -> bool:
        """Whether extra dice join the die that exploded rather than the pool."""
        return self.kind is Explosion.COMPOUND

    @property
    def penalty(self) -> int:
        """What an extra die loses, after its face has decided whether it explodes."""
        return int(self.kind is Explosion.PENETRATE)

    def __str__(self) -> str:
        text = (
            "".join(f"{self.kind.value}{condition}" for condition in self.when) or self.kind.value
        )
        return text.replace("!=", "e=") if self.kind is Explosion.ADD else text  # not "unequal"


class Pick(Enum):
    KEEP_HIGHEST = "kh"
    KEEP_LOWEST = "kl"
    KEEP_MIDDLE = "km"
    DROP_HIGHEST = "dh"
    DROP_LOWEST = "dl"


@dataclass(frozen=True, slots=True)
class Keep:
    pick: Pick
    count: int

    def window(self, start: int, stop: int) -> tuple[int, int]:
        """The ranks that survive out of `start` to `stop`, where rank 0 is the highest die."""
        count = min(self.count, stop - start)
        match self.pick:
            case Pick.KEEP_HIGHEST:
                return start, start + count
            case Pick.KEEP_LOWEST:
                return stop - count, stop
            case Pick.DROP_HIGHEST:
                return start + count, stop
            case Pick.DROP_LOWEST:
                return start, stop - count
            case Pick.KEEP_MIDDLE:  # an odd die out is dropped from the bottom
                start += (stop - start - count) // 2
                return start, start + count
            case _:
                assert_never(self.pick)

    def __str__(self) -> str:
        return f"{self.pick.value}{self.count}"


class Mark(Enum):
    SUCCESS = "cs"
    FAILURE = "f"
    DOUBLE = "ds"


@dataclass(frozen=True, slots=True)
class Count:
    mark: Mark
    when: Condition

    def __str__(self) -> str:
        # After `f` and `ds` a bare number means "at most" and "at least", so spell it out.
        return f"{self.mark.value}{self.when.relation}{self.when.value}"


@dataclass(frozen=True, slots=True)
class Sort:
    descending: bool

    def __str__(self) -> str:
        return "sd" if self.descending else "sa"


@dataclass(frozen=True, slots=True)
class CriticalRange:
    """The faces of a d20 that are pointed out, in place of its 20 or its 1."""

    is_fumble: bool
    when: Condition

    def __str__(self) -> str:
        return f"{'fumble' if self.is_fumble else 'crit'}{self.when}"


Adjustment = Reroll | Clamp | KeepMatching
Modifier = Adjustment | Explode | Keep | Count | Sort | CriticalRange


def window(keeps: tuple[Keep, ...], size: int) -> tuple[int, int]:
    start, stop = 0, size
    for keep in keeps:
        start, stop = keep.window(start, stop)
    return start, stop


@overload
def score(counts: tuple[Count, ...], value: int) -> int: ...
@overload
def score(counts: tuple[Count, ...], value: Ints) -> Ints: ...
def score(counts: tuple[Count, ...], value: int | Ints) -> int | Ints:
    """What a kept die adds to the total: its value, unless successes are counted."""
    if not counts:
        return value
    success, failure, double = (
        any_holds((count.when for count in counts if count.mark is mark), value) for mark in Mark
    )
    return 1 * (success | double) + 1 * double - 1 * failure
