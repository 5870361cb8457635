"""Every kind of rule by name, and where a child stands under streaks, windows and tiers."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from bot.chat.reply import Block, Line, Table
from bot.chat.translator import Translator
from bot.features.promotion.wording import phrases
from core.messages import N_
from core.promotion.answers import TierChance
from core.promotion.event import Event, Window
from core.promotion.field import Field
from core.promotion.planning import Plan


def title(t: Translator, event: Event, field: Field | None = None) -> str:
    games = event.rule.games
    if event.share is not None:
        rounds = t.plural("{n} round", "{n} rounds", games)
        if field:
            message = N_("top {places} of {players} after {rounds}")
            return t(message, places=field.cut, players=field.players, rounds=rounds)
        share = phrases.rate(float(event.share))
        return t("top {share} after {rounds}", share=share, rounds=rounds)
    if event.windows:
        any_of = _any_of(t, [_window(t, window) for window in event.windows])
        return t("{windows} within {games}", windows=any_of, games=_games(t, games))
    if event.tiers:
        lower = t.comma.join(map(str, event.tiers[:-1]))
        message = N_("{lower} or {highest} wins in {games}")
        return t(message, lower=lower, highest=event.tiers[-1], games=_games(t, games))
    return phrases.rule(t, event.rule)


def heading(t: Translator, plan: Plan) -> str:
    """With the rank and the tries."""
    text = title(t, plan.event, plan.field)
    if plan.query.rank is not None:
        text = t("{first}, {second}", first=phrases.promotion(t, plan.query.rank), second=text)
    return phrases.with_tries(t, text[0].upper() + text[1:], plan.event.tries)


def standing(t: Translator, whose: str, event: Event) -> Line:
    """In an event with windows or tiers that is not over."""
    record = phrases.record(t, event.record)
    left = _games(t, event.left)
    if event.windows:
        needed = event.wins_in_a_row_needed
        wins = t("one win") if needed == 1 else t("{wins} wins in a row", wins=needed)
        if not event.record.games:
            return t.line("{whose}: the quickest way is {wins}.", whose=whose, wins=wins)
        message = N_("{whose}: {record} so far, with {games} left. The quickest way is {wins}.")
        return t.line(message, whose=whose, record=record, games=left, wins=wins)
    if event.passed:
        message = N_("{whose}: {record} is already enough, with {games} left for a higher tier.")
        return t.line(message, whose=whose, record=record, games=left)
    if not event.record.games:
        wins = phrases.wins(t, event.rule.halves, event.allows_draws)
        return t.line("{whose}: the lowest tier takes {wins}.", whose=whose, wins=wins)
    message = N_("{whose}: {record} so far, with {games} left.")
    return t.line(message, whose=whose, record=record, games=left)


def tiers(t: Translator, event: Event, chances: Sequence[TierChance], is_what_if: bool) -> Block:
    if event.is_over and not is_what_if:
        reached = phrases.wins(t, 2 * event.tiers[event.ranks_gained - 1], event.allows_draws)
        return t.line("That is the tier of {wins}.", wins=reached)
    rows = [
        [phrases.wins(t, 2 * tier.wins, event.allows_draws), phrases.chance(tier.chance)]
        for tier in chances
    ]
    return Table([t.in_context("tier", "At least"), t("In this event")], rows, left=(0,))


def _games(t: Translator, games: int) -> str:
    return t.plural("{n} game", "{n} games", games)


def _window(t: Translator, window: Window) -> str:
    if window.is_streak:
        return t("{wins} in a row", wins=window.wins)
    return t("{wins} of any {games}", wins=window.wins, games=window.games)


def _any_of(t: Translator, choices: Sequence[str]) -> str:
    def either(first: str, second: str) -> str:
        return t.in_context("rules", "{first} or {second}", first=first, second=second)

    return reduce(either, choices)
