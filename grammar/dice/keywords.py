"""Patterns for the notation's keywords in other languages. Its English ones are in the grammar."""

from grammar.vocabulary import pattern_for

ADVANTAGE = pattern_for("dice.advantage")
DISADVANTAGE = pattern_for("dice.disadvantage")
EITHER_ADVANTAGE = f"(?:{ADVANTAGE}|{DISADVANTAGE})"
CRIT = pattern_for("dice.crit")
DC = pattern_for("dice.dc")
DAMAGE = pattern_for("dice.damage")
PLUS = pattern_for("dice.plus")
MINUS = pattern_for("dice.minus")
