"""The whole reply to a question about promotion, and its data."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Block, Json, Reply, line_of
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.promotion.wording import asides, child, climb, field, phrases, rules, suggestions
from core.promotion.answers import Answer
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.planning import Plan


def word(
    t: Translator,
    whose: str,
    plan: Plan,
    answer: Answer,
    own_ladder: Ladder | None,
    is_update: bool,
) -> Reply:
    """Where the rule came from is said once, and not again with each update."""
    blocks = [*asides.answers(t, plan, answer), *_about_the_event(t, whose, plan, answer)]
    query = plan.query
    if plan.event.record.byes:
        blocks.append(t.line("A bye is counted as a win."))
    is_by_ladder = query.rank is not None and not (query.rule or query.windows or query.top)
    if is_by_ladder and not is_update:
        blocks.append(phrases.ladder_source(t, own_ladder is not None))
    if hint := suggestions.next_question(t, plan, own_ladder or SHANGHAI):
        blocks.append(hint)
    return Reply(blocks, data=_data(plan, answer))


def _about_the_event(t: Translator, whose: str, plan: Plan, answer: Answer) -> list[Block]:
    if answer.climb:
        return climb.word(t, whose, plan, answer.climb)
    if plan.field and plan.field.cut and answer.field:
        if supposed := plan.supposed:
            opening = asides.what_if(t, whose, plan, supposed, answer)
            opening.append(line_of(field.assumption_by_place(t, supposed)))
        else:
            opening = field.place_opening(t, whose, plan, answer.chance)
        return opening + field.by_place(t, supposed or plan, plan.field, answer.field)
    event = (plan.supposed or plan).event
    if event.passed:  # and playing on for a higher tier, so these would all be 100%
        answer = replace(answer, after=None, at_strengths=())
    if plan.supposed:
        opening = asides.what_if(t, whose, plan, plan.supposed, answer)
        blocks = child.with_details(t, opening, plan.supposed, answer)
    else:
        blocks = child.word(t, whose, plan, answer)
    if answer.tiers and (event.passed or not event.is_over):
        blocks.append(rules.tiers(t, event, answer.tiers, is_what_if=plan.supposed is not None))
    if plan.field and answer.field:
        blocks += field.by_wins(t, plan.field, answer.field, answer.simple)
    return blocks


def _data(plan: Plan, answer: Answer) -> Json:
    data: Json = {"probability": answer.chance.p}
    if answer.after:
        data["after_win"] = answer.after.win.p
        data["after_loss"] = answer.after.loss.p
    if plan.query.target is not None:
        data["win_rate_needed"] = answer.strength_needed
    if answer.endings:
        data["endings"] = [[ending.round, ending.passes, ending.fails] for ending in answer.endings]
    if answer.tiers:
        data["tiers"] = [[tier.wins, tier.chance.p] for tier in answer.tiers]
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
    return (
        data
        | _data_of_asides(plan, answer)
        | method_data(answer.field.trials if answer.field else answer.chance.trials)
    )


def _data_of_asides(plan: Plan, answer: Answer) -> Json:
    data: Json = {}
    if answer.as_things_stand:
        data["probability_now"] = answer.as_things_stand.p
    if plan.query.asks_failing:
        data["probability_of_failing"] = answer.chance.q
    if answer.failing_every_time:
        data["probability_of_failures"] = answer.failing_every_time.p
    if answer.under_other_rule:
        data["other_probability"] = answer.under_other_rule.p
    if answer.wait:
        data["expected_events"] = answer.wait.expected
        data["events_low"] = answer.wait.low
        data["events_high"] = answer.wait.high
    if answer.pupils:
        data["passed_mean"] = answer.pupils.mean
        data["passed_sd"] = answer.pupils.sd
        data["probability_of_all"] = answer.pupils.everyone.p
    if answer.outcome:
        data["probability_of_outcome"] = answer.outcome.p
    return data
