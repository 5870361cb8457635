"""A match that is under way."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.chat.reply import Json, Line, Table
from bot.chat.translator import IN_ENGLISH, Translator
from bot.features.league.wording.names import name_in_column
from bot.features.league.wording.phrases import match_text, score_text
from bot.features.league.wording.table import under_headings
from core.league.data import Match
from core.league.in_play import Clock, LiveScore
from core.league.names import short_name
from core.league.state import LeagueState
from core.league.table import TableRow


def _clock_text(t: Translator, clock: Clock) -> str:
    if clock.is_half_time:
        return t("half time")
    return f"{clock.minute}+{clock.added}'" if clock.added else f"{clock.minute}'"


def live_text(t: Translator, match: Match, live: LiveScore) -> str:
    details = [_clock_text(t, live.clock)]
    for team, count in zip(match.sides, live.red_cards, strict=True):
        if count:
            cards = t.plural("{n} red card", "{n} red cards", count)
            details.append(t("{cards} for {name}", cards=cards, name=short_name(team)))
    score = match_text(t, replace(match, goals=live.goals, date=None))
    return f"{score} ({t.comma.join(details)})"


def live_line(match: Match, live: LiveScore) -> str:
    """As it can be typed."""
    clock = "HT" if live.clock.is_half_time else _clock_text(IN_ENGLISH, live.clock)
    cards = zip(match.sides, live.red_cards, strict=True)
    parts = [f"{match.home} {score_text(live.goals)} {match.away} {clock}"]
    return ", ".join([*parts, *(f"{team} {'🟥' * count}" for team, count in cards if count)])


def only_a_lead(t: Translator) -> list[Line]:
    return [t.line("You gave only the lead, so I took the lowest score that has it.")]


def live_data(live: LiveScore) -> Json:
    return {
        "goals": list(live.goals),
        "minute": live.clock.minute,
        "added": live.clock.added,
        "half_time": live.clock.is_half_time,
        "red_cards": list(live.red_cards),
    }


def as_it_stands(
    t: Translator, state: LeagueState, rows: Sequence[TableRow], teams: Collection[str]
) -> list[Line | Table]:
    """Of those `teams` alone, unless the league has groups or sections to keep apart."""
    if not state.groups and not state.sections:
        rows = [row for row in rows if row.team in teams]
    cells = [
        [
            str(row.place),
            name_in_column(row.team, state.teams),
            str(row.points),
            f"{row.totals['gd']:+}",
        ]
        for row in rows
    ]
    body = list(under_headings(t, state, rows, cells, at=1))
    return [
        t.line("**As it stands**, if these scores hold"),
        Table(["", t("Team"), t("Pts"), t("GD")], body, left=(1,)),
    ]
