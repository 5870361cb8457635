"""Exactly what a what-if supposed."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from bot.chat.reply import Json, Line, stretch
from bot.chat.translator import Translator
from bot.features.league.wording.in_play import live_data, live_text
from bot.features.league.wording.phrases import match_count, match_text, point_count
from core.league.data import Deduction, Match
from core.league.finding import MatchForm
from core.league.names import short_name
from core.league.outcomes import Outcome
from core.league.records import Bound, Tally
from core.league.scenario import Run, Scenario
from core.league.state import LeagueState
from core.league.supposing import Excluded, InPlay, Supposed
from core.messages import N_

_RUNS = {
    MatchForm.WIN: N_("{name} win {games}"),
    MatchForm.DRAW: N_("{name} draw {games}"),
    MatchForm.LOSS: N_("{name} lose {games}"),
}
_DENIED_RUNS = {
    MatchForm.WIN: N_("{name} go {games} without a win"),
    MatchForm.DRAW: N_("{name} go {games} without a draw"),
    MatchForm.LOSS: N_("{name} go {games} unbeaten"),
}
_OUTCOMES = {
    Outcome.HOME: N_("{home} win at home to {away}"),
    Outcome.DRAW: N_("{home} draw at home to {away}"),
    Outcome.AWAY: N_("{away} win away to {home}"),
}
_EXCLUDED = {
    Outcome.HOME: N_("{home} draw or lose at home to {away}"),
    Outcome.DRAW: N_("{home} win or lose at home to {away}"),
    Outcome.AWAY: N_("{home} win or draw at home to {away}"),
}
_BOUNDS = {
    Bound.EXACTLY: N_("{name} get exactly {record} from {games}"),
    Bound.LEAST: N_("{name} get at least {record} from {games}"),
    Bound.MOST: N_("{name} get at most {record} from {games}"),
}
_TOTALS = {
    Bound.EXACTLY: N_("{name} finish on exactly {record}"),
    Bound.LEAST: N_("{name} finish on at least {record}"),
    Bound.MOST: N_("{name} finish on at most {record}"),
}


def question(t: Translator, state: LeagueState, scenario: Scenario) -> Line:
    single = [run.games[0] for run in scenario.runs if _is_one_game(run)]
    games = dict.fromkeys([*scenario.named, *single])
    pieces = [_game(t, state.left[index], scenario, index) for index in games]
    pieces += [_run(t, state, run) for run in scenario.runs if not _is_one_game(run)]
    pieces += [_deduction(t, deduction) for deduction in scenario.deductions]
    changed = {deduction.team for deduction in scenario.deductions}
    pieces += [
        t("{name} get their points back", name=short_name(team))
        for team in scenario.never_deducted
        if team not in changed
    ]
    return t.line("What if {games}?", games=stretch(t.comma.join(pieces)))


def _is_one_game(run: Run) -> bool:
    return len(run.games) == 1 and not run.tally


def _game(t: Translator, match: Match, scenario: Scenario, index: int) -> str:
    supposed = scenario.games[index]
    if isinstance(supposed, tuple):
        return match_text(t, replace(match, goals=supposed))
    if isinstance(supposed, InPlay):
        return live_text(t, match, scenario.live[index])
    said = _EXCLUDED[supposed.outcome] if isinstance(supposed, Excluded) else _OUTCOMES[supposed]
    text = t(said, home=short_name(match.home), away=short_name(match.away))
    return f"{text} ({match.date})" if match.date else text


def _run(t: Translator, state: LeagueState, run: Run) -> str:
    name, count = short_name(run.team), len(run.games)
    if count == len(state.left_for(run.team)) and not state.awaits_split:
        games = t.plural("their {n} remaining match", "their {n} remaining matches", count)
    else:
        games = match_count(t, count)
    if run.tally:
        said = (_TOTALS if run.tally.is_total else _BOUNDS)[run.tally.bound]
        return t(said, name=name, record=_record(t, run.tally), games=games)
    return t((_DENIED_RUNS if run.is_denied else _RUNS)[run.form], name=name, games=games)


def _record(t: Translator, tally: Tally) -> str:
    def results(form: MatchForm, count: int) -> str:
        if form is MatchForm.WIN:
            return t.plural("{n} win", "{n} wins", count)
        if form is MatchForm.DRAW:
            return t.plural("{n} draw", "{n} draws", count)
        return t.plural("{n} defeat", "{n} defeats", count)

    if tally.points is not None:
        return point_count(t, tally.points)
    return t.comma.join(results(*pair) for pair in tally.results)


def _deduction(t: Translator, deduction: Deduction) -> str:
    name, points = short_name(deduction.team), point_count(t, abs(deduction.points))
    if deduction.points < 0:
        return t("{name} have {points} added", name=name, points=points)
    return t("{name} have {points} deducted", name=name, points=points)


def assumptions(t: Translator, state: LeagueState, scenario: Scenario) -> Iterator[Line]:
    """What the asker may have meant otherwise, so it comes before any figure."""
    over = [index for index in scenario.named if index not in scenario.live]
    if scenario.live and over:
        games = (match_text(t, replace(state.left[index], date=None)) for index in over)
        yield t.line("Taken as finished: {games}.", games=stretch(t.comma.join(games)))
    if guessed := [short_name(run.team) for run in scenario.runs if run.is_guessed]:
        yield t.line("For {names} I took the next game.", names=stretch(t.comma.join(guessed)))
    in_order = [index for run in scenario.runs if run.relies_on_order for index in run.games]
    if not all(state.left[index].date for index in in_order):
        yield t.line("Without dates the order is not known, so I took the games as listed.")
    if scenario.runs and state.awaits_split:
        yield t.line("The games after the split are not known yet, so they are left to chance.")
    deducted = {deduction.team for deduction in state.deductions}
    if any(one.team in deducted and one.points > 0 for one in scenario.deductions):
        yield t.line("That is on top of the points already deducted.")
    for team in scenario.never_deducted:
        if team in deducted:
            said = N_("That is all that {name} have had deducted here.")
        else:
            said = N_(
                "No deduction for {name} is recorded here, so the table already has those points."
            )
        yield t.line(said, name=short_name(team))


def games_of_runs(t: Translator, state: LeagueState, scenario: Scenario) -> Iterator[Line]:
    """Unless they are all that the team has left."""

    def opponent(team: str, match: Match) -> str:
        if match.home == team:
            return t("{name} (H)", name=short_name(match.away))
        return t("{name} (A)", name=short_name(match.home))

    for run in scenario.runs:
        if not _is_one_game(run) and len(run.games) < len(state.left_for(run.team)):
            opponents = t.comma.join(opponent(run.team, state.left[index]) for index in run.games)
            yield t.line(
                "{run}: {opponents}", run=_run(t, state, run), opponents=stretch(opponents)
            )


def scenario_data(state: LeagueState, scenario: Scenario) -> Json:
    def game(index: int, supposed: Supposed | None) -> Json:
        match = state.left[index]
        live = scenario.live.get(index)
        return {
            "home": match.home,
            "away": match.away,
            "date": str(match.date) if match.date else None,
            "goals": list(supposed) if isinstance(supposed, tuple) else None,
            "outcome": supposed.name.lower() if isinstance(supposed, Outcome) else None,
            "not_outcome": supposed.outcome.name.lower()
            if isinstance(supposed, Excluded)
            else None,
            "in_play": live_data(live) if live else None,
        }

    def record(run: Run, tally: Tally) -> Json:
        return {
            "team": run.team,
            "games": [game(index, scenario.games.get(index)) for index in run.games],
            "bound": tally.bound.value,
            "results": {form.name.lower(): count for form, count in tally.results},
            "total" if tally.is_total else "points": tally.points,
        }

    return {
        "supposed": [game(*pair) for pair in scenario.games.items()],
        "records": [record(run, run.tally) for run in scenario.runs if run.tally],
        "deductions": {deduction.team: deduction.points for deduction in scenario.deductions},
    }
