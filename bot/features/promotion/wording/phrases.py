"""The phrases that several replies about promotion share."""

from __future__ import annotations

import re

from bot.chat.reply import Line, Span, command_text
from bot.chat.translator import Translator
from bot.chat.wording.numbers import number, percent
from core.chance import Chance
from core.promotion.event import Event, Form, PerGame, Rated, Record, Rule, Steady
from core.promotion.query import Query
from grammar.promotion.spelling import spell


def chance(value: Chance | float) -> str:
    return percent(value, 1, trim=False)


def rate(p: float) -> str:
    return percent(p, 1)


def wins(t: Translator, halves: int, drawing: bool = False) -> str:
    if drawing or halves % 2:
        return t.plural("{n} point", "{n} points", halves / 2)
    return t.plural("{n} win", "{n} wins", halves // 2)


def rule(t: Translator, value: Rule) -> str:
    games = t.plural("{n} game", "{n} games", value.games)
    return t("{wins} in {games}", wins=wins(t, value.halves), games=games)


def rank(t: Translator, value: int) -> str:
    return t("{number} dan", number=value) if value > 0 else t("{number} kyu", number=1 - value)


def step(t: Translator, value: int) -> str:
    return t("{rank} to {higher}", rank=rank(t, value), higher=rank(t, value + 1))


def record(t: Translator, value: Record) -> str:
    text = t("{wins}–{losses}", wins=value.wins + value.byes, losses=value.losses)
    if value.draws:
        text = t(
            "{record} with {draws}",
            record=text,
            draws=t.plural("{n} draw", "{n} draws", value.draws),
        )
    return text


def assumption(t: Translator, event: Event) -> str:
    match event.strength:
        case Steady(p) if event.draw:
            text = t("Assumes winning {p} of the games that are not drawn.", p=rate(p))
        case Steady(p) if re.match(r"8|1[18](?![0-9])", rate(p)):
            text = t("Assumes an {p} chance in each game.", p=rate(p))
        case Steady(p):
            text = t("Assumes a {p} chance in each game.", p=rate(p))
        case Rated(_, own, other) as rated:
            text = t(
                "A rating of {own} against {other} gives {p} a game.",
                own=number(own),
                other=number(other),
                p=rate(rated.p),
            )
        case PerGame(ps):
            text = t(
                "Assumes, game by game: {ps}.",
                ps=t.comma.join(map(rate, ps[:12])) + "…" * (len(ps) > 12),
            )
        case Form(won, games):
            text = t("Based on winning {wins} of the last {games}.", wins=won, games=games)
    if event.draw:
        return text + t.space + t("{p} of games are drawn, for half a point.", p=rate(event.draw))
    if event.rule.halves % 2 or event.record.draws:
        return text + t.space + t("No draws from here on.")
    return text


def suggestion(t: Translator, query: Query) -> Span:
    return command_text(f"/promote {spell(query, t.language.code.startswith('zh'))}")


def ladder_source(t: Translator, own_ladder: bool) -> Line:
    if own_ladder:
        return t.line("Rules from this chat's own ladder.")
    return t.line(
        "Shanghai's rules as a parent reported them. Rules change, so check with the organiser."
    )
