"""A cap on work that needs no clock.

Every step prices itself from the sizes of its inputs and pays before it runs, so the same
question takes the same route on every machine. Prices are seconds on one modern core.
"""

from __future__ import annotations

import math

NUMPY_CALL = 1.5e-6
ELEMENT = 1.5e-9
SORTED_ELEMENT = 6e-8
MATRIX_PRODUCT = 4.5e-11  # one multiply-add
DIRECT_PRODUCT = 1.5e-10  # one multiply-add of np.convolve

# No array may hold more, which keeps a whole question under about 300 MB.
MAX_CELLS = 4_000_000


class TooCostly(Exception):
    """The next step does not fit. The whole needs at least `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self.seconds = seconds


class Budget:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.spent = 0.0

    @classmethod
    def unlimited(cls) -> Budget:
        return cls(math.inf)

    def expect(self, seconds: float, cells: float = 0) -> None:
        """Give up now if work that will be paid for step by step cannot fit."""
        if cells > MAX_CELLS:
            raise TooCostly(math.inf)
        if self.spent + seconds > self.seconds:
            raise TooCostly(self.spent + seconds)

    def pay(self, seconds: float, cells: float = 0) -> None:
        self.expect(seconds, cells)
        self.spent += seconds
