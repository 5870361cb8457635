"""Add a message's remarks to its answer, with a button for each other reading."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Reply
from bot.chat.translator import Translator
from bot.features.dice.state import DiceState
from bot.features.dice.wording import remarks
from grammar.dice.mistakes import Note

_MOST_BUTTONS = 3


def add_hints(t: Translator, reply: Reply, notes: Sequence[Note]) -> None:
    reply.blocks += remarks.lines(t, notes)
    others = tuple(note.other for note in notes if note.other)[:_MOST_BUTTONS]
    if others and isinstance(reply.state, DiceState):
        reply.state = replace(reply.state, others=others)
        reply.buttons.append(remarks.buttons(others))
