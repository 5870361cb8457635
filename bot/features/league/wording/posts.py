"""A post to a league's followers."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from bot.chat.reply import Line, Reply, Span, Style, joined, line_of, stretch
from bot.chat.translator import Translator
from bot.features.league.wording import overview, rules
from bot.features.league.wording.changes import game_text
from bot.features.league.wording.phrases import (
    SMALLEST_CHANCE,
    aim_name,
    match_text,
    point_count,
    verdict,
    zone_name,
)
from bot.features.league.wording.rooting import swing_lines
from core.league.bulletin import Bulletin, Move
from core.league.data import Match
from core.league.names import short_name
from core.league.projection import TeamOutlook
from core.league.state import LeagueState
from core.league.view import LeagueView

_RESULTS_SHOWN = 24
_AMENDMENTS_SHOWN = 3
_MOVES_SHOWN = 6
_MOVES_BESIDE_TEAMS = 3


def post(
    t: Translator,
    view: LeagueView,
    bulletin: Bulletin,
    follows_a_post: bool,
    absent: Sequence[str],
    today: dt.date,
) -> Reply:
    """`absent` are followed teams that the league no longer has."""
    state = view.state
    lines = [overview.heading(t, view, today), *_results(t, bulletin)]
    if follows_a_post:
        lines.append(t.line("**Chances, since the last post**"))
    else:
        lines.append(t.line("**Chances, before and after**"))
    lines += [*_chances(t, state, bulletin), *_next_round(t, state, bulletin)]
    if absent:
        names = stretch(t.comma.join(map(short_name, absent)))
        lines.append(t.line("No longer in this league: {teams}", teams=names))
    reply = Reply([*lines, *overview.entered(t, state)])
    rules.name_assumption(t, view, reply)
    reply.blocks.append(t.line("More: `/league odds` · To stop: `/league unfollow`"))
    return Reply(reply.blocks)  # without offers, which only an asker could press


def _results(t: Translator, bulletin: Bulletin) -> Iterator[Line]:
    news = bulletin.news
    followed = {outlook.row.team for outlook in bulletin.followed}
    own = [match for match in news.results if followed.intersection(match.sides)]
    others = [match for match in news.results if match not in own][-_RESULTS_SHOWN:]
    yield t.line("**Results**")
    yield from (line_of(Span(_game(t, match), Style.BOLD)) for match in own)
    yield from (line_of(_game(t, match), optional=True) for match in others)
    if unlisted := bulletin.unlisted + len(news.results) - len(own) - len(others):
        yield t.line("And {count} earlier: `/league results`", count=unlisted)
    if news.corrected:
        yield t.line("Corrected: {games}", games=stretch(_a_few(t, news.corrected)))
    if news.withdrawn:
        yield t.line("No longer counted: {games}", games=stretch(_a_few(t, news.withdrawn)))


def _game(t: Translator, match: Match) -> str:
    return game_text(t, replace(match, date=None))


def _a_few(t: Translator, matches: Sequence[Match]) -> str:
    games = [_game(t, match) for match in matches[:_AMENDMENTS_SHOWN]]
    return t.comma.join([*games, "…"] if len(matches) > len(games) else games)


def _chances(t: Translator, state: LeagueState, bulletin: Bulletin) -> Iterator[Line]:
    followed = [outlook.row.team for outlook in bulletin.followed]
    for outlook in bulletin.followed:
        yield _standing(t, outlook)
        for move in bulletin.moves:
            is_open = move.after.p >= SMALLEST_CHANCE
            if move.team == outlook.row.team and (is_open or move.is_clear):
                yield _move(t, state, move)
    others = [move for move in bulletin.headlines if move.team not in followed]
    for move in others[: _MOVES_BESIDE_TEAMS if followed else _MOVES_SHOWN]:
        yield joined([short_name(move.team), _move(t, state, move)])
    if not followed and not others:
        yield t.line("No team's chances moved by more than the simulation's noise.")


def _standing(t: Translator, outlook: TeamOutlook) -> Line:
    row = outlook.row
    return t.line(
        "**{name}**: place {place}, {points}",
        name=short_name(row.team),
        place=row.place,
        points=point_count(t, row.points),
    )


def _move(t: Translator, state: LeagueState, move: Move) -> Line:
    zone, now = zone_name(t, move.zone, bool(state.groups)), verdict(t, move.zone, move.after)
    if move.before and move.is_clear:
        return line_of(f"{zone} {verdict(t, move.zone, move.before)} → {now}")
    if move.before and move.after.trials:
        return t.line("{zone} {chance}, little changed", zone=zone, chance=now)
    return line_of(f"{zone} {now}")


def _next_round(t: Translator, state: LeagueState, bulletin: Bulletin) -> Iterator[Line]:
    if bulletin.season_is_over:
        yield t.line("The season is over.")
    if bulletin.stakes or bulletin.other_games:
        yield t.line("**Next round**")
    for (team, aim), stakes in groupby(bulletin.stakes, attrgetter("team", "aim")):
        goal = aim_name(t, state, team, aim)
        yield t.line("{name} · {goal}, after each result:", name=short_name(team), goal=goal)
        for stake in stakes:
            yield from swing_lines(t, stake.swing, goal)
    for match in bulletin.other_games:
        yield line_of(match_text(t, match))
