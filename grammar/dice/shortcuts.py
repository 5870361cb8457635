"""Read everyday rolls with less work."""

from __future__ import annotations

import re
from dataclasses import replace

from cachetools import LRUCache

from core.budget import Budget
from grammar.dice.habits import Dialect
from grammar.dice.parser import DiceMessage, parse_dice

_SHORT_ROLL = re.compile(r"(?P<roll>[^#＃;；!！/／\[【]{1,40}?)(?: # (?P<label>[^\W0-9][^;；]*))?")

_remembered: LRUCache[tuple[str, Dialect, bool], DiceMessage] = LRUCache(500)


def parse_remembering(text: str, budget: Budget, dialect: Dialect, asks_odds: bool) -> DiceMessage:
    """A table types the same few rolls all evening, so those are parsed once, whatever their label."""

    def parse(written: str) -> DiceMessage:
        return parse_dice(written, budget=budget, dialect=dialect, asks_odds=asks_odds)

    found = _SHORT_ROLL.fullmatch(text)
    if not found:
        return parse(text)
    key = found["roll"], dialect, asks_odds
    if key not in _remembered:
        _remembered[key] = parse(found["roll"])
    message, label = _remembered[key], " ".join((found["label"] or "").split())
    if not label:
        return message
    question, *others = message.questions
    if question.label or others or message.notes:  # the label has to be worked into those
        return parse(text)
    notation = f"{message.notation} # {found['label']}"
    return replace(message, questions=(replace(question, label=label),), notation=notation)
