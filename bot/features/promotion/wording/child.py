"""The reply about one child in one event."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Block, Line, Table, joined, line_of
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method, percent
from bot.features.promotion.wording import phrases, rules
from bot.features.promotion.wording.phrases import chance, rate
from core.chance import Chance
from core.messages import N_
from core.promotion.answers import AfterNextGame, Answer, ChanceAtStrength
from core.promotion.chances import Ending
from core.promotion.event import Event, Form, PerGame
from core.promotion.ladder import is_dan
from core.promotion.planning import Plan


def word(t: Translator, whose: str, plan: Plan, answer: Answer) -> list[Block]:
    opening = [_headline(t, plan, answer), _standing(t, whose, plan.event)]
    return with_details(t, opening, plan, answer)


def with_details(
    t: Translator, opening: Sequence[Block], plan: Plan, answer: Answer
) -> list[Block]:
    event = plan.event
    blocks = list(opening)
    if event.is_settled:
        return blocks
    if plan.query.target is not None:
        blocks.insert(0, _win_rate_needed(t, plan.query.target, answer.strength_needed))
    blocks.append(line_of(phrases.assumption(t, event) + t.space + _method(t, answer.chance)))
    if answer.simple and not answer.chance.trials:
        blocks.append(t.line("In this event alone: {chance}", chance=chance(answer.simple)))
    from_form = isinstance(event.strength, Form)
    if answer.at_strengths and from_form:
        blocks.append(_range_of_form(t, *answer.at_strengths))
    if answer.after and (event.record.games or isinstance(event.strength, PerGame)):
        blocks.append(_after_next_game(t, answer.after))
    elif answer.at_strengths and not (from_form or plan.field or answer.endings):
        blocks.append(_at_other_strengths(t, *answer.at_strengths))
    if answer.endings:
        blocks += endings(t, answer.endings)
    return blocks


def _headline(t: Translator, plan: Plan, answer: Answer) -> Line:
    event = plan.event
    heading = rules.heading(t, plan)
    if event.is_settled:
        verdict = _success(t, plan.query.rank) if event.passed else t("not this time")
        return t.line("{heading}: **{chance}**{gloss}", heading=heading, chance=verdict, gloss="")
    return phrases.headline(t, heading, answer.chance)


def _success(t: Translator, rank: int | None) -> str:
    if rank is None or not is_dan(rank + 1):
        return t("promoted 🎉")
    if is_dan(rank):
        return t.in_context("to a higher dan", "promoted 🎉")
    return t("promoted to dan 🎉")


def _standing(t: Translator, whose: str, event: Event) -> Line:
    if not event.has_plain_rule and not event.is_over:
        return rules.standing(t, whose, event)
    record = phrases.record(t, event.record)
    if event.passed:
        message = N_("{whose}: {record} is enough. Congratulations, well played!")
        return t.line(message, whose=whose, record=record)
    if event.is_over:
        message = N_(
            "{whose}: at {record} it is out of reach. Every game is good practice, and there will be another event."
        )
        return t.line(message, whose=whose, record=record)
    if event.allows_draws:
        needed = phrases.wins(t, event.needed, as_points=True)
    else:
        needed = phrases.wins(t, event.needed + event.needed % 2)  # a half takes a whole win
    spare = _spare(t, event)
    if not event.record.games:
        return t.line("{whose}: needs {wins}, {spare}.", whose=whose, wins=needed, spare=spare)
    message = N_("{whose}: {record} so far. Still needs {wins}, {spare}.")
    return t.line(message, whose=whose, record=record, wins=needed, spare=spare)


def _spare(t: Translator, event: Event) -> str:
    if event.allows_draws and event.spare:
        return t("and can drop {points}", points=phrases.wins(t, event.spare, as_points=True))
    if losses := event.spare // 2:
        return t("with {losses} to spare", losses=t.plural("{n} loss", "{n} losses", losses))
    return t("with none to spare")


def _method(t: Translator, value: Chance) -> str:
    if value.trials:
        return t("({method})", method=method(t, value.trials, value.margin))
    return t("Counted exactly.")


def _win_rate_needed(t: Translator, target: float, strength: float | None) -> Line:
    if strength is None:
        return t.line("No win rate makes it {target} sure here.", target=rate(target))
    message = N_("To be {target} sure, it takes winning **{p}** of games.")
    return t.line(message, target=rate(target), p=chance(strength))


def _range_of_form(t: Translator, weak: ChanceAtStrength, strong: ChanceAtStrength) -> Line:
    return t.line(
        "That leaves doubt: the true rate is likely {weak} to {strong} a game, which gives {low} to {high}.",
        weak=percent(weak.strength, 0),
        strong=percent(strong.strength, 0),
        low=chance(weak.chance),
        high=chance(strong.chance),
    )


def _after_next_game(t: Translator, after: AfterNextGame) -> Line:
    message = N_("After a win in the next game: {win} · after a loss: {loss}")
    return t.line(message, win=chance(after.win), loss=chance(after.loss))


def _at_other_strengths(t: Translator, first: ChanceAtStrength, *others: ChanceAtStrength) -> Line:
    opening = t("At {p} a game: {chance}", p=rate(first.strength), chance=chance(first.chance))
    rest = [t("at {p}: {chance}", p=rate(p), chance=chance(value)) for p, value in others]
    return joined([opening, *rest])


def endings(t: Translator, rounds: Sequence[Ending]) -> list[Block]:
    header = [
        t.in_context("column", "Round"),
        t.in_context("column", "Up"),
        t.in_context("column", "Out"),
        t.in_context("column", "Either"),
    ]
    rows = [
        [
            str(ending.round),
            chance(ending.passes),
            chance(ending.fails),
            chance(ending.passes + ending.fails),
        ]
        for ending in rounds
    ]
    return [t.line("The chance that it ends in each round:"), Table(header, rows)]
