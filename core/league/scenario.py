"""All that a what-if supposes, once its teams and games are found."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from core.league.data import Deduction, teams_in
from core.league.finding import MatchForm
from core.league.in_play import LiveScore
from core.league.outcomes import COMMONEST_SCORES, Outcome
from core.league.records import Record, Tally
from core.league.state import LeagueState
from core.league.supposing import Supposed, Suppositions
from core.league.table import TableRow, league_table


class Run(NamedTuple):
    team: str
    form: MatchForm
    games: list[int]
    relies_on_order: bool
    is_denied: bool = False
    tally: Tally | None = None
    is_guessed: bool = False  # nothing said that it was the next game


@dataclass(slots=True)
class Scenario:
    """Games are given by their places in `state.left`."""

    games: dict[int, Supposed] = field(default_factory=dict)
    named: list[int] = field(default_factory=list)  # one by one, and not as part of a run
    live: dict[int, LiveScore] = field(default_factory=dict)  # with the home side first
    runs: list[Run] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    deductions: list[Deduction] = field(default_factory=list)  # negative for points that are given
    never_deducted: dict[str, int] = field(default_factory=dict)  # so not given back. 0 for any

    @property
    def suppositions(self) -> Suppositions:
        return Suppositions(self.games, self.deductions, self.records)

    def teams(self, state: LeagueState) -> list[str]:
        """Those that it is about."""
        named = [
            *(run.team for run in self.runs),
            *(deduction.team for deduction in self.deductions),
            *self.never_deducted,
            *teams_in(state.left[index] for index in self.named),
        ]
        return list(dict.fromkeys(named))


def as_it_stands(state: LeagueState, scenario: Scenario) -> list[TableRow]:
    """The table if the matches in play ended now, with every other result that is supposed."""
    results = {}
    for index, supposed in scenario.games.items():
        if index in scenario.live:
            results[index] = scenario.live[index].goals
        elif isinstance(supposed, Outcome):
            results[index] = COMMONEST_SCORES[supposed]
        elif isinstance(supposed, tuple):
            results[index] = supposed
    played = (replace(state.left[index], goals=goals) for index, goals in results.items())
    left = (match for index, match in enumerate(state.left) if index not in results)
    return league_table(
        replace(
            state,
            played=(*state.played, *played),
            left=tuple(left),
            deductions=(*state.deductions, *scenario.deductions),
        )
    )
