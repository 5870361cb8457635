"""The phrases that several replies about promotion share."""

from __future__ import annotations

import math
import re
from typing import assert_never

from bot.chat.reply import Line
from bot.chat.translator import Translator
from bot.chat.wording.numbers import in_other_words, number, percent
from core.chance import Chance
from core.messages import NC_
from core.promotion.event import EVEN, Event, Form, PerGame, Rated, Record, Rule, Steady
from core.promotion.ladder import is_dan, kyu_number

_MOST_RATES_LISTED = 12
_TAKES_AN = re.compile("8|1[18](?![0-9])")  # an 80% chance, an 11% chance

_RAREST_IN_CHILDREN = 0.01
_COMMONEST_IN_CHILDREN = 0.45
_NEAR_ENOUGH = 0.25
_IN_WORDS = {
    2: NC_("children", "two"),
    3: NC_("children", "three"),
    4: NC_("children", "four"),
    5: NC_("children", "five"),
    6: NC_("children", "six"),
    7: NC_("children", "seven"),
    8: NC_("children", "eight"),
    9: NC_("children", "nine"),
}


def chance(value: Chance | float) -> str:
    return percent(value, 1, trim=False)


def rate(p: float) -> str:
    return percent(p, 1)


def wins(t: Translator, halves: int, as_points: bool = False) -> str:
    if as_points or halves % 2:
        return t.plural("{n} point", "{n} points", halves / 2)
    return t.plural("{n} win", "{n} wins", halves // 2)


def rule(t: Translator, value: Rule) -> str:
    games = t.plural("{n} game", "{n} games", value.games)
    return t("{wins} in {games}", wins=wins(t, value.halves), games=games)


def rank(t: Translator, value: int) -> str:
    if is_dan(value):
        return t("{number} dan", number=value)
    return t("{number} kyu", number=kyu_number(value))


def promotion(t: Translator, start: int, steps: int = 1) -> str:
    return t("{rank} to {higher}", rank=rank(t, start), higher=rank(t, start + steps))


def with_tries(t: Translator, heading: str, tries: int) -> str:
    if tries == 1:
        return heading
    return t("{rule}, at least once in {tries} tries", rule=heading, tries=tries)


def headline(t: Translator, heading: str, value: Chance) -> Line:
    """Of the chance of moving up."""
    gloss = _gloss(t, value)
    return t.line(
        "{heading}: **{chance}**{gloss}", heading=heading, chance=chance(value), gloss=gloss
    )


def _gloss(t: Translator, value: Chance) -> str:
    if not _RAREST_IN_CHILDREN < value.p < _COMMONEST_IN_CHILDREN:
        return in_other_words(t, value)
    children = _one_child_in(t, 1 / value.p)
    if value.fraction:
        return t(" ({first}, {second})", first=value.fraction, second=children)
    return t(" ({words})", words=children)


def _one_child_in(t: Translator, children: float) -> str:
    fewer = math.floor(children)
    nearest = round(children)
    if nearest not in _IN_WORDS:
        return t("about one child in {children}", children=nearest)
    if abs(children - nearest) <= _NEAR_ENOUGH or fewer + 1 not in _IN_WORDS:
        return t("about one child in {children}", children=t(_IN_WORDS[nearest]))
    return t(
        "about one child in {fewer} or {more}",
        fewer=t(_IN_WORDS[fewer]),
        more=t(_IN_WORDS[fewer + 1]),
    )


def record(t: Translator, value: Record) -> str:
    text = t("{wins}–{losses}", wins=value.wins + value.byes, losses=value.losses)
    if not value.draws:
        return text
    draws = t.plural("{n} draw", "{n} draws", value.draws)
    return t("{record} with {draws}", record=text, draws=draws)


def assumption(t: Translator, event: Event) -> str:
    text = _strength(t, event)
    if event.allows_draws:
        return text + t.space + t("{p} of games are drawn, for half a point.", p=rate(event.draw))
    if event.rule.halves % 2 or event.record.draws:
        return text + t.space + t("No draws from here on.")
    return text


def strength_assumed(t: Translator, event: Event) -> str:
    """Short enough for a chart's footnote."""
    match event.strength:
        case Steady(p) | Rated(p=p):
            return t("assuming {p} a game", p=rate(p))
        case PerGame():
            return t("assuming the chances given for each game")
        case Form(won, games):
            return t("from {wins} wins in the last {games}", wins=won, games=games)
        case _:
            assert_never(event.strength)


def _strength(t: Translator, event: Event) -> str:
    match event.strength:
        case Steady(p):
            if event.allows_draws:
                return t("Assumes winning {p} of the games that are not drawn.", p=rate(p))
            if event.strength == EVEN:
                return t("Assumes a 50% chance in each game.")
            if _TAKES_AN.match(rate(p)):
                return t("Assumes an {p} chance in each game.", p=rate(p))
            return t("Assumes a {p} chance in each game.", p=rate(p))
        case Rated(_, own, other) as rated:
            return t(
                "A rating of {own} against {other} gives {p} a game.",
                own=number(own),
                other=number(other),
                p=rate(rated.p),
            )
        case PerGame(ps):
            listed = t.comma.join(map(rate, ps[:_MOST_RATES_LISTED]))
            if len(ps) > _MOST_RATES_LISTED:
                listed += "…"
            return t("Assumes, game by game: {ps}.", ps=listed)
        case Form(won, games):
            return t("Based on winning {wins} of the last {games}.", wins=won, games=games)
        case _:
            assert_never(event.strength)


def ladder_source(t: Translator, is_own_ladder: bool) -> Line:
    if is_own_ladder:
        return t.line("Rules from this chat's own ladder.")
    return t.line(
        "Shanghai's rules as a parent reported them. Rules change, so check with the organiser."
    )
