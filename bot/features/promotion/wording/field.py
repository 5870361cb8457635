"""What is said about a whole field, whether it goes by wins or by the final place."""

from __future__ import annotations

from bot.chat.reply import Block, Table
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, number, percent, span
from bot.features.promotion.wording import phrases, rules
from bot.features.promotion.wording.phrases import chance
from core.chance import Chance
from core.messages import N_
from core.promotion.field import CutChance, Field, FieldAnswer
from core.promotion.planning import Plan

_SCORES_SHOWN = 9
_SMALLEST_MARGIN = 0.01
_NEARLY_NEVER = 0.01


def by_wins(
    t: Translator, field: Field, result: FieldAnswer, against_equals: Chance | None
) -> list[Block]:
    """Follows the reply about the child."""
    blocks: list[Block] = []
    if result.child and against_equals:
        if field.swiss:
            message = N_(
                "Each win brings a stronger opponent. Against the same level in every game it would be {chance}."
            )
        else:
            message = N_(
                "Opponents vary in strength. Against the same level in every game it would be {chance}."
            )
        blocks.append(t.line(message, chance=chance(against_equals)))
    return [*blocks, *_how_many(t, field, result)]


def _how_many(t: Translator, field: Field, result: FieldAnswer) -> list[Block]:
    passed = result.passed
    trials = f"{result.trials:,}"
    setting = _setting(t, field)
    if result.hardly_varies:
        message = N_("Of {players} players about **{mean}** move up, much the same every time.")
        how = N_("The field is simulated: {trials} events, {setting}.")
        return [
            t.line(message, players=field.players, mean=number(passed.mean, 0)),
            t.line(how, trials=trials, setting=setting),
        ]
    return [
        t.line(
            "Of {players} players about **{mean}** move up, usually {usual}.",
            players=field.players,
            mean=number(passed.mean, 1),
            usual=span(t, passed.quantile(0.05), passed.quantile(0.95)),
        ),
        t.line(
            "The field is simulated: {trials} events, {setting}, ±{margin} players.",
            trials=trials,
            setting=setting,
            margin=number(max(result.margin, _SMALLEST_MARGIN)),
        ),
    ]


def place_opening(t: Translator, whose: str, plan: Plan, through: Chance) -> list[Block]:
    event = plan.event
    assumption = assumption_by_place(t, plan)
    if event.record.games:
        so_far = t("{record} so far.", record=phrases.record(t, event.record))
        assumption = so_far + t.space + assumption
    blocks: list[Block] = [
        phrases.headline(t, rules.heading(t, plan), through),
        t.line("{whose}: {assumption}", whose=whose, assumption=assumption),
    ]
    if not event.left:
        blocks.append(t.line("Every round is played, so the organiser's standings will tell."))
    return blocks


def by_place(t: Translator, plan: Plan, field: Field, result: FieldAnswer) -> list[Block]:
    """Follows the opening."""
    rows = [
        [phrases.wins(t, score.halves, plan.event.allows_draws), cut_chance(score.chance)]
        for score in scores_near_cut(result)
    ]
    how = t.line(
        "Everyone plays every round, and opponents' scores break ties. {setting} ({method}).",
        setting=_setting(t, field).capitalize(),
        method=method(t, result.trials, widest_margin(plan, result)),
    )
    if not plan.event.left:
        return [how]
    return [Table([t("Final score"), t("Makes the cut")], rows, left=(0,)), how]


def cut_chance(value: Chance) -> str:
    """With the same bounds for every score, however few in the simulation ended on it."""
    if value.p < _NEARLY_NEVER:
        return "<1%"
    return ">99%" if value.q < _NEARLY_NEVER else percent(value.p, 0)


def widest_margin(plan: Plan, result: FieldAnswer) -> float | None:
    """With a record, each row rests on only those trials in which the child ended there."""
    if not plan.event.record.games:
        return None
    in_doubt = [score.chance.margin for score in scores_near_cut(result) if 0 < score.chance.p < 1]
    return max([Chance.of(0.5, result.trials).margin, *in_doubt])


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


def assumption_by_place(t: Translator, plan: Plan) -> str:
    if not plan.simulates_child:
        return t("Assumes the same chance as everyone else.")
    return phrases.assumption(t, plan.event)


def _setting(t: Translator, field: Field) -> str:
    pairing = t("Swiss pairing") if field.swiss else t("neighbours paired")
    if field.spread:
        level = t("ratings spread by {spread}", spread=number(field.spread))
    else:
        level = t("all equally strong")
    return t("{first}, {second}", first=pairing, second=level)
