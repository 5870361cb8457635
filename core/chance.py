"""A probability, with what is known about it beyond its floating-point value."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from fractions import Fraction

Z_95 = 1.96
SMALL_DENOMINATOR = 1300  # admits 4d6 (1,296 throws) and ten coin tosses


@dataclass(frozen=True, slots=True)
class Chance:
    """`p` and its complement `q` are worked out apart, so both stay accurate near zero."""

    p: float
    q: float
    possible: bool = True
    certain: bool = False
    trials: int | None = None  # set when simulated
    resolution: float = 1e-300  # below this, `p` or `q` is only known to be small
    fraction: Fraction | None = None
    half_width: float | None = None  # the margin, where the trials alone do not give it

    @classmethod
    def of(cls, p: float, trials: int | None = None) -> Chance:
        """For figures that cannot underflow. A simulation proves neither end."""
        p = min(max(p, 0.0), 1.0)
        if trials:
            return cls(p, 1 - p, trials=trials, resolution=1 / trials)
        return cls(p, 1 - p, possible=p > 0, certain=p == 1)

    @classmethod
    def exactly(cls, fraction: Fraction) -> Chance:
        small = 1 < fraction.denominator <= SMALL_DENOMINATOR
        return cls(
            float(fraction),
            float(1 - fraction),
            possible=fraction > 0,
            certain=fraction == 1,
            fraction=fraction if small else None,
        )

    @property
    def opposite(self) -> Chance:
        """The chance that it does not happen."""
        return replace(
            self,
            p=self.q,
            q=self.p,
            possible=not self.certain,
            certain=not self.possible,
            fraction=1 - self.fraction if self.fraction else None,
        )

    @property
    def margin(self) -> float:
        """Half the 95% interval of a simulated figure, at least the "rule of three"."""
        if not self.trials:
            return 0.0
        if self.half_width is not None:
            return self.half_width
        return max(Z_95 * math.sqrt(self.p * self.q / self.trials), 3 / self.trials)


def small_fraction(p: float, rarest: float) -> Fraction | None:
    """The small fraction that `p` equals, given the chance of the rarest outcome behind it.

    With very rare outcomes, being close to a fraction no longer shows being equal to it.
    """
    if rarest < 1e-9:
        return None
    fraction = Fraction(p).limit_denominator(SMALL_DENOMINATOR)
    equal = fraction.denominator > 1 and abs(fraction - p) < 1e-14
    return fraction if equal else None
