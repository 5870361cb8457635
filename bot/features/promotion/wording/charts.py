"""The charts about promotion. Each stands alone when it is forwarded."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass

from bot.charts.specs import (
    BarChart,
    CurveChart,
    GridChart,
    PathChart,
    PathPoint,
    RowChart,
    Series,
    Turn,
)
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, number, percent
from bot.features.promotion.wording import phrases, rules
from bot.features.promotion.wording.field import cut_chance, scores_near_cut, widest_margin
from core.chance import Chance
from core.histogram import histogram
from core.messages import NC_
from core.promotion.answers import ChartFigures
from core.promotion.climb import Climb
from core.promotion.day import Day, Moment
from core.promotion.event import Form, PerGame, RoundResult
from core.promotion.field import FieldAnswer
from core.promotion.planning import Plan

_WIDEST_CELL = 4
_MOST_BARS = 60
_LONGEST_NAME = 16

_TURNS = {RoundResult.WIN: Turn.GOOD, RoundResult.BYE: Turn.GOOD, RoundResult.LOSS: Turn.BAD}
_RESULTS = {
    RoundResult.WIN: NC_("round", "Won"),
    RoundResult.LOSS: NC_("round", "Lost"),
    RoundResult.DRAW: NC_("round", "Drew"),
    RoundResult.BYE: NC_("round", "Bye"),
}


@dataclass(frozen=True, slots=True)
class Caption:
    """What every chart says at its top."""

    name: str
    plan: Plan
    date: dt.date

    def title(self, t: Translator) -> str:
        plan = self.plan
        if plan.steps:
            return phrases.promotion(t, plan.query.rank or 0, len(plan.steps))
        rule = rules.title(t, plan.event, plan.field)
        if plan.query.rank is None or not plan.event.has_plain_rule:  # those names fill the line
            return rule
        return t("{first}, {second}", first=phrases.promotion(t, plan.query.rank), second=rule)

    def dateline(self, t: Translator) -> str:
        parts = [_short_name(self.name)]
        if supposed := self.plan.supposed:
            parts.append(
                t("if it gets to {record}", record=phrases.record(t, supposed.event.record))
            )
        elif self.plan.event.record.games:
            parts.append(phrases.record(t, self.plan.event.record))
        return " · ".join([*parts, self.date.isoformat()])

    def footnote(self, t: Translator, trials: int | None = None) -> str:
        how = t("simulated") if trials else t("exact")
        return f"{phrases.strength_assumed(t, self.plan.event)} · {how}"


def _short_name(name: str) -> str:
    if len(name) <= _LONGEST_NAME:
        return name
    return (name[:_LONGEST_NAME].rpartition(" ")[0] or name[: _LONGEST_NAME - 1]) + "…"


def day(caption: Caption, so_far: Day, t: Translator) -> PathChart:
    event = caption.plan.event
    if event.passed:
        subtitle = t("Moved up! The chance after each round")
    elif event.tries > 1:
        subtitle = t("The chance in {tries} tries, after each round", tries=event.tries)
    else:
        subtitle = t("The chance of moving up, after each round")
    return PathChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=subtitle,
        footnote=caption.footnote(t, so_far.moments[-1].chance.trials),
        axis=t.in_context("column", "Round"),
        points=[_point(t, moment) for moment in so_far.moments],
        forks=[_point(t, moment) for moment in so_far.next_game],
        forks_label=t.in_context("round", "Next"),
    )


def _point(t: Translator, moment: Moment) -> PathPoint:
    if moment.result:
        label = f"{moment.record.games}\n{t(_RESULTS[moment.result])}"
    elif moment.record.games:
        label = f"{moment.record.games}\n{phrases.record(t, moment.record)}"
    else:
        label = t.in_context("round", "Start")
    return PathPoint(
        chance=moment.chance.p,
        text=_short(moment.chance),
        turn=_TURNS.get(moment.result, Turn.NEITHER) if moment.result else Turn.NEITHER,
        label=label,
        follows_a_gap=moment.result is None,
    )


def curve(caption: Caption, figures: ChartFigures, t: Translator) -> CurveChart:
    event = caption.plan.event
    uneven = isinstance(event.strength, Form | PerGame)
    if event.tries > 1:
        subtitle = t("The chance in {tries} tries, by strength", tries=event.tries)
    else:
        subtitle = t("The chance of moving up, by strength")
    is_assumed = caption.plan.query.strength is None
    basis = t("if games are even") if is_assumed else t("at this strength")
    return CurveChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=subtitle,
        footnote=t("exact; the line is for a known, steady rate") if uneven else t("exact"),
        x_axis=t("Chance of winning each game"),
        y_axis=t("Chance of moving up"),
        points=figures.curve,
        mark=(figures.strength, figures.chance.p, f"{phrases.chance(figures.chance)}\n{basis}"),
    )


def records(caption: Caption, figures: ChartFigures, t: Translator) -> GridChart:
    record = caption.plan.event.record
    won = record.wins + record.byes
    return GridChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=t("The chance of moving up from each record"),
        footnote=caption.footnote(t),
        x_axis=t("Wins"),
        y_axis=t("Losses"),
        columns=[str(won + more) for more in range(len(figures.grid[0]))],
        rows=[str(record.losses + more) for more in range(len(figures.grid))],
        cells=[[cell.p if cell else None for cell in row] for row in figures.grid],
        texts=[[_short(cell) if cell else "" for cell in row] for row in figures.grid],
        mark=(0, 0),
        mark_meaning=t("Now. A win moves right, a loss down."),
    )


def _short(chance: Chance) -> str:
    text = percent(chance, 0)
    if len(text) <= _WIDEST_CELL:
        return text
    return "<1%" if chance.p < 0.5 else ">99%"


def field(caption: Caption, result: FieldAnswer, t: Translator) -> BarChart:
    passed = result.passed
    bars = histogram(passed, max(passed.low - 2, 0), passed.high + 2, _MOST_BARS, step=1)
    return BarChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=t(
            "About {mean} of {players} move up",
            mean=number(passed.mean, 1),
            players=caption.plan.field and caption.plan.field.players,
        ),
        footnote=t("{trials} simulated events", trials=f"{result.trials:,}"),
        axis=t("Players who move up"),
        series=[Series("", bars)],
    )


def cut(caption: Caption, result: FieldAnswer, t: Translator) -> RowChart:
    as_points = caption.plan.event.allows_draws
    return RowChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=t("The chance for each final score"),
        footnote=method(t, result.trials, widest_margin(caption.plan, result)),
        axis="",
        rows=[
            (phrases.wins(t, halves, as_points), chance.p, cut_chance(chance))
            for halves, chance in scores_near_cut(result)
        ],
    )


def climb(caption: Caption, result: Climb, t: Translator) -> RowChart:
    start = caption.plan.query.rank or 0
    texts = list(map(phrases.chance, result.steps))
    texts[result.hardest] = t("{chance}, hardest", chance=texts[result.hardest])
    return RowChart(
        title=caption.title(t),
        dateline=caption.dateline(t),
        subtitle=t("The chance at each step, in one event"),
        footnote=caption.footnote(t, result.chance_within.trials),
        axis="",
        rows=[
            (phrases.promotion(t, start + step), chance.p, texts[step])
            for step, chance in enumerate(result.steps)
        ],
        marked=[result.hardest],
    )
