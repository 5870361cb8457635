"""A ladder as a table, with the chance at each rung."""

from __future__ import annotations

from bot.chat.reply import Json, Line, Reply, Table, command_text
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent
from bot.features.promotion.wording import phrases, suggestions
from bot.locales.languages import ENGLISH
from core.promotion.chances import chance
from core.promotion.event import Event
from core.promotion.ladder import SHANGHAI, Ladder
from core.promotion.query import Query
from grammar.promotion.spelling import spell_ladder, spell_ranks


def ladder_table(t: Translator, own_ladder: Ladder | None) -> Reply:
    highest = (own_ladder or SHANGHAI)[0].highest
    example = suggestions.command(t, Query(rank=highest))
    last_line = t.line("Ask about yours: {command} or `/promote 5of7 60% 3-1`", command=example)
    return _reply(t, own_ladder, last_line)


def ladder_to_copy(t: Translator, own_ladder: Ladder | None) -> Reply:
    copy = command_text(f"/ladder {spell_ladder(own_ladder or SHANGHAI, t.language.vocabulary)}")
    last_line = t.line("Admins can copy this, change it and send it: {command}", command=copy)
    return _reply(t, own_ladder, last_line)


def _reply(t: Translator, own_ladder: Ladder | None, last_line: Line) -> Reply:
    rows = []
    rungs: list[Json] = []
    for rung in own_ladder or SHANGHAI:
        rule = rung.rule
        at_evens = chance(Event(rule))
        rows.append(
            [
                spell_ranks(rung, t.language.vocabulary, dash="–"),
                t("{wins} of {games}", wins=number(rule.points), games=rule.games),
                percent(at_evens),
            ]
        )
        rungs.append(
            {
                "ranks": spell_ranks(rung, ENGLISH.vocabulary),
                "wins": rule.points,
                "games": rule.games,
                "probability": at_evens.p,
            }
        )
    return Reply(
        [
            t.line("The exact chance of moving up one rank, at 50% a game:"),
            Table([t("Rank"), t("Rule"), t("Chance")], rows, left=(0, 1)),
            phrases.ladder_source(t, own_ladder is not None),
            last_line,
        ],
        data={"ladder": rungs, "method": "exact"},
    )
