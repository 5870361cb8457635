"""A league as it stands on one day, with everything that people entered applied."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations

from core.league.data import Edits, League, Match, Rating, Standing
from core.league.names import Directory
from core.league.rules import Rules, rules_for
from core.league.seasons import Season, directory_of, seasons_of


@dataclass(frozen=True, slots=True)
class State:
    teams: tuple[str, ...]
    rules: Rules
    played: tuple[Match, ...]
    left: tuple[Match, ...]
    earlier: tuple[tuple[Match, ...], ...] = ()  # the results of earlier seasons, from the oldest
    start: tuple[Standing, ...] = ()  # a table that stands for games whose results are not known
    deductions: tuple[tuple[str, int], ...] = ()
    adjustments: tuple[tuple[str, float, int], ...] = ()  # points a game, for so many more games
    ratings: tuple[Rating, ...] = ()
    model: str = "default"
    competition: str | None = None

    def games_of(self, team: str) -> int:
        before = sum(row.played for row in self.start if row.team == team)
        return before + sum(team in (match.home, match.away) for match in self.played)


@dataclass(frozen=True, slots=True)
class View:
    state: State
    season: Season
    seasons: list[Season]
    directory: Directory
    fixtures: list[Match]  # the whole season, whatever day is being looked at
    inferred: int  # how many of them no file listed
    key: str  # of this season's edits


def view(league: League) -> View:
    directory, asof = directory_of(league), league.asof
    seasons = seasons_of(league, directory)
    begun = [each for each in seasons if not asof or not each.dates or min(each.dates) <= asof]
    season = (
        begun[-1]
        if begun and (begun[-1].dates or not asof)
        else next(each for each in seasons if each.dates)
    )
    key = _edits_key(league, season)
    edits, name = league.edits.get(key, Edits()), directory.name

    teams = tuple(sorted(season.teams - set(map(name, edits.removed))))
    rules = rules_for(season.competition, season.year, league.choices, len(teams))
    listed = [each for each in season.matches if each.home in teams and each.away in teams]
    start = tuple(row for row in season.table if row.team in teams)
    if sum(row.played for row in start) <= 2 * sum(each.goals is not None for each in listed):
        start = ()  # the results say all that the table does
    elif start:
        listed = [each for each in listed if not each.goals]  # the table has already counted those
    has_fixture_list = any(not each.goals and not each.postponed for each in listed)
    infers = not start and (league.choices.meetings is not None or not has_fixture_list)
    fixtures = listed + (_missing(listed, teams, rules.meetings) if infers else [])
    inferred = len(fixtures) - len(listed)
    for entered in edits.results:
        places = [
            i
            for i, each in enumerate(fixtures)
            if (each.home, each.away) == (name(entered.home), name(entered.away))
        ]
        for place in places[entered.meeting : entered.meeting + 1]:
            date = (
                min(fixtures[place].date or entered.date, entered.date)
                if entered.goals and season.dates
                else fixtures[place].date
            )
            fixtures[place] = replace(
                fixtures[place], goals=entered.goals, date=date, awarded=False
            )

    def known(match: Match) -> bool:
        return match.goals is not None and (not asof or (match.date or dt.date.max) <= asof)

    played = sorted(filter(known, fixtures), key=_by_date)
    left = sorted(
        (
            Match(each.home, each.away, each.date, postponed=each.postponed)
            for each in fixtures
            if not known(each)
        ),
        key=_by_date,
    )
    ratings = (
        each
        for source in league.sources
        for each in source.ratings
        if not asof or (each.date or dt.date.max) <= asof
    )
    state = State(
        teams,
        rules,
        tuple(played),
        tuple(left),
        tuple(tuple(filter(known, each.matches)) for each in seasons[: seasons.index(season)]),
        start,
        tuple(
            (name(each.team), each.points)
            for each in edits.deductions
            if not (asof and each.date and each.date > asof)
        ),
        ratings=tuple(
            replace(each, team=name(each.team)) for each in ratings if name(each.team) in teams
        ),
        model=league.model,
        competition=league.choices.preset or season.competition,
    )
    adjustments = [
        (
            name(each.team),
            each.points,
            len(left) if each.until is None else each.until - state.games_of(name(each.team)),
        )
        for each in edits.adjustments
    ]
    state = replace(
        state, adjustments=tuple(each for each in adjustments if each[2] > 0 and each[0] in teams)
    )
    return View(state, season, seasons, directory, fixtures, inferred, key)


def _by_date(match: Match) -> dt.date:
    return match.date or dt.date.max


def _edits_key(league: League, season: Season) -> str:
    """The day on which the season began. A newer file may move that a little, or date it."""
    if not season.dates:
        return ""
    began = min(season.dates)
    near = (
        key for key in league.edits if key and abs((dt.date.fromisoformat(key) - began).days) < 90
    )
    return next(near, "" if "" in league.edits else began.isoformat())


def _missing(listed: list[Match], teams: tuple[str, ...], meetings: int) -> list[Match]:
    """The games that a round robin still lacks, each at the ground that has had fewer."""
    hosted, missing = Counter((each.home, each.away) for each in listed), []
    for (i, a), (j, b) in combinations(enumerate(teams), 2):
        a, b = (a, b) if (i + j) % 2 else (b, a)  # so that no team hosts every single meeting
        while hosted[a, b] + hosted[b, a] < meetings:
            pair = (a, b) if hosted[a, b] <= hosted[b, a] else (b, a)
            hosted[pair] += 1
            missing.append(Match(*pair))
    return missing
