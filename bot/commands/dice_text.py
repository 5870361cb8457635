"""Read the dice in a request, for every command that takes some."""

from __future__ import annotations

from bot.reply import Refused
from bot.request import Request
from bot.wording import dice_problems
from core.problems import Problem
from grammar.dice.parser import Message, parse_dice


def read_dice(request: Request, command: str, text: str) -> Message:
    try:
        return parse_dice(text)
    except Problem as problem:
        offers = [offer for offer in problem.offers if offer and _works(offer)]
        raise Refused(*dice_problems.explain(request.t, problem, command, text, offers)) from None


def _works(text: str) -> bool:
    try:
        parse_dice(text)
    except Problem:
        return False
    return True
