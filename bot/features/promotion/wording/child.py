"""The reply about one child in one event."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.reply import Block, Line, Table, line_of
from bot.chat.translator import Translator
from bot.chat.wording.numbers import in_other_words, method, percent
from bot.features.promotion.wording import phrases
from bot.features.promotion.wording.phrases import chance, rate
from core.messages import N_
from core.promotion.answers import Answer
from core.promotion.chances import Ending
from core.promotion.event import Event, Form, PerGame, Record, Steady
from core.promotion.query import Plan, Query


def headline(t: Translator, plan: Plan, answer: Answer) -> Line:
    event, asked = plan.event, phrases.rule(t, plan.event.rule)
    if plan.query.rank is not None:
        asked = t("{first}, {second}", first=phrases.step(t, plan.query.rank), second=asked)
    if event.tries > 1:
        asked = t("{rule}, at least once in {tries} tries", rule=asked, tries=event.tries)
    if event.is_over and (event.passed or event.tries == 1):
        verdict = t("promoted 🎉") if event.passed else t("not this time")
        return t.line("{heading}: **{chance}**{gloss}", heading=asked, chance=verdict, gloss="")
    gloss = in_other_words(t, answer.chance)
    return t.line(
        "{heading}: **{chance}**{gloss}", heading=asked, chance=chance(answer.chance), gloss=gloss
    )


def standing(t: Translator, name: str, event: Event) -> Line:
    record = phrases.record(t, event.record)
    if event.passed:
        return t.line(
            "For {name}: {record} is enough. Congratulations, well played!",
            name=name,
            record=record,
        )
    if event.is_over:
        message = N_(
            "For {name}: at {record} it is out of reach. Every game is good practice, and there will be another event."
        )
        return t.line(message, name=name, record=record)
    drawing = event.draw > 0
    needed = phrases.wins(t, event.needed if drawing else event.needed + event.needed % 2, drawing)
    if event.spare < (1 if drawing else 2):
        spare = t("with none to spare")
    elif drawing:
        spare = t("and can drop {points}", points=phrases.wins(t, event.spare, drawing))
    else:
        spare = t(
            "with {losses} to spare", losses=t.plural("{n} loss", "{n} losses", event.spare // 2)
        )
    if not event.record.games:
        return t.line("For {name}: needs {wins}, {spare}.", name=name, wins=needed, spare=spare)
    message = N_("For {name}: {record} so far. Still needs {wins}, {spare}.")
    return t.line(message, name=name, record=record, wins=needed, spare=spare)


def word(t: Translator, name: str, plan: Plan, answer: Answer) -> list[Block]:
    event = plan.event
    blocks: list[Block] = [headline(t, plan, answer), standing(t, name, event)]
    if event.is_over and (event.passed or event.tries == 1):
        return blocks
    if plan.query.target is not None:
        blocks.insert(0, _needed(t, plan.query.target, answer.strength_needed))
    how = (
        t("Counted exactly.")
        if not answer.chance.trials
        else t("({method})", method=method(t, answer.chance.trials, answer.chance.margin))
    )
    blocks.append(line_of(phrases.assumption(t, event) + t.space + how))
    if answer.simple and not answer.chance.trials:
        blocks.append(t.line("In this event alone: {chance}", chance=chance(answer.simple)))
    if isinstance(event.strength, Form) and answer.at_strengths:
        (weak, low), (strong, high) = answer.at_strengths
        blocks.append(
            t.line(
                "That leaves doubt: the true rate is likely {weak} to {strong} a game, which gives {low} to {high}.",
                weak=percent(weak, 0),
                strong=percent(strong, 0),
                low=chance(low),
                high=chance(high),
            )
        )
    if answer.after and (event.record.games or isinstance(event.strength, PerGame)):
        win, loss = map(chance, answer.after)
        blocks.append(
            t.line("After a win in the next game: {win} · after a loss: {loss}", win=win, loss=loss)
        )
    elif answer.at_strengths and not (
        isinstance(event.strength, Form) or plan.field or answer.endings
    ):
        first, *others = [
            {"p": rate(p), "chance": chance(value)} for p, value in answer.at_strengths
        ]
        pieces = [
            t("At {p} a game: {chance}", **first),
            *(t("at {p}: {chance}", **each) for each in others),
        ]
        blocks.append(line_of(" · ".join(pieces)))
    return blocks + (endings(t, answer.endings) if answer.endings else [])


def _needed(t: Translator, target: float, strength: float | None) -> Line:
    if strength is None:
        return t.line("No win rate makes it {target} sure here.", target=rate(target))
    message = N_("To be {target} sure, it takes winning **{p}** of games.")
    return t.line(message, target=rate(target), p=chance(strength))


def endings(t: Translator, rounds: Sequence[Ending]) -> list[Block]:
    rows = [
        [str(each.round), chance(each.passes), chance(each.fails), chance(each.passes + each.fails)]
        for each in rounds
    ]
    return [
        t.line("The chance that it ends in each round:"),
        Table(
            [
                t.in_context("column", "Round"),
                t.in_context("column", "Up"),
                t.in_context("column", "Out"),
                t.in_context("column", "Either"),
            ],
            rows,
        ),
    ]


def follow_up(t: Translator, plan: Plan) -> Line:
    query, event = plan.query, plan.event

    def ask(message: str, changed: Query) -> Line:
        return t.line(message, command=phrases.suggestion(t, changed))

    if event.passed:
        higher = Query(rule=event.rule) if query.rank is None else Query(rank=query.rank + 1)
        return ask(N_("The next event: {command}"), higher)
    if event.is_over:
        again = Query(query.rank, rule=query.rule, draw=query.draw, tries=3)
        kept = None if isinstance(query.strength, PerGame) else query.strength
        return ask(N_("With a few more tries: {command}"), replace(again, strength=kept))
    if event.rule.halves % 2 and query.draw is None:
        return ask(N_("With draws: {command}"), replace(query, draw=0.3))
    if plan.field and not plan.simulates_child:
        uneven = replace(
            query,
            spread=query.spread or 200,
            strength=query.strength or Steady(0.6),
            tries=None,
            target=None,
        )
        return ask(N_("When winners meet winners: {command}"), uneven)
    if (
        not event.record.games
        and event.left > 1
        and event.tries == 1
        and not isinstance(event.strength, PerGame)
    ):
        record = Record(min((event.needed - 1) // 2, 3), min(event.spare // 2, 1))
        return ask(N_("Part-way through? {command}"), replace(query, record=record))
    if query.strength is None:
        return ask(N_("Stronger than most? {command}"), replace(query, strength=Steady(0.6)))
    return ask(
        N_("What win rate is needed? {command}"),
        Query(query.rank, rule=query.rule, draw=query.draw, target=0.8),
    )
