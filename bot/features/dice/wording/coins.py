"""Coins, told as heads and tails."""

from __future__ import annotations

from bot.chat.reply import Line, Style, stretch
from bot.chat.translator import Translator
from core.dice.results import QuestionResult
from grammar.dice.draws import HEADS


def roll_lines(t: Translator, heading: Line, rolled: QuestionResult, with_odds: bool) -> list[Line]:
    are_heads = [die.value == HEADS for die in rolled.results[0].steps[0].dice]
    faces = t.comma.join(t("heads") if is_heads else t("tails") for is_heads in are_heads)
    lines = [t.line("{heading}: {result}", heading=heading, result=stretch(faces, Style.BOLD))]
    if len(are_heads) > 1:
        lines.append(
            t.line(
                "Heads {heads} · tails {tails}", heads=sum(are_heads), tails=are_heads.count(False)
            )
        )
    if with_odds:
        lines.append(t.line("1 is heads and 2 is tails, each 50% · exact").as_optional())
    return lines
