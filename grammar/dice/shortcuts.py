"""Read everyday rolls with less work: once only, and without looking up anyone's macros."""

from __future__ import annotations

import re
from dataclasses import replace

from cachetools import LRUCache

from core.budget import Budget
from grammar.dice.parser import DiceMessage, parse_dice
from grammar.text import fold

_SHORT_ROLL = re.compile(
    r"(?P<dice>[0-9]{0,3}d[0-9a-z%+*/<>= -]{0,28}?)(?: # (?P<label>[^\W0-9][^;；]*))?"
)
_NAME_IN_A_SUM = re.compile(r"(?:vs\.?|versus|dc|[-+*/])\s*[^\W0-9]")


_remembered: LRUCache[str, DiceMessage] = LRUCache(500)


def parse_remembering(text: str, budget: Budget) -> DiceMessage:
    """A table types the same few rolls all evening, so those are parsed once, whatever their label."""
    found = _SHORT_ROLL.fullmatch(text)
    if not found:
        return parse_dice(text, budget=budget)
    dice, label = found["dice"], " ".join((found["label"] or "").split())
    if dice not in _remembered:
        _remembered[dice] = parse_dice(dice, budget=budget)
    message = _remembered[dice]
    if not label:
        return message
    (question,) = message.questions
    if question.label:  # the two have to be joined
        return parse_dice(text, budget=budget)
    return replace(message, questions=(replace(question, label=label),))


def may_use_macros(message: DiceMessage) -> bool:
    """Where a message reads without macros, only a label can hide one, as in "1d20 vs goblin"."""
    labels = (question.label for question in message.questions if question.label)
    return any(_NAME_IN_A_SUM.search(fold(label)) for label in labels)
