"""Play out the rest of a season many times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from core.distribution import Flags
from core.league import play_offs, splits
from core.league.counting import Counts
from core.league.data import Match
from core.league.forecast import Forecast
from core.league.ranking import final_places
from core.league.rating_draws import DRAWS, draw_ratings
from core.league.rules import HALF_POINT
from core.league.sampling import (
    Array,
    Bytes,
    GivenScores,
    SampledMatches,
    sample,
    with_given_scores,
)
from core.league.state import LeagueState
from core.league.table import totals_so_far

SEASONS = 100_000
_MATCHES_KEPT = 100_000_000  # two bytes each; past 1,000 matches there are fewer seasons


@dataclass(frozen=True, slots=True)
class SimulatedSeasons:
    """Teams are in the order of `LeagueState.teams`."""

    places: Bytes  # team, season; 0 is first in its group
    points: Array
    goals: Bytes | None  # match, side, season
    ratings: Array  # factor, draw. Each is shared by a run of seasons
    play_off_winners: Array | None = None  # one team for each season

    @property
    def seasons(self) -> int:
        return int(self.places.shape[1])

    def count_by_draw(self, flags: Flags) -> Array:
        """Of the seasons that are flagged. A product adds short rows faster than `sum` does."""
        by_draw = flags.reshape(self.ratings.shape[1], -1)
        return by_draw @ np.ones(by_draw.shape[1], np.float32)


def seasons_for(matches: int) -> int:
    return min(SEASONS, _MATCHES_KEPT // max(matches, 1) // DRAWS * DRAWS)


def possible_games(state: LeagueState) -> list[Match]:
    """Those that depend on how the table ends. A simulation needs them forecast after those left."""
    return [*splits.possible_games(state), *play_offs.pairings(state)]


def simulate(
    state: LeagueState,
    forecast: Forecast,
    seed: int,
    keep_goals: bool = False,
    seasons: int = 0,
    given: GivenScores | None = None,
    draws: int = DRAWS,
) -> SimulatedSeasons:
    """The games in `given` take their scores from those chances, whatever the ratings.
    `seasons` must be a multiple of the ratings' `draws`."""
    rng = np.random.Generator(np.random.SFC64(seed))
    after_split = splits.possible_games(state)
    games = len(state.left) + len(after_split)
    seasons = seasons or seasons_for(games)
    ratings = draw_ratings(forecast, draws, seed)
    kept = None
    if keep_goals or any(step.head_to_head for step in state.rules.ranking):
        kept = np.empty((games, 2, seasons), np.uint8)

    def play(some: slice, given: GivenScores | None = None) -> Iterator[SampledMatches]:
        sampled = sample(_part_of(forecast, some), seasons, rng, ratings)
        if given:
            sampled = with_given_scores(sampled, given, rng)
        return sampled if kept is None else _keeping(sampled, kept[some])

    totals = _final_totals(state, play(slice(len(state.left)), given), seasons)
    places = final_places(state, totals, kept, rng, _settled_sections(state, seasons))
    if after_split:
        sampled = play(slice(len(state.left), games))
        sections = _play_split(state, after_split, sampled, totals, places)
        whole = replace(state, left=(*state.left, *after_split))
        places = final_places(whole, totals, kept, rng, sections)
    if state.groups:
        places -= places_above(state)[:, None]

    winners = None
    if state.play_off_places:
        of_pairings = _part_of(forecast, slice(games, None))
        winners = play_offs.PlayOffs(state, of_pairings, ratings, rng).winners(places)
    of_those_left = None if kept is None else kept[: len(state.left)]
    return SimulatedSeasons(places, totals["points"], of_those_left, ratings, winners)


def _part_of(forecast: Forecast, games: slice) -> Forecast:
    """As `Forecast.of`, but without a copy."""
    return replace(forecast, logs=forecast.logs[:, games], loadings=forecast.loadings[:, games])


def places_above(state: LeagueState) -> Bytes:
    """For each team, how many are in the groups or sections before its own."""
    starts = accumulate(map(len, state.kept_apart), initial=0)
    above = {
        team: start
        for teams, start in zip(state.kept_apart, starts, strict=False)
        for team in teams
    }
    return np.array([above[team] for team in state.teams], np.uint8)


def _settled_sections(state: LeagueState, seasons: int) -> Array | None:
    if len(state.kept_apart) == 1:
        return None
    return np.repeat(places_above(state)[:, None], seasons, axis=1)


def _keeping(sampled: Iterable[SampledMatches], kept: Bytes) -> Iterator[SampledMatches]:
    for some in sampled:
        kept[some.span] = some.goals.swapaxes(0, 1)
        yield some


def _final_totals(
    state: LeagueState, sampled: Iterable[SampledMatches], seasons: int
) -> dict[str, Array]:
    """Those that the rules compare, each shaped (team, season)."""
    rules = state.rules
    counts = Counts(state, seasons)
    counts.add(state.left, sampled)
    names = [name for step in rules.ranking if not step.head_to_head for name in step.totals]
    arrays = np.empty((len(names), len(state.teams), seasons), np.int16)
    totals = dict(zip(names, arrays, strict=True))
    games_left = Counter(team for match in state.left for team in match.sides)
    for number, (team, before) in enumerate(totals_so_far(state).items()):
        before["points"] += rules.draw * games_left[team]
        gained = counts.gained(number)
        for name, total in totals.items():
            np.add(gained.get(name, 0), before[name], out=total[number])
    return totals


def _play_split(
    state: LeagueState,
    possible: Sequence[Match],
    sampled: Iterable[SampledMatches],
    totals: dict[str, Array],
    places: Bytes,
) -> Array:
    """Brings `totals` to the season's end, and gives each team's section in each season."""
    split = state.rules.split
    assert split
    numbers = state.team_numbers
    sections = np.repeat(np.arange(len(split.sections), dtype=np.uint8), split.sections)[places]

    def where_they_meet() -> Iterator[SampledMatches]:
        """Elsewhere the game is 0-0, which adds nothing to the counts."""
        for some in sampled:
            for place, match in enumerate(possible[some.span]):
                meet = sections[numbers[match.home]] == sections[numbers[match.away]]
                some.goals[:, place] *= meet.view(np.uint8)
            yield some

    counts = Counts(state, places.shape[1])
    counts.add(possible, where_they_meet())
    all_drawn = state.rules.draw * split.meetings * (np.array(split.sections, np.int16) - 1)
    halves = np.array([splits.is_halved(split, number) for number in range(len(split.sections))])
    for team, section in enumerate(sections):
        points = totals["points"][team]
        if split.halving:
            carried, half_point = splits.halved(points, split.halving)
            totals[HALF_POINT][team] = half_point * halves[section]
            np.copyto(points, carried, where=halves[section])
        points += all_drawn[section]
        for name, gain in counts.gained(team).items():
            if name in totals:
                totals[name][team] += gain
    return sections
