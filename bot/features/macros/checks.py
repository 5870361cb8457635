"""Check macros before they are stored."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from bot.chat.command import MAX_MESSAGE
from bot.chat.reply import Line
from bot.chat.wording.general import shortened
from bot.features.dice.wording import mistakes as dice_problems
from bot.features.macros import export_file as macro_file
from bot.features.macros.queries import MAX_MACROS
from bot.locales import Translator
from core.mistakes import Problem
from grammar.dice.macros import MAX_NAME, is_reserved, is_word
from grammar.dice.mistakes import Slip
from grammar.dice.parser import parse_dice
from grammar.text import fold

_FAULTS_SHOWN = 5


def name_fault(t: Translator, name: str) -> Line | None:
    if not is_word(name):
        return t.line(
            "A macro's name is one word of up to {limit} letters and digits, starting with a letter.",
            limit=MAX_NAME,
        )
    if is_reserved(name):
        return t.line(
            "“{name}” already means something in a roll, so it cannot name a macro.", name=name
        )
    return None


def check(
    t: Translator, content: bytes, usable: Mapping[str, str]
) -> tuple[dict[str, str], list[Line], list[Line]]:
    """The macros in a file, what stops it from being imported, and what is only worth a warning."""
    lines = list(islice(macro_file.read(content), MAX_MACROS + 1))
    if not 0 < len(lines) <= MAX_MACROS:
        return {}, [t.line("The file must hold from 1 to {limit} macros.", limit=MAX_MACROS)], []
    new: dict[str, str] = {}
    places: dict[str, int] = {}
    faults: list[tuple[int, Line]] = []
    for number, typed, text in lines:
        name = fold(typed).lower()
        if text is None or len(text) > MAX_MESSAGE:
            faults.append(
                (
                    number,
                    t.line("“{found}” is not of the form `name = roll`.", found=shortened(typed)),
                )
            )
        elif fault := name_fault(t, name):
            faults.append((number, fault))
        elif new.setdefault(name, text) != text:
            faults.append(
                (
                    number,
                    t.line("“{name}” is already on line {line}.", name=name, line=places[name]),
                )
            )
        places.setdefault(name, number)
    warnings: list[tuple[int, Line]] = []
    for name, text in new.items():
        try:
            parse_dice(f"{name}+0" if text.isdecimal() else name, {**usable, **new})
        except Problem as problem:
            # It may use a macro of another chat, and an export must always load again.
            found = warnings if problem.kind is Slip.UNKNOWN_WORD else faults
            found.append((places[name], dice_problems.cause(t, problem)))

    def worded(found: list[tuple[int, Line]]) -> list[Line]:
        first = sorted(found, key=lambda each: each[0])[:_FAULTS_SHOWN]
        return [t.line("Line {line}: {fault}", line=number, fault=fault) for number, fault in first]

    return new, worded(faults), worded(warnings)
