"""The charts about promotion."""

from __future__ import annotations

from bot.charts.specs import BarChart, CurveChart, GridChart, RowChart, Series
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, number, percent
from bot.features.promotion.wording import phrases, rules
from bot.features.promotion.wording.field import cut_chance, scores_near_cut
from core.chance import Chance
from core.histogram import histogram
from core.promotion.answers import ChartFigures
from core.promotion.climb import Climb
from core.promotion.event import Event, Form, PerGame
from core.promotion.field import FieldAnswer
from core.promotion.planning import Plan

_WIDEST_CELL = 4
_MOST_BARS = 60


def _title(t: Translator, event: Event) -> str:
    rule = rules.title(t, event)
    if not event.record.games:
        return rule
    return t("{first}, {second}", first=rule, second=phrases.record(t, event.record))


def curve(event: Event, figures: ChartFigures, t: Translator) -> CurveChart:
    uneven = isinstance(event.strength, Form | PerGame)
    if event.tries > 1:
        subtitle = t("The chance in {tries} tries, by strength", tries=event.tries)
    else:
        subtitle = t("The chance of moving up, by strength")
    return CurveChart(
        title=_title(t, event),
        subtitle=subtitle,
        footnote=t("exact; the line is for a known, steady rate") if uneven else t("exact"),
        x_axis=t("Chance of winning each game"),
        y_axis=t("Chance of moving up"),
        points=figures.curve,
        mark=(
            figures.strength,
            figures.chance.p,
            t("you: {chance}", chance=phrases.chance(figures.chance)),
        ),
    )


def records(event: Event, figures: ChartFigures, t: Translator) -> GridChart:
    won = event.record.wins + event.record.byes
    lost = event.record.losses
    return GridChart(
        title=_title(t, event),
        subtitle=t("The chance of moving up from each record"),
        footnote=t("exact"),
        x_axis=t("Wins"),
        y_axis=t("Losses"),
        columns=[str(won + more) for more in range(len(figures.grid[0]))],
        rows=[str(lost + more) for more in range(len(figures.grid))],
        cells=[[cell.p if cell else None for cell in row] for row in figures.grid],
        texts=[[_short(cell) if cell else "" for cell in row] for row in figures.grid],
        mark=(0, 0),
    )


def _short(chance: Chance) -> str:
    text = percent(chance, 0)
    if len(text) <= _WIDEST_CELL:
        return text
    return "<1%" if chance.p < 0.5 else ">99%"


def field(plan: Plan, result: FieldAnswer, t: Translator) -> BarChart:
    passed = result.passed
    bars = histogram(passed, max(passed.low - 2, 0), passed.high + 2, _MOST_BARS, step=1)
    return BarChart(
        title=phrases.rule(t, plan.event.rule),
        subtitle=t(
            "About {mean} of {players} move up",
            mean=number(passed.mean, 1),
            players=plan.field and plan.field.players,
        ),
        footnote=t("{trials} simulated events", trials=f"{result.trials:,}"),
        axis=t("Players who move up"),
        series=[Series("", bars)],
    )


def cut(plan: Plan, result: FieldAnswer, t: Translator) -> RowChart:
    return RowChart(
        title=t("Makes the cut"),
        subtitle=t("The chance for each final score"),
        footnote=method(t, result.trials),
        axis="",
        rows=[
            (phrases.wins(t, halves, plan.event.allows_draws), chance.p, cut_chance(chance))
            for halves, chance in scores_near_cut(result)
        ],
    )


def climb(plan: Plan, result: Climb, t: Translator) -> RowChart:
    return RowChart(
        title=t("Chance of moving up"),
        subtitle=t("At each step, in one event"),
        footnote=t("exact"),
        axis="",
        rows=[
            (phrases.promotion(t, rank), chance.p, phrases.chance(chance))
            for rank, chance in enumerate(result.steps, start=plan.query.rank or 0)
        ],
        marked=[result.hardest],
    )
