"""What-ifs, and the further questions: failing, the wait, past failures, two rules and a class."""

from __future__ import annotations

import math

from bot.chat.reply import Block, Line, line_of
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, span
from bot.features.promotion.wording import outcomes, phrases, rules
from bot.features.promotion.wording.phrases import chance
from core.chance import Chance
from core.messages import N_
from core.promotion.answers import Answer
from core.promotion.asides import PupilsPassing, Wait
from core.promotion.event import RoundResult
from core.promotion.planning import Plan

_UNUSUAL = 0.05
_IF_NEXT = {
    RoundResult.WIN: N_("if the next game is won"),
    RoundResult.LOSS: N_("if the next game is lost"),
    RoundResult.DRAW: N_("if the next game is drawn"),
    RoundResult.BYE: N_("if the next round is a bye"),
}


def what_if(t: Translator, whose: str, plan: Plan, supposed: Plan, answer: Answer) -> list[Block]:
    """Opens the reply, and announces nothing, since the games have not been played."""
    record = phrases.record(t, supposed.event.record)
    match plan.query.suppose:
        case [result]:
            condition = t(_IF_NEXT[result])
        case _:
            condition = t("if it gets to {record}", record=record)
    heading = t("{first}, {second}", first=rules.heading(t, plan), second=condition)
    blocks: list[Block] = [
        phrases.headline(t, heading, answer.chance),
        t.line(
            "{whose}: that would be {supposed}. As things stand, at {record}, the chance is {chance}.",
            whose=whose,
            supposed=record,
            record=phrases.record(t, plan.event.record),
            chance=chance(answer.as_things_stand or answer.chance),
        ),
    ]
    if supposed.event.is_settled:  # so nothing else will say what is assumed
        blocks.append(line_of(phrases.assumption(t, plan.event)))
    return blocks


def answers(t: Translator, plan: Plan, answer: Answer) -> list[Block]:
    """These come first, as they are what was asked."""
    query = plan.query
    blocks: list[Block] = []
    if query.asks_failing:
        if plan.supposed:
            message = N_("The chance of not moving up, in this what-if: **{chance}**")
        else:
            message = N_("The chance of not moving up: **{chance}**")
        blocks.append(t.line(message, chance=chance(answer.chance.opposite)))
    if answer.failing_every_time and query.failures:
        blocks.append(_failures(t, query.failures, answer.failing_every_time))
    if answer.wait:
        blocks.append(_wait(t, answer.wait, is_under_way=plan.event.record.games > 0))
    if answer.under_other_rule and plan.under_other_rule:
        other = plan.under_other_rule
        blocks.append(_easier(t, plan, answer.chance, other, answer.under_other_rule))
    if answer.pupils and query.pupils:
        blocks += _pupils(t, query.pupils, answer.pupils)
    if answer.outcome and plan.outcome:
        blocks += outcomes.word(t, plan.event, plan.outcome, answer.outcome)
    return blocks


def _failures(t: Translator, failures: int, value: Chance) -> Line:
    if value.p >= _UNUSUAL:
        message = N_(
            "That is normal: **{chance}** of children this strong go {events} without a pass."
        )
    else:
        message = N_(
            "That is unusual: only **{chance}** of children this strong go {events} without a pass. The win rate may be lower than assumed."
        )
    return t.line(message, chance=chance(value), events=_events(t, failures))


def _wait(t: Translator, wait: Wait, is_under_way: bool) -> Line:
    if wait.expected is None or wait.median is None or wait.high is None:
        return t.line("At that win rate a pass may never come, so there is no usual wait.")
    if is_under_way:
        message = N_(
            "Counting this one, it takes **{mean}** tries on average. Half pass within {median}, and nine in ten within {high}."
        )
    else:
        message = N_(
            "It takes **{mean}** tries on average. Half pass within {median}, and nine in ten within {high}."
        )
    return t.line(
        message,
        mean=number(wait.expected, 1),
        median=_events(t, wait.median),
        high=_events(t, wait.high),
    )


def _easier(t: Translator, plan: Plan, value: Chance, other: Plan, other_value: Chance) -> Line:
    first = rules.title(t, plan.event, plan.field)
    second = rules.title(t, other.event)
    noise = math.hypot(value.margin, other_value.margin)
    if math.isclose(value.p, other_value.p, abs_tol=noise):
        message = N_("Neither is easier: {first} gives {chance}, and {second} gives {other}.")
    elif value.p > other_value.p:
        message = N_("**{first}** is easier: {chance}, against {other} for {second}.")
    else:
        message = N_("**{second}** is easier: {other}, against {chance} for {first}.")
    return t.line(
        message, first=first, second=second, chance=chance(value), other=chance(other_value)
    )


def _pupils(t: Translator, pupils: int, passes: PupilsPassing) -> list[Block]:
    chances = {
        "all": chance(passes.everyone),
        "some": chance(passes.at_least_one),
        "none": chance(passes.at_least_one.opposite),
    }
    if pupils == 2:
        lines = [t.line("Both pass: **{all}** · at least one: {some} · neither: {none}", **chances)]
    else:
        lines = [
            t.line(
                "Of {pupils} pupils about **{mean}** pass, usually {usual}.",
                pupils=pupils,
                mean=number(passes.mean, 1),
                usual=span(t, passes.low, passes.high),
            ),
            t.line("All pass: {all} · at least one: {some} · none: {none}", **chances),
        ]
    return [
        *lines,
        t.line("That takes them to be equally strong, and not to play each other. For each one:"),
    ]


def _events(t: Translator, events: int) -> str:
    return t.plural("{n} event", "{n} events", events)
