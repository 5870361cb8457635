"""Replies about a game's preset."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.charts.specs import RowChart
from bot.chat.reply import Block, Json, Line, Reply, Span, Stretch, Style, Table, joined, line
from bot.chat.wording.numbers import method, method_data, number, percent, span, whole
from bot.features.dice.wording import rolls
from bot.features.dice.wording.breakdown import breakdown
from bot.locales import Translator, later
from core.dice.expression import Group
from core.dice.roller import Roll
from core.games.model import Play
from core.games.playing import Played, PlayOdds

OUTCOMES = {
    "strong": later("strong hit"),
    "weak": later("weak hit"),
    "miss": later("miss"),
    "critical": later("critical"),
    "success": later("success"),
    "partial": later("partial success"),
    "failure": later("failure"),
    "extreme": later("extreme success"),
    "hard": later("hard success"),
    "regular": later("regular success"),
    "fumble": later("fumble"),
    "two_raises": later("two raises or more"),
    "raise": later("success with a raise"),
    "critical_failure": later("critical failure"),
    "exceptional": later("exceptional success"),
    "messy_critical": later("messy critical"),
    "bestial_failure": later("bestial failure"),
    "glitch": later("glitch"),
    "critical_glitch": later("critical glitch"),
    "legendary": later("Legendary"),
    "epic": later("Epic"),
    "fantastic": later("Fantastic"),
    "superb": later("Superb"),
    "great": later("Great"),
    "good": later("Good"),
    "fair": later("Fair"),
    "average": later("Average"),
    "mediocre": later("Mediocre"),
    "poor": later("Poor"),
    "terrible": later("Terrible"),
    "above_standard": later("above the standard 72"),
    "standard": later("the standard 72"),
    "below_standard": later("below the standard 72"),
    "hit": later("hit"),
    "unless_blocked": later("depends on AC"),
}
# What the parts of a roll are called, where there are several. The last name serves for the rest.
_PARTS = {
    "sw": (later("trait"), later("wild")),
    "v5": (later("regular"), later("hunger")),
    "coc": (later("units"), later("tens")),
}
_COUNTS_SUCCESSES = ("wod", "v5", "sr")


def outcome_name(t: Translator, outcome: str) -> str:
    return t(OUTCOMES[outcome]) if outcome in OUTCOMES else outcome


def section(
    t: Translator, heading: Line, play: Play, played: Sequence[Played], odds: PlayOdds | None
) -> Reply:
    blocks: list[Block] = [each for one in played for each in _result(t, play, one, odds)]
    if len(played) == 1 and isinstance(blocks[0], Line) and not _members(played[0].rolls[0]):
        blocks[0] = t.line("{heading}: {result}", heading=heading, result=blocks[0])
    else:
        blocks.insert(0, t.line("{heading}: {result}", heading=heading, result=""))
    data: Json = {
        "rolls": [_data(play, one, odds) for one in played],
        "trials": None,
        "outcome": played[0].outcome,
    }
    if odds:
        blocks.append(line(chances(t, odds), optional=True))
        data["outcomes"] = {name: each.p for name, each in odds.outcomes.items()}
    return Reply(blocks, data=data)


def chances(t: Translator, odds: PlayOdds) -> str:
    possible = [(name, each) for name, each in odds.outcomes.items() if each.possible]
    return " · ".join(
        [*(f"{outcome_name(t, name)} {percent(each, 0)}" for name, each in possible), t("exact")]
    )


def _members(roll: Roll) -> list[Roll]:
    """A set of scores is shown one to a line."""
    if not isinstance(roll.expression, Group):
        return []
    parts = zip(roll.expression.members, roll.pools[-1].thrown, roll.pools, strict=False)
    return [Roll(member, total.value, (pool,)) for member, total, pool in parts]


def _result(t: Translator, play: Play, played: Played, odds: PlayOdds | None) -> list[Line]:
    outcome = outcome_name(t, played.outcome)
    if members := _members(played.rolls[0]):
        total = t.line("Total **{total}**, {outcome}.", total=played.total, outcome=outcome)
        if odds:
            beaten = percent(odds.totals.chance("<", played.total), 0)
            total = joined([total, t("That beats {share} of sets.", share=beaten)], t.space)
        return [*(rolls.side(t, each) for each in members), total]
    if played.outcome == "unless_blocked":
        outcome = t("hits AC {total} or lower", total=played.total)
    raises = (played.total - dict(play.arguments).get("tn", 0)) // 4
    if played.outcome == "two_raises":
        outcome = t("success with {raises} raises", raises=raises)
    dice: list[Span] = []
    for index, roll in enumerate(played.rolls):
        names = _PARTS.get(play.game, ())
        name = t(names[min(index, len(names) - 1)]) + " " if names else ""
        dice += (
            [Span(f" {name}" if dice else name), *breakdown(roll)] if roll.pools[-1].thrown else []
        )
    total_text = (
        t.count("{n} success", "{n} successes", played.total)
        if play.game in _COUNTS_SUCCESSES
        else whole(played.total)
    )
    result = line(
        Stretch(tuple(dice)), " = ", Span(total_text, Style.BOLD), " · ", Span(outcome, Style.BOLD)
    )
    if not played.damage:
        return [result]
    return [
        result,
        t.line(
            "Damage {dice}: {result}",
            dice=Stretch((Span(str(played.damage.expression)),)),
            result=rolls.side(t, played.damage),
        ),
    ]


def _data(play: Play, played: Played, odds: PlayOdds | None) -> Json:
    standing = odds and odds.standing(played.total)
    data = {
        "expression": play.mechanics,
        "label": play.label,
        "total": played.total,
        "at_least": standing and standing.at_least.p,
        "at_most": standing and standing.at_most.p,
        "outcome": played.outcome,
        "probability": odds and odds.outcomes[played.outcome].p,
    }
    scores = [each.total for each in _members(played.rolls[0])]
    return (
        data
        | ({"scores": scores} if scores else {})
        | ({"damage": played.damage.total} if played.damage else {})
    )


def odds(t: Translator, play: Play, answer: PlayOdds) -> Reply:
    totals = answer.totals
    rows = [
        [outcome_name(t, name), percent(each)]
        for name, each in answer.outcomes.items()
        if each.possible
    ]
    blocks: list[Block] = [rolls.understood(replace(play, repeats=1)), Table((), rows, left=(0,))]
    data: Json = {
        "outcomes": {name: each.p for name, each in answer.outcomes.items()},
        "expression": play.mechanics,
    }
    if answer.mean_damage is not None:
        blocks.append(
            t.line("Average damage per attack: **{mean}**", mean=number(answer.mean_damage))
        )
        data["mean"] = answer.mean_damage
    if answer.damage:
        damage = answer.damage
        blocks.append(
            t.line(
                "{dice}: average {mean} · range {range}",
                dice=t("On a hit"),
                mean=rolls.average(damage, 2),
                range=span(t, damage.low, damage.high),
            )
        )
        data["mean_on_hit"] = damage.mean
    elif not answer.by_armour:
        high = None if totals.high == float("inf") else int(totals.high)
        what = t("Successes") if play.game in _COUNTS_SUCCESSES else t("Total")
        blocks.append(
            t.line(
                "{dice}: average {mean} · range {range}",
                dice=what,
                mean=number(totals.totals.mean),
                range=span(t, int(totals.low), high),
            )
        )
        data["mean_total" if play.game == "attack" else "mean"] = totals.totals.mean
    if answer.by_armour:
        header = [t("AC"), t("Hits"), t("Damage")][: 2 + bool(answer.damage)]
        cells = [
            [str(armour), percent(hits), number(mean or 0)][: len(header)]
            for armour, hits, mean in answer.by_armour
        ]
        blocks.append(Table(header, cells))
    how = (
        t.line("The outcomes are exact. Damage: {method}.", method=method(t, answer.trials))
        if answer.trials
        else t.line("Counted exactly.")
    )
    return Reply([*blocks, how], data=data | method_data(answer.trials))


def chart(play: Play, answer: PlayOdds, t: Translator) -> RowChart:
    return RowChart(
        title=play.mechanics,
        footnote=t("exact"),
        axis="",
        rows=[
            (outcome_name(t, name), each.p, percent(each, 1))
            for name, each in answer.outcomes.items()
            if each.possible
        ],
    )
