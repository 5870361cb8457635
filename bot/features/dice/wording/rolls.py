"""The reply to a roll."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import assert_never

from bot.chat.reply import Inline, Line, Reply, Span, Style, line_of, stretch
from bot.chat.translator import Translator
from bot.chat.wording.numbers import whole
from bot.features.dice.wording import coins, data, games, steps, totals, turns, waits
from bot.features.dice.wording.detail import Detail
from core.dice.game import GameRoll
from core.dice.questions import (
    SUCCESS,
    Comparison,
    Contest,
    Program,
    ProgramOutcomes,
    Question,
    StatedChance,
    Total,
    Within,
    YesOrNo,
)
from core.dice.rating import RollOdds
from core.dice.results import QuestionResult
from grammar.dice.draws import is_coin_flip


def word(
    t: Translator,
    name: str,
    rolled: Sequence[QuestionResult],
    odds: Sequence[RollOdds | None],
    detail: Detail = Detail.FULL,
    sentence: Sequence[str] = (),
) -> Reply:
    reply = Reply(data=data.of_rolls(rolled, odds))
    if sentence:
        reply.blocks.append(_sentence(t, name, sentence, rolled))
    for result, its_odds in zip(rolled, odds, strict=True):
        question = result.question
        opening = _labelled(t, question) if reply.blocks else heading(t, name, question)
        shown = None if detail is Detail.OFF else its_odds
        reply.blocks += [*_lines(t, opening, result, shown, detail), *turns.remarks(t, question)]
    if not odds[0] and detail is not Detail.OFF:
        reply.blocks.append(t.line("The odds were skipped because I am busy."))
    return reply


def _lines(
    t: Translator, opening: Line, rolled: QuestionResult, odds: RollOdds | None, detail: Detail
) -> list[Line]:
    question = rolled.question
    if question.until:
        lines = waits.roll_lines(t, opening, rolled, partial(_lines, t, odds=None, detail=detail))
        if odds:
            lines.append(line_of(waits.odds_text(t, odds, detail), optional=True))
        return lines
    if is_coin_flip(question):
        return coins.roll_lines(t, opening, rolled, with_odds=odds is not None)
    match question.form:
        case Total() | Comparison() | Within() | StatedChance() | Contest():
            return totals.roll_lines(t, opening, rolled, odds, detail)
        case GameRoll():
            return games.roll_lines(t, opening, rolled, odds, detail)
        case Program():
            return steps.roll_lines(t, opening, rolled, odds, detail)
        case _:
            assert_never(question.form)


def _sentence(
    t: Translator, name: str, prose: Sequence[str], rolled: Sequence[QuestionResult]
) -> Line:
    parts: list[Inline] = [stretch(prose[0])]
    for result, after in zip(rolled, prose[1:], strict=True):
        parts += [Span(_in_brief(t, result), Style.BOLD), stretch(after)]
    return t.line("{heading}: {result}", heading=name, result=line_of(*parts))


def _in_brief(t: Translator, rolled: QuestionResult) -> str:
    if isinstance(rolled.question.form, ProgramOutcomes):
        return t.comma.join(result.outcome.name for result in rolled.results if result.outcome)
    if isinstance(rolled.question.form, GameRoll) and not rolled.question.procedure.has_total:
        return t.comma.join(t(result.outcome.name) for result in rolled.results if result.outcome)
    has_totals = rolled.question.procedure.has_total or rolled.question.until
    totals = [whole(result.total) if has_totals else "" for result in rolled.results]
    if isinstance(rolled.question.form, YesOrNo) and not rolled.question.until:
        for index, result in enumerate(rolled.results):
            totals[index] += " ✅" if result.outcome and result.outcome.key == SUCCESS else " ❌"
    return t.comma.join(map(str.strip, totals))


def heading(t: Translator, name: str, question: Question) -> Line:
    return t.line("{name} rolls {dice}", name=name, dice=_labelled(t, question))


def _labelled(t: Translator, question: Question) -> Line:
    notation = line_of(
        stretch(question.mechanics if question.tries else question.repeated_mechanics)
    )
    if not question.label:
        return notation
    return t.line("{label}, {dice}", label=stretch(question.label), dice=notation)


def odds_before_rolling(t: Translator, question: Question, odds: RollOdds) -> str:
    if question.until:
        return waits.odds_text(t, odds, Detail.FULL)
    match question.form:
        case ProgramOutcomes():
            return steps.odds_text(t, question, odds, Detail.FULL)
        case Total() | Comparison() | Within() | StatedChance() | Contest() | Program():
            return totals.odds_before_rolling(t, odds, question.procedure.has_total)
        case GameRoll():
            return games.odds_text(t, question, odds, Detail.FULL)
        case _:
            assert_never(question.form)
