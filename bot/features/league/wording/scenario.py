"""Exactly what a what-if supposed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.reply import Json, Line, stretch
from bot.chat.translator import Translator
from bot.features.league.wording.in_play import live_data, live_text
from bot.features.league.wording.phrases import match_count, match_text, point_count
from core.league.data import Match
from core.league.finding import MatchForm
from core.league.names import short_name
from core.league.outcomes import Outcome
from core.league.state import LeagueState
from core.league.supposing import Supposed
from core.league.what_ifs import Run, Scenario
from core.messages import N_

_RUNS = {
    MatchForm.WIN: N_("{name} win {games}"),
    MatchForm.DRAW: N_("{name} draw {games}"),
    MatchForm.LOSS: N_("{name} lose {games}"),
}
_OUTCOMES = {
    Outcome.HOME: N_("{home} win at home to {away}"),
    Outcome.DRAW: N_("{home} draw at home to {away}"),
    Outcome.AWAY: N_("{away} win away to {home}"),
}


def question(t: Translator, state: LeagueState, scenario: Scenario) -> Line:
    pieces = [_game(t, state.left[index], scenario, index) for index in scenario.named]
    pieces += [_run(t, run) for run in scenario.runs]
    pieces += [
        t("{name} have {points} deducted", name=short_name(team), points=point_count(t, points))
        for team, points in ((one.team, one.points) for one in scenario.deductions)
    ]
    return t.line("What if {games}?", games=stretch(t.comma.join(pieces)))


def _game(t: Translator, match: Match, scenario: Scenario, index: int) -> str:
    supposed = scenario.games[index]
    if isinstance(supposed, tuple):
        return match_text(t, replace(match, goals=supposed))
    if not isinstance(supposed, Outcome):
        return live_text(t, match, scenario.live[index])
    text = t(_OUTCOMES[supposed], home=short_name(match.home), away=short_name(match.away))
    return f"{text} ({match.date})" if match.date else text


def _run(t: Translator, run: Run) -> str:
    return t(_RUNS[run.form], name=short_name(run.team), games=match_count(t, len(run.games)))


def details(t: Translator, state: LeagueState, scenario: Scenario) -> Iterator[Line]:
    def opponent(team: str, match: Match) -> str:
        if match.home == team:
            return t("{name} (H)", name=short_name(match.away))
        return t("{name} (A)", name=short_name(match.home))

    for run in scenario.runs:
        opponents = t.comma.join(opponent(run.team, state.left[index]) for index in run.games)
        yield t.line("{run}: {opponents}", run=_run(t, run), opponents=stretch(opponents))
    in_order = [index for run in scenario.runs if run.relies_on_order for index in run.games]
    if not all(state.left[index].date for index in in_order):
        yield t.line("Without dates the order is not known, so I took the games as listed.")
    if scenario.runs and state.awaits_split:
        yield t.line("The games after the split are not known yet, so they are left to chance.")
    if any(isinstance(supposed, Outcome) for supposed in scenario.games.values()):
        yield t.line("A result without a score stands for every score that gives it.").as_optional()
    deducted = {deduction.team for deduction in state.deductions}
    if any(deduction.team in deducted for deduction in scenario.deductions):
        yield t.line("That is on top of the points already deducted.")


def scenario_data(state: LeagueState, scenario: Scenario) -> Json:
    def game(index: int, supposed: Supposed) -> Json:
        match = state.left[index]
        live = scenario.live.get(index)
        return {
            "home": match.home,
            "away": match.away,
            "date": str(match.date) if match.date else None,
            "goals": list(supposed) if isinstance(supposed, tuple) else None,
            "outcome": supposed.name.lower() if isinstance(supposed, Outcome) else None,
            "in_play": live_data(live) if live else None,
        }

    return {
        "supposed": [game(*pair) for pair in scenario.games.items()],
        "deductions": {deduction.team: deduction.points for deduction in scenario.deductions},
    }
