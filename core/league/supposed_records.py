"""Fit a supposed record to all else that a what-if supposes."""

from __future__ import annotations

import numpy as np

from core.league.mistakes import LeagueMistake
from core.league.records import MAX_GAMES, Record, RecordOdds, Tally
from core.league.scenario import Run, Scenario
from core.league.state import LeagueState
from core.league.supposed_games import both_of, outcomes_open
from core.league.supposing import results_for
from core.league.table import league_table
from core.mistakes import Mistake


def add_record(scenario: Scenario, state: LeagueState, run: Run, tally: Tally) -> None:
    """Results that are supposed by themselves count towards it, and so may follow from it."""
    if len(run.games) > MAX_GAMES:
        raise Mistake(LeagueMistake.RECORD_TOO_LONG, limit=MAX_GAMES)
    if tally.is_total and state.awaits_split:
        raise Mistake(LeagueMistake.RECORD_DOES_NOT_FIT, name=run.team, count=len(run.games))
    taken = {*scenario.live, *(index for one in scenario.records for index in one.games)}
    if shared := taken.intersection(run.games):
        raise Mistake(LeagueMistake.SUPPOSED_TWICE, game=state.left[min(shared)])
    points = next(row.points for row in league_table(state) if row.team == run.team)
    points -= sum(one.points for one in scenario.deductions if one.team == run.team)
    allowed = tally.met_by(len(run.games), state.rules, points)
    results = [results_for(run.team, state.left[index]) for index in run.games]
    possible = [
        [outcome in outcomes_open(scenario.games.get(index)) for outcome in own]
        for index, own in zip(run.games, results, strict=True)
    ]
    odds = RecordOdds(np.array(possible, float), allowed)
    if not odds.is_possible:
        raise Mistake(LeagueMistake.RECORD_DOES_NOT_FIT, name=run.team, count=len(run.games))
    undecided, (wins, draws) = [], (0, 0)
    for index, own, chances in zip(run.games, results, odds.by_game(), strict=True):
        if np.count_nonzero(chances) > 1:
            undecided.append(index)
            continue
        result = int(chances.argmax())
        scenario.games[index] = both_of(state.left[index], scenario.games.get(index), own[result])
        wins, draws = wins + (result == 0), draws + (result == 1)
    if undecided:
        scenario.records.append(Record(run.team, undecided, allowed[wins:, draws:]))
