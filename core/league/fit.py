"""Take a league's results through the filter, one after another.

How much a league's teams differ is not known beforehand, so filters of several widths run side by
side, and each counts by how well it has foreseen the scores.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

import numpy as np

from core.distribution import Floats
from core.league.data import Match, Standing, teams_in
from core.league.evidence import TRUST, Evidence, deserved_goals, evidence_in
from core.league.kalman import Filter
from core.league.stakes import Line, PointsRace
from core.league.table_goals import goals_a_match

LONGEST_GAP = 30  # in days. Little changes while nobody plays
# The chance of each width. Amateurs too may take the rules of a league that is known by name.
_WIDTHS = {1: 0.5, 1.8: 0.35, 3.2: 0.15}
_WIDTHS_IF_KNOWN = {1: 0.998, 1.8: 0.0015, 3.2: 0.0005}
_HOPELESS = 20  # a filter whose log weight is so far behind is dropped
_WEIGHT_OF_TABLE = 0.8  # each goal is in it twice, and against whom is not known


class Opening(NamedTuple):
    """All that the ratings depend on, apart from this season's results."""

    model: str
    teams: tuple[str, ...]
    games: tuple[int, ...]  # each team's, apart from those in `start`
    start: tuple[Standing, ...]
    earlier: tuple[tuple[Match, ...], ...]
    is_in_order: bool  # as far as can be told, where results have no dates
    lines: tuple[Line, ...]
    is_known_league: bool
    has_division_above: bool | None  # None if that is not known


class Belief(NamedTuple):
    mean: Floats
    covariance: Floats
    chance_of_wider: float  # than a top professional league


def days_between_games(teams: int) -> float:
    """Without dates, there is taken to be a round a week."""
    return 14 / teams


class Fit:
    def __init__(self, opening: Opening) -> None:
        """As it stands before this season's first result."""
        self._opening = opening
        seasons = [season for season in opening.earlier if season]
        first_teams = teams_in(seasons[0]) if seasons else opening.teams
        self._priors = _WIDTHS_IF_KNOWN if opening.is_known_league else _WIDTHS
        self.filters = [
            Filter(first_teams, width, opening.is_known_league) for width in self._priors
        ]
        for number, season in enumerate(seasons):
            games = Counter(team for match in season for team in match.sides)
            self._begin_season(games, is_first=not number)
            is_dated = all(match.date for match in season)
            self.learn(sorted(season, key=lambda match: match.date or 0) if is_dated else season)
        games = Counter(dict(zip(opening.teams, opening.games, strict=True)))
        self._begin_season(games, is_first=not seasons, table=opening.start)
        self._learn_from_table(opening.start)

    @property
    def numbers(self) -> dict[str, int]:
        return self.filters[0].numbers

    def copy(self) -> Fit:
        copied = copy(self)
        copied.filters = [one.copy() for one in self.filters]
        copied.race = self.race.copy()
        return copied

    def _begin_season(
        self, games: Counter[str], is_first: bool, table: Sequence[Standing] = ()
    ) -> None:
        if not is_first:
            for one in self.filters:
                one.begin_season(list(games), self._opening.has_division_above)
        points = {standing.team: standing.points for standing in table}
        self.race: PointsRace = PointsRace(
            self._opening.lines,
            points=np.array([points.get(team, 0) for team in self.numbers]),
            games_left=np.array([games[team] for team in self.numbers]),
        )
        self._day: float | None = None

    def _learn_from_table(self, table: Sequence[Standing]) -> None:
        averages = {row: goals_a_match(row, table) for row in table if row.played}
        if not averages:
            return
        # Goals against a mixed field are more than those against its middling side.
        leads = [math.log(scored / conceded) / 2 for scored, conceded in averages.values()]
        offset = float(np.var(leads)) / 2
        for one in self.filters:
            one.wait(7 * max(row.played for row in averages) / 2, is_priced=False)
            for row, goals in averages.items():
                one.see_averages(row.team, goals, _WEIGHT_OF_TABLE * row.played, offset)

    def learn(self, results: Iterable[Match]) -> None:
        for match in results:
            edge = self._record_points(match)
            if match.awarded:
                continue
            evidence = evidence_in(match, self._opening.model)
            self._wait_for(match, is_priced=evidence is Evidence.ODDS)
            goals = deserved_goals(match, evidence)
            if evidence is Evidence.ODDS:
                self.learn_odds(match, edge)
                self.filters[0].see_surprise(match, goals)
            else:
                for one in self.filters:
                    one.see_goals(match, goals, TRUST[evidence].weight, edge)
                self._drop_filters(behind=_HOPELESS)

    def learn_odds(self, match: Match, edge: float) -> None:
        """Odds say outright how much the teams differ, so one filter is enough from then on."""
        self._drop_filters(behind=0)
        self.filters[0].see_odds(match, edge)

    def _record_points(self, match: Match) -> float:
        """Gives what the stakes were worth to the home side."""
        if not self._opening.lines:
            return 0
        home, away = match.goals or (0, 0)
        points = (1, 1) if home == away else (3, 0) if home > away else (0, 3)
        edge = self.race.record(self.numbers[match.home], self.numbers[match.away], points)
        return edge if match.date else 0

    def _wait_for(self, match: Match, is_priced: bool) -> None:
        if match.date:
            day = match.date.toordinal()
            days = 0 if self._day is None else max(day - self._day, 0)
            self._day = max(day, self._day or 0)
        else:
            days = days_between_games(len(self.numbers)) if self._opening.is_in_order else 0
        if days:
            for one in self.filters:
                one.wait(min(days, LONGEST_GAP), is_priced)

    def _log_weights(self) -> list[float]:
        """The best is 0."""
        logs = [math.log(self._priors[one.width]) + one.log_likelihood for one in self.filters]
        return [log - max(logs) for log in logs]

    def _drop_filters(self, behind: float) -> None:
        if len(self.filters) > 1:
            weighed = zip(self.filters, self._log_weights(), strict=True)
            self.filters = [one for one, log in weighed if log >= -behind]

    def belief(self) -> Belief:
        """The mean and covariance of the filters together."""
        weights = np.exp(self._log_weights())
        weighed = list(zip(weights / weights.sum(), self.filters, strict=True))
        mean = np.sum([weight * one.mean for weight, one in weighed], axis=0)
        covariances = [
            weight * (one.covariance + np.outer(one.mean - mean, one.mean - mean))
            for weight, one in weighed
        ]
        wider = sum(weight for weight, one in weighed if one.width > 1)
        return Belief(mean, np.sum(covariances, axis=0), float(wider))
