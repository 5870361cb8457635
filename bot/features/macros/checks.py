"""Check macros before they are stored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from bot.chat.command import MAX_MESSAGE
from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.wording.general import shortened
from bot.chat.work import Allowance
from bot.features.dice.reading import refusal_for
from bot.features.dice.wording import mistakes
from bot.features.macros import export_file
from core.budget import Budget
from core.mistakes import Mistake
from grammar.dice.macros import MAX_NAME, is_bare_number, is_reserved, is_word, macro_name
from grammar.dice.mistakes import NotationMistake
from grammar.dice.parser import DiceMessage, parse_dice

MAX_MACROS = 200  # on one shelf
_LINES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class CheckedFile:
    macros: dict[str, str] = field(default_factory=dict)
    errors: list[Line] = field(default_factory=list)  # any of which stops the import
    warnings: list[Line] = field(default_factory=list)


def name_error(t: Translator, name: str) -> Line | None:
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


def _try_macro(name: str, macros: Mapping[str, str], budget: Budget | None = None) -> DiceMessage:
    """Raises `Mistake` unless it can be used. A bare number is used as part of a sum."""
    return parse_dice(f"{name}+0" if is_bare_number(macros[name]) else name, macros, budget)


def check_macro(
    t: Translator,
    command: str,
    name: str,
    roll: str,
    usable: Mapping[str, str],
    allowance: Allowance,
) -> str:
    """Returns the roll as it was understood, or raises `Refused`."""
    known, budget = {**usable, name: roll}, allowance.budget()
    try:
        if not is_bare_number(roll):
            parse_dice(roll, known, budget)  # so that a mistake is placed in what was typed
        questions = _try_macro(name, known, budget).questions
    except Mistake as mistake:
        raise refusal_for(t, mistake, f"{command} save {name}", roll, usable, budget) from None
    return roll if is_bare_number(roll) else "; ".join(question.mechanics for question in questions)


def check_file(t: Translator, content: bytes, usable: Mapping[str, str]) -> CheckedFile:
    lines = list(islice(export_file.read(content), MAX_MACROS + 1))
    if not 0 < len(lines) <= MAX_MACROS:
        error = t.line("The file must hold from 1 to {limit} macros.", limit=MAX_MACROS)
        return CheckedFile(errors=[error])

    new: dict[str, str] = {}
    first_lines: dict[str, int] = {}
    errors: dict[int, Line] = {}
    for number, typed_name, roll in lines:
        name = macro_name(typed_name)
        if roll is None or len(roll) > MAX_MESSAGE:
            errors[number] = t.line(
                "“{found}” is not of the form `name = roll`.", found=shortened(typed_name)
            )
        elif bad_name := name_error(t, name):
            errors[number] = bad_name
        elif name not in new:
            new[name], first_lines[name] = roll, number
        elif new[name] != roll:
            errors[number] = t.line(
                "“{name}” is already on line {line}.", name=name, line=first_lines[name]
            )

    warnings: dict[int, Line] = {}
    known = {**usable, **new}
    for name in new:
        try:
            _try_macro(name, known)
        except Mistake as mistake:
            # It may use a macro of another chat, and an export must always load again.
            found = warnings if mistake.kind is NotationMistake.UNKNOWN_WORD else errors
            found[first_lines[name]] = mistakes.cause(t, mistake)
    return CheckedFile(new, _by_line(t, errors), _by_line(t, warnings))


def _by_line(t: Translator, found: Mapping[int, Line]) -> list[Line]:
    return [
        t.line("Line {line}: {fault}", line=number, fault=found[number])
        for number in sorted(found)[:_LINES_SHOWN]
    ]
