"""What is said about a whole field, whether it goes by wins or by the final place."""

from __future__ import annotations

from dataclasses import replace

from bot.chat.reply import Block, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, number, span
from bot.features.promotion.wording import phrases
from bot.features.promotion.wording.phrases import chance
from core.chance import Chance
from core.messages import N_
from core.promotion.field import CutChance, Field, FieldAnswer
from core.promotion.planning import Plan

_SCORES_SHOWN = 9
_SMALLEST_MARGIN = 0.01


def by_wins(
    t: Translator, field: Field, result: FieldAnswer, against_equals: Chance | None
) -> list[Block]:
    """Follows the reply about the child."""
    blocks: list[Block] = []
    if result.child and against_equals:
        if field.swiss:
            message = N_(
                "Winners meet winners, so opponents change. Against the same level in every game it would be {chance}."
            )
        else:
            message = N_(
                "Opponents vary in strength. Against the same level in every game it would be {chance}."
            )
        blocks.append(t.line(message, chance=chance(against_equals)))
    how_many = t.line(
        "Of {players} players about **{mean}** move up, usually {usual}.",
        players=field.players,
        mean=number(result.passed.mean, 1),
        usual=span(t, result.passed.quantile(0.05), result.passed.quantile(0.95)),
    )
    how = t.line(
        "The field is simulated: {trials} events, {setting}, ±{margin} players.",
        trials=f"{result.trials:,}",
        setting=_setting(t, field),
        margin=number(max(result.margin, _SMALLEST_MARGIN)),
    )
    return [*blocks, how_many, how]


def by_place(
    t: Translator, name: str, plan: Plan, field: Field, result: FieldAnswer, through: Chance
) -> list[Block]:
    event = plan.event
    heading = t(
        "Top {places} of {players} after {rounds}",
        places=field.cut,
        players=field.players,
        rounds=t.plural("{n} round", "{n} rounds", event.rule.games),
    )
    rows = [
        [phrases.wins(t, score.halves, event.allows_draws), chance(score.chance)]
        for score in scores_near_cut(result)
    ]
    return [
        phrases.headline(t, phrases.with_tries(t, heading, event.tries), through),
        t.line("For {name}: {assumption}", name=name, assumption=_assumption(t, plan)),
        Table([t("Final score"), t("Makes the cut")], rows, left=(0,)),
        t.line(
            "Everyone plays every round, and opponents' scores break ties. {setting} ({method}).",
            setting=_setting(t, field).capitalize(),
            method=method(t, result.trials),
        ),
    ]


def scores_near_cut(result: FieldAnswer) -> list[CutChance]:
    """From the highest, and down to the first that never makes it."""
    scores = result.by_score[::-1]
    border = next((at for at, score in enumerate(scores) if score.chance.p < 0.5), len(scores))
    start = max(0, min(border - _SCORES_SHOWN // 2, len(scores) - _SCORES_SHOWN))
    shown = []
    for score in scores[start : start + _SCORES_SHOWN]:
        shown.append(score)
        if score.chance.p == 0:
            break
    return shown


def _assumption(t: Translator, plan: Plan) -> str:
    if not plan.simulates_child:
        return t("Assumes the same chance as everyone else.")
    event = plan.event
    # A cut's rule is a stand-in, whose half point must not be taken for a sign of draws.
    assumed = phrases.assumption(t, replace(event, rule=replace(event.rule, halves=2)))
    if not event.record.games:
        return assumed
    return t("{record} so far.", record=phrases.record(t, event.record)) + t.space + assumed


def _setting(t: Translator, field: Field) -> str:
    pairing = t("Swiss pairing") if field.swiss else t("neighbours paired")
    if field.spread:
        level = t("ratings spread by {spread}", spread=number(field.spread))
    else:
        level = t("all equally strong")
    return t("{first}, {second}", first=pairing, second=level)
