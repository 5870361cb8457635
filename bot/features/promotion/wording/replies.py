"""The whole reply to a question about promotion, and its data."""

from __future__ import annotations

from bot.chat.reply import Json, Reply
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.promotion.wording import child, climb, field, phrases, suggestions
from core.promotion.answers import Answer
from core.promotion.planning import Plan


def word(t: Translator, name: str, plan: Plan, answer: Answer, is_own_ladder: bool) -> Reply:
    if answer.climb:
        blocks = climb.word(t, name, plan, answer.climb)
    elif plan.field and plan.field.cut and answer.field:
        blocks = field.by_place(t, name, plan, plan.field, answer.field, answer.chance)
    else:
        blocks = child.word(t, name, plan, answer)
        if plan.field and answer.field:
            blocks += field.by_wins(t, plan.field, answer.field, answer.simple)
    query = plan.query
    if query.rank is not None and not query.rule and query.top is None:
        blocks.append(phrases.ladder_source(t, is_own_ladder))
    blocks.append(suggestions.next_question(t, plan))
    return Reply(blocks, data=_data(plan, answer))


def _data(plan: Plan, answer: Answer) -> Json:
    data: Json = {"probability": answer.chance.p}
    if answer.after:
        data["after_win"] = answer.after.win.p
        data["after_loss"] = answer.after.loss.p
    if plan.query.target is not None:
        data["win_rate_needed"] = answer.strength_needed
    if answer.endings:
        data["endings"] = [[ending.round, ending.passes, ending.fails] for ending in answer.endings]
    if answer.climb:
        data["expected_events"] = answer.climb.expected
        data["events_low"] = answer.climb.likely.low
        data["events_high"] = answer.climb.likely.high
    if answer.field:
        data["passed_mean"] = answer.field.passed.mean
        data["passed_sd"] = answer.field.passed.sd
        data["probability_method"] = method_data(answer.chance.trials)["method"]
        if by_score := answer.field.by_score:
            data["cut_by_wins"] = [[score.halves / 2, score.chance.p] for score in by_score]
    return data | method_data(answer.field.trials if answer.field else None)
