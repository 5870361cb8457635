"""The reply to a roll."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from bot.chat.reply import (
    Block,
    Json,
    Line,
    Part,
    Reply,
    Span,
    Stretch,
    Style,
    joined,
    line,
    merged,
    stretch,
)
from bot.chat.wording.numbers import method, method_data, number, percent, span, whole
from bot.features.dice.wording.breakdown import breakdown, natural
from bot.locales import Translator
from core.dice.answers import Contest, RollOdds, Standing, Summary, Throw
from core.dice.questions import CONTEST, Question
from core.dice.roller import Roll
from core.games.model import Play
from core.histogram import Histogram

_HEIGHTS = "▁▂▃▄▅▆▇█"


def section(
    t: Translator, heading: Line, question: Question, thrown: Sequence[Throw], odds: RollOdds | None
) -> Reply:
    blocks: list[Block] = [*_results(t, heading, question, thrown, odds)]
    totals = tuple(each.left.total for each in thrown)
    blocks += _odds_lines(t, question.tries is not None, totals, odds) if odds else []
    standings = odds.standings if odds else [None] * len(thrown)
    rolls = [_data(question, *each, odds) for each in zip(thrown, standings, strict=True)]
    return Reply(blocks, data={"rolls": rolls, "trials": odds and odds.summary.trials})


def together(t: Translator, sections: Sequence[Reply], rated: bool) -> Reply:
    reply = Reply([block for each in sections for block in each.blocks])
    rolls = [roll for each in sections for roll in each.data.pop("rolls")]
    trials = [count for each in sections if (count := each.data.pop("trials"))]
    label = next((roll["label"] for roll in rolls if roll["label"]), None)
    reply.data = sections[0].data | {"rolls": rolls, "label": label}
    if rated:
        reply.data |= method_data(min(trials, default=None))
    else:
        reply.blocks.append(t.line("The odds were skipped because I am busy."))
    return reply


def heading(t: Translator, name: str | None, question: Question | Play) -> Line:
    asked = understood(question)
    return t.line("{name} rolls {dice}", name=name, dice=asked) if name else asked


def understood(question: Question | Play) -> Line:
    tries = isinstance(question, Question) and question.tries
    repeats = f"{question.repeats}#" if question.repeats > 1 and not tries else ""
    label: list[Part | str] = [" (", stretch(question.label), ")"] if question.label else []
    return line(stretch(repeats + question.mechanics), *label)


def _results(
    t: Translator, heading: Line, question: Question, thrown: Sequence[Throw], odds: RollOdds | None
) -> list[Line]:
    results = [_result(t, question, each) for each in thrown]
    if len(thrown) == 1:
        return [t.line("{heading}: {result}", heading=heading, result=results[0])]
    lines = [t.line("{heading}: {result}", heading=heading, result="")]
    for index, result in enumerate(results):
        beside: list[Part] = []
        if odds and not question.relation:
            rarity = t(
                " · this or more: {chance}", chance=percent(odds.standings[index].at_least, 0)
            )
            beside = [stretch(rarity)]
        lines.append(line(*result.parts, *beside))
    if question.relation and question.relation != CONTEST:
        successes = sum(each.holds(question.relation) for each in thrown)
        lines.append(
            t.line("**{successes} of {rolls}** succeeded.", successes=successes, rolls=len(thrown))
        )
    return lines


def side(t: Translator, roll: Roll) -> Line:
    total = Span(whole(roll.total), Style.BOLD)
    face = natural(roll)
    mark = "" if not face else t(" 🌟 natural 20") if face == 20 else t(" 💀 natural 1")
    return line(Stretch(merged(breakdown(roll))), " = ", total, mark)


def _result(t: Translator, question: Question, thrown: Throw) -> Line:
    result = side(t, thrown.left)
    if not thrown.right or not question.relation:
        return result
    if thrown.right.pools:
        result = t.line("{left} against {right}", left=result, right=side(t, thrown.right))
    if question.relation != CONTEST:
        verdict = t("✅ success") if thrown.holds(question.relation) else t("❌ failure")
    elif thrown.holds("="):
        verdict = t("a tie")
    else:
        verdict = t("the first wins") if thrown.holds(">") else t("the second wins")
    return joined([result, verdict])


@lru_cache(maxsize=1_000)  # everyday odds come back as the very same object
def _odds_lines(t: Translator, is_try: bool, totals: tuple[int, ...], odds: RollOdds) -> list[Line]:
    lines = [line(odds_text(t, is_try, totals, odds), optional=True)]
    if len(odds.sketch) > 1:
        lines.append(line(Span(sketch(odds.sketch, totals), Style.CODE), optional=True))
    return lines


def odds_text(t: Translator, is_try: bool, totals: Sequence[int], odds: RollOdds) -> str:
    summary = odds.summary
    pieces = []
    if odds.chance and is_try:
        pieces.append(t("each try: {chance}", chance=percent(odds.chance, 0)))
    elif odds.chance:
        pieces.append(t("chance of success: {chance}", chance=percent(odds.chance, 0)))
    if odds.contest:
        pieces.append(contest(t, odds.contest, 0))
    if len(totals) == 1:
        chance = percent(odds.standings[0].at_least, 0)
        pieces.append(t("{total} or more: {chance}", total=whole(totals[0]), chance=chance))
    pieces.append(t("average {mean}", mean=average(summary, 1)))
    pieces.append(t("range {range}", range=span(t, summary.low, summary.high)))
    text = " · ".join([*pieces, method(t, summary.trials)])
    return text[0].upper() + text[1:]


def contest(t: Translator, chances: Contest, decimals: int) -> str:
    return t(
        "first higher {greater} · tie {equal} · second higher {less}",
        greater=percent(chances.greater, decimals),
        equal=percent(chances.equal, decimals),
        less=percent(chances.less, decimals),
    )


def average(summary: Summary, decimals: int) -> str:
    if not summary.trials:
        return number(summary.mean, decimals)
    decimals = decimals if summary.mean_margin < 1 else 0
    margin = number(max(summary.mean_margin, 10**-decimals), decimals)
    return f"{number(summary.mean, decimals)} ±{margin}"


def sketch(bars: Histogram, totals: Sequence[int]) -> str:
    marked = {bars.bar_of(total) for total in totals}
    tallest = bars.probs.max() or 1
    heights = [_HEIGHTS[round(p / tallest * 7)] for p in bars.probs.tolist()]
    text = "".join(f"[{bar}]" if index in marked else bar for index, bar in enumerate(heights))
    return text.replace("][", "")


def _data(
    question: Question, thrown: Throw, standing: Standing | None, odds: RollOdds | None
) -> Json:
    data: Json = {
        "expression": question.mechanics,
        "label": question.label,
        "total": thrown.left.total,
        "at_least": standing and standing.at_least.p,
        "at_most": standing and standing.at_most.p,
    }
    if thrown.right and question.relation:
        data["against"] = thrown.right.total
        if question.relation != CONTEST:
            data["success"] = thrown.holds(question.relation)
            data["probability"] = odds.chance.p if odds and odds.chance else None
        elif odds and odds.contest:
            data |= contest_data(odds.contest)
    return data


def contest_data(chances: Contest) -> Json:
    return {"greater": chances.greater.p, "equal": chances.equal.p, "less": chances.less.p}
