"""The play-offs for one more promotion, in every simulated season at once.

The best left always meets the worst, and the best wait while the field is cut to a power of two.
Semi-finals have two legs, earlier rounds one at the better team's ground, and the last game is on
neutral ground. A level tie goes to extra time, and then to penalties, which are even.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import permutations

import numpy as np

from core.distribution import Flags
from core.league.data import Match, by_date, teams_in
from core.league.forecast import Forecast
from core.league.rating_draws import log_rates_of
from core.league.round_robin import Pair
from core.league.sampling import Array, Bytes
from core.league.state import LeagueState

_EXTRA_TIME = 1 / 3  # of a match
_SEMI_FINALISTS = 4


def pairings(state: LeagueState) -> list[Match]:
    """Every game that they might need."""
    if not state.play_off_places:
        return []
    return [Match(home, away) for home, away in permutations(state.teams, 2)]


def entrants(state: LeagueState) -> set[str]:
    """Those that have played in them, if all have. The table may lack a deduction."""
    places = state.play_off_places
    teams = set(teams_in(state.play_offs))
    return teams if places and len(teams) == places.last - places.first + 1 else set()


def beaten(state: LeagueState) -> set[str]:
    """By the results so far. Files do not say who won on penalties, but the next round may."""
    ties: dict[Pair, list[Match]] = defaultdict(list)
    for match in by_date(state.play_offs):
        ties[frozenset(match.sides)].append(match)
    places = state.play_off_places
    left = places.last - places.first + 1 if places else 0
    losers: set[str] = set()
    for number, (pair, legs) in enumerate(ties.items()):
        went_on = pair & set().union(*list(ties)[number + 1 :])
        goals = {team: sum(_scored(leg, team) for leg in legs) for team in pair}
        if len(went_on) == 1:
            losers |= pair - went_on
        elif len(legs) >= _legs(left - number) and len(set(goals.values())) > 1:
            losers.add(min(goals, key=goals.__getitem__))
    return losers


def _scored(match: Match, team: str) -> int:
    return (match.goals or (0, 0))[team == match.away]


def _legs(teams_left: int) -> int:
    return 2 if 2 < teams_left <= _SEMI_FINALISTS else 1


class PlayOffs:
    """Teams are given by their numbers, in arrays that have one for each season."""

    def __init__(
        self, state: LeagueState, forecast: Forecast, ratings: Array, rng: np.random.Generator
    ) -> None:
        """`forecast` is for the `pairings`, and `ratings` are the seasons' draws."""
        self._state = state
        self._forecast = forecast
        self._ratings = ratings
        self._rng = rng
        size = len(state.teams)
        self._pairing = np.zeros((size, size), np.int16)
        self._pairing[~np.eye(size, dtype=bool)] = np.arange(size * (size - 1))
        self._is_beaten = np.isin(state.teams, list(beaten(state)))
        self._results = np.full((size, size, 2), -1, np.int16)
        numbers = state.team_numbers
        for match in state.play_offs:
            self._results[numbers[match.home], numbers[match.away]] = match.goals or -1

    def winners(self, places: Bytes) -> Array:
        seats = self._seats(places)
        while len(seats) > 1:
            ties = len(seats) - 2 ** ((len(seats) - 1).bit_length() - 1)
            waiting, playing = seats[: len(seats) - 2 * ties], seats[len(seats) - 2 * ties :]
            through = [
                np.where(self._first_wins(better, worse, len(seats)), better, worse)
                for better, worse in zip(playing[:ties], playing[::-1], strict=False)
            ]
            seats = np.array([*waiting, *through])
            seats = np.take_along_axis(seats, np.take_along_axis(places, seats, 0).argsort(0), 0)
        winners: Array = seats[0]
        return winners

    def _seats(self, places: Bytes) -> Array:
        """Shaped (seat, season), from the best placed."""
        if known := entrants(self._state):
            teams = np.isin(self._state.teams, list(known)).nonzero()[0]
            seats: Array = teams[places[teams].argsort(axis=0)]
            return seats
        assert self._state.play_off_places
        first, last = self._state.play_off_places
        numbers = np.arange(len(places), dtype=np.uint8)[:, None]
        in_each_place = (numbers * (places == place) for place in range(first - 1, last))
        return np.array([marked.max(axis=0) for marked in in_each_place])

    def _first_wins(self, better: Array, worse: Array, teams_left: int) -> Flags:
        rates = self._rates(better, worse)
        if teams_left == 2:
            rates = np.sqrt(rates * self._rates(worse, better)[::-1])
        lead = self._lead(better, worse, rates)
        if _legs(teams_left) == 2:
            lead -= self._lead(worse, better, self._rates(worse, better))
        level = (lead == 0).nonzero()[0]
        lead[level] = np.subtract(*self._rng.poisson(rates[:, level] * _EXTRA_TIME))
        wins = np.where(lead == 0, self._rng.random(len(lead)) < 0.5, lead > 0)
        is_decided = self._is_beaten[better] != self._is_beaten[worse]
        return np.where(is_decided, self._is_beaten[worse], wins)

    def _lead(self, home: Array, away: Array, rates: Array) -> Array:
        goals = self._rng.poisson(rates)
        if self._state.play_offs:
            played = self._results[home, away].T
            goals = np.where(played < 0, goals, played)
        lead: Array = goals[0] - goals[1]
        return lead

    def _rates(self, home: Array, away: Array) -> Array:
        """Shaped (side, season), under the ratings that each season was played with."""
        pairings = self._pairing[home, away]
        rates = np.empty((2, len(pairings)), np.float32)
        by_pairing = pairings.argsort(kind="stable")
        for seasons in np.split(by_pairing, np.diff(pairings[by_pairing]).nonzero()[0] + 1):
            pairing = int(pairings[seasons[0]])
            drawn = log_rates_of(self._forecast, slice(pairing, pairing + 1), self._ratings)[:, 0]
            rates[:, seasons] = np.exp(drawn[:, seasons * drawn.shape[1] // len(pairings)])
        return rates
