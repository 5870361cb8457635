"""Check macros before they are stored."""

from __future__ import annotations

from collections.abc import Mapping

from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.work import Allowance
from bot.features.dice.asking_back import Asking, refusal_for
from core.mistakes import Mistake
from grammar.dice.names import MAX_NAME, Macro, is_reserved, is_word
from grammar.dice.parser import DiceMessage
from grammar.dice.saving import define

MAX_MACROS = 200  # on one shelf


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


def check_macro(
    asking: Asking, name: str, roll: str, usable: Mapping[str, Macro], allowance: Allowance
) -> tuple[Macro, DiceMessage]:
    """With how it was understood. Raises `Refused` if it was not."""
    budget = allowance.budget()
    try:
        return define(name, roll, usable, budget, asking.dialect)
    except Mistake as mistake:
        raise refusal_for(asking, mistake, roll, usable, budget) from None
