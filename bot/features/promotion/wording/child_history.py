"""A child's page."""

from __future__ import annotations

from dataclasses import replace
from datetime import UTC, datetime

from bot.chat.reply import Json, Line, Reply, Table, command_text, joined
from bot.chat.translator import Translator
from bot.chat.wording.numbers import percent
from bot.features.promotion.wording import children, phrases
from core.chance import Chance
from core.promotion.children import Attempt, Child
from core.promotion.event import Form, Rule
from core.promotion.planning import Plan
from core.promotion.query import Query
from grammar.promotion.spelling import spell

_MOST_LISTED = 12
_USUAL_RULE = Rule(halves=10, games=7)


def events(t: Translator, child: Child) -> Reply:
    owner = t("added by {owner}", owner=child.owner.name)
    data = children.data_of(child) | {"events": list(map(_data, child.history))}
    reply = Reply([joined([children.heading(t, child), owner])], data=data)
    if child.current.record.games and not child.current.is_over:
        record = phrases.record(t, child.current.record)
        reply.blocks.append(t.line("The event under way: {record}", record=record))
    if child.history:
        rows = [_row(t, attempt) for attempt in child.history[-_MOST_LISTED:]]
        reply.blocks.append(Table([], rows, left=(0, 1, 3)))
    else:
        reply.blocks += [t.line("No finished events yet."), children.how_to_report(t, child)]
    return reply


def _data(attempt: Attempt) -> Json:
    record = attempt.record
    return {"wins": record.wins, "losses": record.losses, "passed": attempt.ranks_gained > 0}


def _row(t: Translator, attempt: Attempt) -> list[str]:
    rank = attempt.query.rank
    return [
        datetime.fromtimestamp(attempt.updated, UTC).date().isoformat(),
        "" if rank is None else phrases.rank(t, rank),
        phrases.record(t, attempt.record),
        t("passed") if attempt.ranks_gained else "",
    ]


def strength(t: Translator, child: Child, typical: float, low: float, high: float) -> list[Line]:
    lines = [
        t.line(
            "These suggest winning about **{p}** of games, and likely {low} to {high}.",
            p=percent(typical, 0),
            low=percent(low, 0),
            high=percent(high, 0),
        )
    ]
    if any(attempt.query.rank not in (None, child.rank) for attempt in child.history):
        lines.append(
            t.line(
                "Games at a lower rank count for less: half at one rank below, a quarter at two."
            )
        )
    return lines


def next_time(t: Translator, child: Child, plan: Plan, chance: Chance) -> list[Line]:
    event = spell(replace(plan.query, strength=None), t.language.vocabulary)
    return [
        t.line("Next time, at {event}: **{chance}**", event=event, chance=phrases.chance(chance)),
        t.line(
            "That goes by these results. `/promote {name}` takes each game as even, unless you give a win rate.",
            name=child.name,
        ),
    ]


def no_rule_next_time(t: Translator, form: Form) -> Line:
    question = spell(Query(rule=_USUAL_RULE, strength=form.in_whole_games()), t.language.vocabulary)
    return t.line(
        "I do not know the next event's rule. Give it like this: {command}",
        command=command_text(f"/promote {question}"),
    )
