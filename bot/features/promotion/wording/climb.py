"""The reply about a climb of several ranks."""

from __future__ import annotations

from bot.chat.reply import Block
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, number, span
from bot.features.promotion.wording import phrases, rules
from core.promotion.climb import HORIZON, Climb
from core.promotion.planning import Plan


def word(t: Translator, whose: str, plan: Plan, climb: Climb) -> list[Block]:
    start = plan.query.rank or 0
    heading = phrases.promotion(t, start, len(plan.steps))
    assumed = phrases.assumption(t, plan.event) + t.space
    if any(step.tiers for step in plan.steps):
        assumed += t("Each higher tier goes up one more rank.") + t.space
    if rough := [step for step in climb.steps if step.trials]:
        how = method(t, climb.chance_within.trials, max(step.margin for step in rough))
        assumed += t("Steps that go by place are estimates ({method}).", method=how)
    else:
        assumed += t("Counted exactly.")
    assumption = t.line("{whose}: {assumption}", whose=whose, assumption=assumed)
    if climb.expected is None:
        return [t.line("{heading}: out of reach at that win rate.", heading=heading), assumption]
    low, high = climb.likely
    return [
        t.line(
            "{heading}: about **{events} events**, likely {likely}.",
            heading=heading,
            events=number(climb.expected, 1),
            likely=span(t, low, high) if low else t("{total} and up", total=f"{HORIZON:,}"),
        ),
        assumption,
        t.line(
            "The hardest step is {step}: {rule}, {chance} each time.",
            step=phrases.promotion(t, start + climb.hardest),
            rule=rules.title(t, plan.steps[climb.hardest]),
            chance=phrases.chance(climb.steps[climb.hardest]),
        ),
        t.line(
            "Getting there within {events}: {chance}",
            events=t.plural("{n} event", "{n} events", climb.within),
            chance=phrases.chance(climb.chance_within),
        ),
    ]
