"""The reply to a roll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import assert_never

from bot.chat.reply import Line, Reply
from bot.chat.translator import Translator
from bot.features.dice.wording import data, games, totals
from bot.features.dice.wording.phrases import understood
from core.dice.answers import RollOdds
from core.dice.game import GameRoll
from core.dice.questions import Comparison, Contest, Question, Total
from core.dice.results import QuestionResult


def word(
    t: Translator, name: str, rolled: Sequence[QuestionResult], odds: Sequence[RollOdds | None]
) -> Reply:
    reply = Reply(data=data.of_rolls(rolled, odds))
    for index, (result, its_odds) in enumerate(zip(rolled, odds, strict=True)):
        question = result.question
        opening = understood(question) if index else heading(t, name, question)
        match question.form:
            case Total() | Comparison() | Contest():
                reply.blocks += totals.roll_lines(t, opening, result, its_odds)
            case GameRoll():
                reply.blocks += games.roll_lines(t, opening, result, its_odds)
            case _:
                assert_never(question.form)
    if not odds[0]:
        reply.blocks.append(t.line("The odds were skipped because I am busy."))
    return reply


def heading(t: Translator, name: str, question: Question) -> Line:
    return t.line("{name} rolls {dice}", name=name, dice=understood(question))


def odds_before_rolling(t: Translator, question: Question, odds: RollOdds) -> str:
    match question.form:
        case Total() | Comparison() | Contest():
            return totals.odds_text(t, odds, totals=(), is_try=False)
        case GameRoll():
            return games.odds_text(t, question, odds)
        case _:
            assert_never(question.form)
