"""The chances on an earlier day, beside today's."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from bot.chat.reply import Line, NextQuestion, Reply
from bot.chat.translator import Translator
from bot.chat.wording.numbers import method_data
from bot.features.league.wording import odds
from bot.features.league.wording.names import name_among
from bot.features.league.wording.targets import target_data, target_name, target_verdict
from core.chance import Chance
from core.league.aims import SAFETY
from core.league.projection import MARGIN, Projection
from core.league.state import LeagueState
from core.league.targets import Target, chance_of
from core.league.view import LeagueView

_MOST_SHOWN = 7


class ThenAndNow(NamedTuple):
    day: dt.date | None  # None for before the latest round
    earlier: LeagueState
    then: Projection
    now: Projection


class _Move(NamedTuple):
    team: str
    target: Target
    then: Chance
    now: Chance

    @property
    def size(self) -> float:
        return abs(self.now.p - self.then.p)

    @property
    def interest(self) -> float:
        """Most teams stay up, so there it is the others that matter."""
        ends = self.then, self.now
        return max(chance.q if self.target == SAFETY else chance.p for chance in ends)


def moves(
    t: Translator, view: LeagueView, moved: ThenAndNow, team: str | None, target: Target | None
) -> Reply:
    """A race with the team first, or else the team's zones, or else the largest moves."""
    state = view.state
    every = list(_moves(state, moved, target))
    if target:
        shown = [move for move in every if move.team == team or move.interest >= MARGIN]
        shown.sort(key=lambda move: (move.team != team, -move.interest))
    elif team:
        shown = [move for move in every if move.team == team and move.interest >= MARGIN]
    else:
        shown = sorted((move for move in every if move.size >= MARGIN), key=lambda move: -move.size)
    shown = shown[:_MOST_SHOWN]
    lines = [_title(t, moved.day), *(_line(t, state, move) for move in shown)]
    if not shown:
        lines.append(t.line("No chance has moved by more than the simulation's noise."))
    data = {
        "since": moved.day.isoformat() if moved.day else None,
        "moves": [
            {"name": move.team, "then": move.then.p, "now": move.now.p} | target_data(move.target)
            for move in shown
        ],
    }
    command = f"/league trend {team or ''}".strip()
    return Reply(
        [*lines, *odds.footer(t, view, moved.now.seasons, [move.target for move in shown])],
        data=data | method_data(moved.now.seasons),
        next_questions=[NextQuestion(t("The season so far"), command)],
    )


def nothing_since(t: Translator, day: dt.date) -> Line:
    return t.line("No result is dated {day} or later.", day=str(day))


def _moves(state: LeagueState, moved: ThenAndNow, target: Target | None) -> Iterator[_Move]:
    before = {outlook.row.team: outlook for outlook in moved.then.teams}
    for outlook in moved.now.teams:
        team = outlook.row.team
        for part in [target] if target else outlook.zones:
            then = chance_of(moved.earlier, before[team], part, moved.then.seasons)
            now = chance_of(state, outlook, part, moved.now.seasons)
            if then and now:
                yield _Move(team, part, then, now)


def _title(t: Translator, day: dt.date | None) -> Line:
    if day:
        return t.line("**The chances before the games of {day} → now**", day=str(day))
    return t.line("**The chances before the latest round → now**")


def _line(t: Translator, state: LeagueState, move: _Move) -> Line:
    then, now = (target_verdict(t, move.target, chance) for chance in (move.then, move.now))
    return t.line(
        "{aim}, for {name}: {chances}",
        aim=target_name(t, state, move.team, move.target),
        name=name_among(move.team, state.teams),
        chances=f"{then} → {now}",
    )
