"""Where a roll's randomness comes from."""

from __future__ import annotations

import random
from dataclasses import dataclass
from typing import Protocol


class DiceSource(Protocol):
    def roll_die(self, sides: int) -> int:
        """From 1 to `sides`, each as likely as any other."""


@dataclass(frozen=True, slots=True)
class RandomDice:
    rng: random.Random

    def roll_die(self, sides: int) -> int:
        return self.rng.randint(1, sides)
