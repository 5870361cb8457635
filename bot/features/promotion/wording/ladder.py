"""A ladder as a table, with the chance at each rung."""

from __future__ import annotations

from collections.abc import Sequence

from bot.chat.reply import Json, Line, Reply, Span, Table, command_text
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent
from bot.features.promotion.wording import phrases, suggestions
from bot.locales.languages import ENGLISH
from core.chance import Chance
from core.messages import N_
from core.promotion.event import Rule
from core.promotion.ladder import SHANGHAI, Ladder, Rung, RungRule, left_out
from core.promotion.query import Query
from core.promotion.rules import as_query
from grammar.promotion.spelling import spell, spell_ladder, spell_ranks


def ladder_table(t: Translator, own_ladder: Ladder | None, chances: Sequence[Chance]) -> Reply:
    highest = (own_ladder or SHANGHAI)[0].highest
    example = suggestions.command(t, Query(rank=highest))
    last_line = t.line("Ask about yours: {command} or `/promote 5of7 60% 3-1`", command=example)
    return _reply(t, own_ladder, chances, last_line)


def ladder_to_copy(t: Translator, own_ladder: Ladder | None, chances: Sequence[Chance]) -> Reply:
    copy = _command(t, own_ladder or SHANGHAI)
    last_line = t.line("Admins can copy this, change it and send it: {command}", command=copy)
    return _reply(t, own_ladder, chances, last_line)


def what_was_replaced(t: Translator, before: Ladder | None, after: Ladder) -> list[Line]:
    """`before` is None for the built-in rules, and `after` is empty for them."""
    lines = []
    if after and (dropped := left_out(before or SHANGHAI, after)):
        ranks = t.comma.join(spell_ranks(rung, t.language.vocabulary, dash="–") for rung in dropped)
        both = tuple(sorted((*after, *dropped), key=lambda rung: -rung.highest))
        message = N_("These ranks now have no rule: {ranks}. To keep theirs too: {command}")
        lines.append(t.line(message, ranks=ranks, command=_command(t, both)))
    if (before or ()) != after:
        back = _command(t, before) if before else command_text("/ladder reset")
        lines.append(t.line("To go back to the rules before: {command}", command=back))
    return lines


def _command(t: Translator, ladder: Ladder) -> Span:
    return command_text(f"/ladder {spell_ladder(ladder, t.language.vocabulary)}")


def _rule(t: Translator, rule: RungRule) -> str:
    if isinstance(rule, Rule):
        return t("{wins} of {games}", wins=number(rule.points), games=rule.games)
    return spell(as_query(rule), t.language.vocabulary)


def _data(rung: Rung, at_evens: Chance) -> Json:
    """No one number of wins passes under windows or by place."""
    query = as_query(rung.rule)
    data: Json = {
        "ranks": spell_ranks(rung, ENGLISH.vocabulary),
        "wins": query.rule.points if query.rule else None,
        "games": rung.rule.games,
        "probability": at_evens.p,
    }
    if not isinstance(rung.rule, Rule):
        data["rule"] = spell(query, ENGLISH.vocabulary)
    return data


def _reply(
    t: Translator, own_ladder: Ladder | None, chances: Sequence[Chance], last_line: Line
) -> Reply:
    rows = []
    rungs = []
    for rung, at_evens in zip(own_ladder or SHANGHAI, chances, strict=True):
        ranks = spell_ranks(rung, t.language.vocabulary, dash="–")
        rows.append([ranks, _rule(t, rung.rule), percent(at_evens)])
        rungs.append(_data(rung, at_evens))
    return Reply(
        [
            t.line("The exact chance of moving up one rank, at 50% a game:"),
            Table([t("Rank"), t("Rule"), t("Chance")], rows, left=(0, 1)),
            phrases.ladder_source(t, own_ladder is not None),
            last_line,
        ],
        data={"ladder": rungs, "method": "exact"},
    )
