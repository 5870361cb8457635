"""Dice: what an expression means, how it is rolled and how its odds are counted."""
