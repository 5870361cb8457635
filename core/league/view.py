"""From a league as it is stored to the season that it stands at, on the day that it is seen on."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.league.competitions import COMPETITIONS
from core.league.data import Edits, League, Match, Rating
from core.league.entries import edits_key_of
from core.league.fixtures import Fixtures, Sides
from core.league.names import Directory
from core.league.rules import LeagueRules
from core.league.schedule import Schedule, ScheduleMaker
from core.league.season_sorting import directory_of, seasons_of
from core.league.seasons import Season
from core.league.splits import MAX_SPLIT_MEETINGS
from core.league.state import ActiveAdjustment, Group, LeagueState
from core.league.table import league_table


@dataclass(frozen=True, slots=True, kw_only=True)
class LeagueView:
    league: League
    state: LeagueState
    season: Season
    seasons: list[Season]
    directory: Directory
    schedule: Schedule
    edits_key: str

    @property
    def fixtures(self) -> Fixtures:
        """The whole season, whatever day is being looked at."""
        return self.schedule.fixtures

    @property
    def edits(self) -> Edits:
        return self.league.edits.get(self.edits_key, Edits())

    def with_edits(self, edits: Edits) -> League:
        return replace(self.league, edits=self.league.edits | {self.edits_key: edits})


def view_of(league: League) -> LeagueView:
    directory = directory_of(league)
    return view_of_seasons(league, directory, seasons_of(league, directory))


def view_of_seasons(league: League, directory: Directory, seasons: list[Season]) -> LeagueView:
    season = _season_on(league.asof, seasons)
    edits_key = edits_key_of(league.edits, season, seasons)
    edits = league.edits.get(edits_key, Edits())

    teams = tuple(sorted(season.teams - set(map(directory.name, edits.removed))))
    competition = COMPETITIONS.get(league.choices.preset or season.competition or "")
    usual_rules = competition.rules_in(season.year) if competition else LeagueRules()
    rules = usual_rules.with_choices(league.choices)
    deductions = tuple(
        replace(deduction, team=directory.name(deduction.team))
        for deduction in edits.deductions
        if not deduction.date or _known_by(league.asof, deduction.date)
    )

    def with_results(matches: list[Match]) -> Fixtures:
        fixtures = Fixtures(matches, is_dated=bool(season.dates))
        for entered in edits.results:
            fixtures.enter((directory.name(entered.home), directory.name(entered.away)), entered)
        for move in edits.moves:
            fixtures.move((directory.name(move.home), directory.name(move.away)), move)
        if edits.withdrawn:
            fixtures.settle_games_of({directory.name(one.team): one for one in edits.withdrawn})
        return fixtures

    def is_known(match: Match) -> bool:
        return match.goals is not None and _known_by(league.asof, match.date)

    def table_order(played: Sequence[Match]) -> list[str]:
        so_far = LeagueState(
            teams=teams, rules=rules, played=tuple(played), left=(), deductions=deductions
        )
        return [row.team for row in league_table(so_far)]

    schedule = ScheduleMaker(
        league=league,
        season=season,
        directory=directory,
        teams=teams,
        rules=rules,
        has_preset=bool(competition),
        with_results=with_results,
        entered=_meetings_needed(edits, directory),
        is_known=is_known,
        table_order=table_order,
    ).schedule()
    groups = tuple(
        Group(name, members, rules.zones_for(len(members)))
        for name, members in schedule.groups.items()
    )
    largest = max(groups, key=lambda group: len(group.teams))
    in_order = [match for match in schedule.fixtures.in_order() if not match.void]
    earlier_seasons = seasons[: seasons.index(season)]
    state = LeagueState(
        teams=teams,
        rules=replace(schedule.rules, zones=largest.zones),
        played=tuple(filter(is_known, in_order)),
        left=tuple(
            match.as_fixture(with_odds=not league.asof) for match in in_order if not is_known(match)
        ),
        earlier=tuple(tuple(filter(is_known, earlier.matches)) for earlier in earlier_seasons),
        start=schedule.start,
        deductions=deductions,
        ratings=tuple(_ratings(league, directory, teams)),
        model=league.model,
        competition=competition,
        groups=groups if len(groups) > 1 else (),
        sections=schedule.sections,
        play_offs=tuple(
            match
            for match in season.play_offs
            if is_known(match) and set(match.sides) <= set(teams)
        ),
        format_is_assumed=schedule.format.is_assumed,
    )
    return LeagueView(
        league=league,
        state=replace(state, adjustments=tuple(_adjustments(edits, directory, state))),
        season=season,
        seasons=seasons,
        directory=directory,
        schedule=schedule,
        edits_key=edits_key,
    )


def _meetings_needed(edits: Edits, directory: Directory) -> list[tuple[Sides, int]]:
    """A result of the second at some ground needs the first too. They come by their numbers, and
    then in the order in which they were entered."""
    needed = dict.fromkeys(
        ((directory.name(entered.home), directory.name(entered.away)), meeting)
        for entered in edits.results
        if entered.goals or entered.void
        for meeting in range(entered.meeting + 1)
    )
    return sorted(needed, key=lambda one: one[1])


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
            matches = len(state.left) + (
                MAX_SPLIT_MEETINGS * len(state.teams) if state.awaits_split else 0
            )
        else:
            matches = adjustment.until - state.played_by(team)
        if matches > 0 and team in state.teams:
            yield ActiveAdjustment(team, adjustment.points, matches)
