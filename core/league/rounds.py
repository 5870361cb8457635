"""Rounds, from the dates of the games or else their order, since few files number them."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import median_high
from typing import NamedTuple

from core.league.data import Match, by_date, dates_of, teams_in
from core.league.state import LeagueState

_LONGEST_PAUSE = dt.timedelta(days=2)  # within a round, as from Saturday to Monday
_A_WEEK = dt.timedelta(days=7)
_PARTS_A_GAME = 1.5  # which leaves room for byes and a rearranged game


def rounds_of(matches: Sequence[Match], teams: int) -> list[list[int]]:
    """Each round's places in `matches`, which are in order. A few rearranged games go with a
    round that follows within the week."""
    rounds: list[list[int]] = []
    for cluster in _clusters(matches):
        few = [matches[index] for index in rounds[-1]] if rounds else []
        day, earlier = matches[cluster[0]].date, dates_of(few)
        if day and earlier and 4 * len(few) < teams and day - earlier[0] < _A_WEEK:
            rounds[-1] += cluster
        else:
            rounds.append(cluster)
    return rounds


def _clusters(matches: Sequence[Match]) -> list[list[int]]:
    """Runs of games close together, in which no team plays on two days."""
    clusters: list[list[int]] = []
    playing: set[str] = set()
    last_day: dt.date | None = None
    days = groupby(range(len(matches)), lambda index: matches[index].date or index)
    for together in (part for _, day in days for part in _parts_of_day(matches, list(day))):
        day = matches[together[0]].date
        teams = teams_in(matches[index] for index in together)
        is_soon = day - last_day <= _LONGEST_PAUSE if day and last_day else day == last_day
        if not (clusters and is_soon and playing.isdisjoint(teams)):
            clusters.append([])
            playing = set()
        clusters[-1] += together
        playing.update(teams)
        last_day = day
    return clusters


def _parts_of_day(matches: Sequence[Match], day: list[int]) -> list[list[int]]:
    """Several rounds may be typed or played on one day. Games that are not listed round by round
    would fall into far more parts than any team has games, and stay together."""
    parts: list[list[int]] = [[]]
    playing: set[str] = set()
    for index in day:
        if not playing.isdisjoint(matches[index].sides):
            parts.append([])
            playing = set()
        parts[-1].append(index)
        playing.update(matches[index].sides)
    if len(parts) == 1 or len(parts) < _PARTS_A_GAME * _most_by_one_team(matches[i] for i in day):
        return parts
    return [day]


def _most_by_one_team(matches: Iterable[Match]) -> int:
    return max(Counter(team for match in matches for team in match.sides).values())


def coming_round(state: LeagueState, today: dt.date) -> list[int]:
    """Its places in `state.left`. Games past their date come only when nothing else is dated.
    Without dates it is each team's first listed game, as far as they fit together."""
    dated = [index for index, match in enumerate(state.left) if match.date and not match.postponed]
    ahead = [index for index in dated if (state.left[index].date or today) >= today] or dated
    if ahead:
        first = rounds_of([state.left[index] for index in ahead], len(state.teams))[0]
        return [ahead[place] for place in first]
    coming = []
    playing: set[str] = set()
    for index, match in enumerate(state.left):
        if playing.isdisjoint(match.sides):
            coming.append(index)
            playing.update(match.sides)
    return coming


class Round(NamedTuple):
    """One that has been played, or begun."""

    matches: tuple[Match, ...]
    number: int  # the games that most teams had played by its end, which rearranging does not upset
    results: int  # the season's by its end, as `rewound` counts them
    is_play_off: bool = False

    @property
    def last_day(self) -> dt.date | None:
        return max(dates_of(self.matches), default=None)

    @property
    def most_by_one_team(self) -> int:
        """More than one game with a rearranged one, or a day that could not be parted."""
        return _most_by_one_team(self.matches)


def rounds_played(state: LeagueState) -> list[Round]:
    """From the first. Empty if the order of the results is not known."""
    if is_listed_by_team(state.played):
        return []
    games = Counter(dict.fromkeys(state.teams, 0))
    games.update({standing.team: standing.played for standing in state.start})
    rounds = []
    for places in rounds_of(state.played, len(state.teams)):
        matches = state.played[places[0] : places[-1] + 1]
        games.update(team for match in matches for team in match.sides)
        number = median_high(games[team] for team in state.teams)
        rounds.append(Round(matches, max(number, 1), places[-1] + 1))
    play_offs = tuple(by_date(state.play_offs))
    for places in _clusters(play_offs):
        matches = play_offs[places[0] : places[-1] + 1]
        results = len(state.played) + places[-1] + 1
        rounds.append(Round(matches, max(games.values()), results, is_play_off=True))
    return rounds


def is_listed_by_team(results: Sequence[Match]) -> bool:
    """As a cross table's are, with each team's home games together."""
    hosts = [match.home for match in results if not match.date]
    runs = len(list(groupby(hosts)))
    return runs > 1 and 2 * runs <= len(hosts)


def rewound(state: LeagueState, results: int) -> LeagueState:
    """As it stood on the day of the last of so many results, knowing nothing later. Those of the
    play-offs are counted after the league's. A deduction without a date has always stood."""
    everything = (*state.played, *by_date(state.play_offs))
    if results >= len(everything):
        return state
    played, later = state.played[:results], state.played[results:]
    day = _day_of(everything, results)
    has_split = all(match.after_split for match in later)
    left = (match for match in (*later, *state.left) if has_split or not match.after_split)
    return replace(
        state,
        played=played,
        left=tuple(map(_as_a_fixture, left)),
        sections=state.sections if has_split else (),
        deductions=tuple(one for one in state.deductions if not one.date or one.date <= day),
        ratings=tuple(one for one in state.ratings if one.date and one.date <= day),
        adjustments=(),
        play_offs=everything[len(state.played) : results],
    )


def _as_a_fixture(match: Match) -> Match:
    if match.goals or match.postponed or match.market or match.implied:
        return Match(match.home, match.away, match.date, after_split=match.after_split)
    return match


def _day_of(matches: Sequence[Match], results: int) -> dt.date:
    """That of the last of so many, or else the eve of the first. Without dates, nothing is later."""
    if known := dates_of(matches[:results]):
        return max(known)
    first_day = matches[0].date
    return first_day - dt.timedelta(days=1) if first_day else dt.date.max
