"""From a league as it is stored to the season that it stands at, on the day that it is seen on."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from core.league.competitions import COMPETITIONS
from core.league.data import Edits, League, Match, Rating, Standing
from core.league.fixtures import Fixtures
from core.league.names import Directory
from core.league.rules import LeagueRules
from core.league.seasons import Season, directory_of, seasons_of
from core.league.state import ActiveAdjustment, LeagueState

_UNDATED = ""  # the key of an undated season's edits
_SAME_START_DAYS = 90


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueView:
    league: League
    state: LeagueState
    season: Season
    seasons: list[Season]
    directory: Directory
    fixtures: Fixtures  # the whole season, whatever day is being looked at
    inferred: int  # how many of them no file listed
    edits_key: str

    @property
    def edits(self) -> Edits:
        return self.league.edits.get(self.edits_key, Edits())

    def with_edits(self, edits: Edits) -> League:
        return replace(self.league, edits=self.league.edits | {self.edits_key: edits})


def view_of(league: League) -> LeagueView:
    directory = directory_of(league)
    seasons = seasons_of(league, directory)
    season = _season_on(league.asof, seasons)
    edits_key = _edits_key(league, season)
    edits = league.edits.get(edits_key, Edits())

    teams = tuple(sorted(season.teams - set(map(directory.name, edits.removed))))
    competition = COMPETITIONS.get(league.choices.preset or season.competition or "")
    usual_rules = competition.rules_in(season.year) if competition else LeagueRules()
    rules = usual_rules.with_choices(league.choices, len(teams))

    start, listed = _start_and_matches(season, teams)
    has_fixture_list = any(not match.goals and not match.postponed for match in listed)
    missing = []
    if not start and (league.choices.meetings is not None or not has_fixture_list):
        missing = list(_missing(listed, teams, rules.meetings))
    fixtures = Fixtures(listed + missing, is_dated=bool(season.dates))
    for entered in edits.results:
        fixtures.enter((directory.name(entered.home), directory.name(entered.away)), entered)

    def is_known(match: Match) -> bool:
        return match.goals is not None and _known_by(league.asof, match.date)

    in_order = sorted(fixtures.matches, key=lambda match: match.date or dt.date.max)
    earlier_seasons = seasons[: seasons.index(season)]
    state = LeagueState(
        teams=teams,
        rules=rules,
        played=tuple(filter(is_known, in_order)),
        left=tuple(_unplayed(match) for match in in_order if not is_known(match)),
        earlier=tuple(tuple(filter(is_known, earlier.matches)) for earlier in earlier_seasons),
        start=start,
        deductions=tuple(
            replace(deduction, team=directory.name(deduction.team))
            for deduction in edits.deductions
            if not deduction.date or _known_by(league.asof, deduction.date)
        ),
        ratings=tuple(_ratings(league, directory, teams)),
        model=league.model,
        competition=competition,
    )
    return LeagueView(
        league=league,
        state=replace(state, adjustments=tuple(_adjustments(edits, directory, state))),
        season=season,
        seasons=seasons,
        directory=directory,
        fixtures=fixtures,
        inferred=len(missing),
        edits_key=edits_key,
    )


def _known_by(asof: dt.date | None, date: dt.date | None) -> bool:
    """What has no date may have happened on any later day."""
    return not asof or (date is not None and date <= asof)


def _season_on(asof: dt.date | None, seasons: list[Season]) -> Season:
    if not asof:
        return seasons[-1]
    begun = [season for season in seasons if not season.dates or min(season.dates) <= asof]
    if begun and begun[-1].dates:
        return begun[-1]
    return next(season for season in seasons if season.dates)


def _edits_key(league: League, season: Season) -> str:
    """The day on which the season began. A newer file may move that a little, or date it."""
    if not season.dates:
        return _UNDATED
    began = min(season.dates)
    for key in league.edits:
        if key != _UNDATED and abs((dt.date.fromisoformat(key) - began).days) < _SAME_START_DAYS:
            return key
    return _UNDATED if _UNDATED in league.edits else began.isoformat()


def _start_and_matches(
    season: Season, teams: tuple[str, ...]
) -> tuple[tuple[Standing, ...], list[Match]]:
    """Either the results count or the loaded table does, whichever knows of more matches."""
    matches = [match for match in season.matches if match.home in teams and match.away in teams]
    start = tuple(standing for standing in season.table if standing.team in teams)
    unplayed = [match for match in matches if not match.goals]
    if sum(standing.played for standing in start) <= 2 * (len(matches) - len(unplayed)):
        return (), matches
    return start, unplayed


def _missing(listed: list[Match], teams: tuple[str, ...], meetings: int) -> Iterator[Match]:
    """The matches that a round robin still lacks, each at the ground that has had fewer."""
    hosted = Counter(match.sides for match in listed)
    for first, second in combinations(range(len(teams)), 2):
        pairing = teams[first], teams[second]
        if (first + second) % 2 == 0:  # so that no team hosts every single meeting
            pairing = pairing[::-1]
        while hosted[pairing] + hosted[pairing[::-1]] < meetings:
            sides = min(pairing, pairing[::-1], key=hosted.__getitem__)
            hosted[sides] += 1
            yield Match(*sides)


def _unplayed(match: Match) -> Match:
    return Match(match.home, match.away, match.date, postponed=match.postponed)


def _ratings(league: League, directory: Directory, teams: tuple[str, ...]) -> Iterator[Rating]:
    for source in league.sources:
        for rating in source.ratings:
            team = directory.name(rating.team)
            if team in teams and _known_by(league.asof, rating.date):
                yield replace(rating, team=team)


def _adjustments(
    edits: Edits, directory: Directory, state: LeagueState
) -> Iterator[ActiveAdjustment]:
    for adjustment in edits.adjustments:
        team = directory.name(adjustment.team)
        if adjustment.until is None:
            matches = len(state.left)
        else:
            matches = adjustment.until - state.played_by(team)
        if matches > 0 and team in state.teams:
            yield ActiveAdjustment(team, adjustment.points, matches)
