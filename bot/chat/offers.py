"""Buttons that run a command: one reading of what was typed, or the question to ask next."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from bot.chat.reply import Button, Reply
from bot.storage.button_states import ButtonState
from bot.storage.formats import StoredFormat, UnreadableDocument

_LONGEST_LABEL = 40  # that a phone shows whole
_QUESTIONS_IN_A_ROW = 2


@dataclass(frozen=True, slots=True)
class Offers:
    commands: tuple[str, ...]
    subject: str = ""
    next_questions: tuple[str, ...] = ()


class Pressed(NamedTuple):
    command: str = ""  # empty if the button is none of these
    subject: str = ""
    is_for_anyone: bool = False


FORMAT = StoredFormat("offers", Offers)


def attach(reply: Reply) -> None:
    commands = tuple(dict.fromkeys(reply.offers))
    if commands:
        reply.data["offers"] = list(commands)
    questions = tuple(question.command for question in reply.next_questions)
    reply.state = Offers(commands, reply.subject, questions)
    labels = [_label(reply.offer_labels.get(command, command)) for command in commands]
    if len(set(labels)) < len(labels):
        labels = [f"{number}. {label}" for number, label in enumerate(_ends(commands), 1)]
    reply.buttons = [[Button(label, str(index))] for index, label in enumerate(labels)]
    buttons = [
        Button(_label(question.label), str(index))
        for index, question in enumerate(reply.next_questions, len(commands))
    ]
    for first in range(0, len(buttons), _QUESTIONS_IN_A_ROW):
        reply.buttons.append(buttons[first : first + _QUESTIONS_IN_A_ROW])


def _label(command: str) -> str:
    return command if len(command) <= _LONGEST_LABEL else command[: _LONGEST_LABEL - 1] + "…"


def _ends(commands: tuple[str, ...]) -> list[str]:
    """From the last words that they all share, since their beginnings do not tell them apart."""
    words = [command.split(" ") for command in commands]
    shared = list(takewhile(lambda alike: len(set(alike)) == 1, zip(*words, strict=False)))
    start = max(len(shared) - 2, 0)
    return [_label("…" * bool(start) + " ".join(own[start:])) for own in words]


def pressed(stored: ButtonState, action: str) -> Pressed:
    try:
        offers = FORMAT.from_json(stored.state)
    except UnreadableDocument:
        return Pressed()
    for index, command in enumerate((*offers.commands, *offers.next_questions)):
        if str(index) == action:
            return Pressed(command, offers.subject, is_for_anyone=index >= len(offers.commands))
    return Pressed()
