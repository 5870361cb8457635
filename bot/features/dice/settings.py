"""A chat's choices about dice."""

from __future__ import annotations

from bot.chat.request import Request
from bot.features.dice.wording.detail import Detail
from grammar.dice.habits import Dialect


def dialect_of(request: Request) -> Dialect:
    return Dialect(request.choices.notation or Dialect.DEFAULT)


def detail_of(request: Request) -> Detail:
    return Detail(request.choices.odds or Detail.FULL)
