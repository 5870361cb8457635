"""Every game of a season: those listed, those that its format adds, and what people entered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from core.league import splits
from core.league.data import League, Match, Split, Standing, teams_in
from core.league.filling_in import games_to_add, with_room
from core.league.fixtures import Fixtures, Sides
from core.league.formats import Basis, Batch, Format, KnownGames, format_of, games_of_each
from core.league.groups import Grouping, named_groups, unnamed_groups
from core.league.names import Directory
from core.league.rules import LeagueRules
from core.league.seasons import Season
from core.league.splits import Sections


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule:
    format: Format
    rules: LeagueRules  # with the meetings and the split of that format
    groups: dict[str, tuple[str, ...]]
    sections: Sections = ()  # once they are settled
    start: tuple[Standing, ...]
    fixtures: Fixtures
    inferred: int  # how many of them no file listed
    deciders: int = 0  # listed games that follow the split, but are no part of it


@dataclass(frozen=True, slots=True, kw_only=True)
class ScheduleMaker:
    league: League
    season: Season
    directory: Directory
    teams: tuple[str, ...]
    rules: LeagueRules
    has_preset: bool
    with_results: Callable[[list[Match]], Fixtures]  # those that people entered
    entered: Sequence[tuple[Sides, int]]  # the meetings that those results need, from the first
    is_known: Callable[[Match], bool]  # its result is, on the day that is being looked at
    table_order: Callable[[Sequence[Match]], list[str]]

    def schedule(self) -> Schedule:
        start, listed = self._start_and_matches()
        grouping = self._grouping(listed)
        tables = list(grouping.members.values())
        split = self._split(start, listed) if len(tables) == 1 else None
        may_have_split = len(tables) == 1 and not start and (split or not self.league.choices.split)
        regular, after = self._parted(listed, split) if may_have_split else (_ordinary(listed), [])
        games = KnownGames(
            tables=tables, listed=regular, batches=self._batches, start=start, has_split=bool(after)
        )
        # A result makes its game a listed one, so that no new format, team or name can drop it.
        entered = self._entered_beyond(regular)
        if split or after:  # those that the format has no room for come after the split
            found = self._format(games, split)
            games = replace(games, listed=[*regular, *with_room(entered, games, found)])
        else:
            games = replace(games, listed=[*regular, *entered])
            found = self._format(games, split)
        added = list(games_to_add(found, games))
        regular = [*games.listed, *added]
        schedule = Schedule(
            format=replace(
                found,
                groups_are_assumed=grouping.is_assumed,
                opponents_are_guessed=bool(start and added),
            ),
            rules=replace(self.rules, meetings=found.meetings or self.rules.meetings, split=split),
            groups=grouping.members,
            start=start,
            fixtures=self.with_results(regular),
            inferred=len(added),
        )
        return self._with_split(schedule, regular, after) if split or after else schedule

    def _split(self, start: Sequence[Standing], listed: Sequence[Match]) -> Split | None:
        before_split = self.rules.meetings * (len(self.teams) - 1)
        if start and max(games_of_each(start, listed).values()) > before_split:
            return None  # a table does not say which of its points came after it
        return splits.fitted(self.rules.split, len(self.teams))

    def _parted(self, listed: list[Match], split: Split | None) -> tuple[list[Match], list[Match]]:
        """Those before a split, and those after it."""
        if split and (self.league.choices.meetings or self.has_preset):
            listed = splits.marked(listed, self.rules.meetings)
        return (
            [match for match in listed if not match.after_split],
            [match for match in listed if match.after_split],
        )

    def _format(self, games: KnownGames, split: Split | None) -> Format:
        should_split = bool(self.rules.split and self.rules.split.sections)
        fits_preset = self.has_preset and bool(split) == should_split
        return format_of(games, self.league.choices, self.rules.meetings if fits_preset else None)

    def _start_and_matches(self) -> tuple[tuple[Standing, ...], list[Match]]:
        """Either the results count or the loaded table does, whichever knows of more matches."""
        matches = self._between_teams(self.season.matches)
        start = tuple(standing for standing in self.season.table if standing.team in self.teams)
        unplayed = [match for match in matches if not match.goals]
        if sum(standing.played for standing in start) <= 2 * (len(matches) - len(unplayed)):
            return (), matches
        return start, unplayed

    def _between_teams(self, matches: Sequence[Match]) -> list[Match]:
        teams = set(self.teams)
        return [match for match in matches if teams.issuperset(match.sides)]

    def _entered_beyond(self, listed: Sequence[Match]) -> list[Match]:
        hosted = Counter(match.sides for match in listed)
        return self._between_teams(
            [
                Match(home, away)
                for (home, away), meeting in self.entered
                if home != away and meeting >= hosted[home, away]
            ]
        )

    def _grouping(self, listed: Sequence[Match]) -> Grouping:
        chosen = self.league.choices.groups
        if chosen is not None:
            group_of = {self.directory.name(team): group for team, group in chosen.items()}
            return named_groups(self.teams, self.season.groups | group_of if chosen else {})
        if self.season.groups or self.has_preset:
            return named_groups(self.teams, self.season.groups)
        return unnamed_groups(self.teams, listed)

    def _batches(self) -> Iterator[Batch]:
        """The files that the league was loaded from are one, and each that was added is another."""
        name = self.directory.name
        loaded: list[Match] = []
        first_teams: set[str] = set()
        teams: set[str] = set()
        of_season = set(map(id, self.season.sources))
        for source in (one for one in self.league.sources if id(one) in of_season):
            named = [
                match.renamed(name)
                for match in source.matches
                if not source.xg_only and not match.after_split
            ]
            own_teams = {*teams_in(named), *(name(standing.team) for standing in source.table)}
            teams = teams | own_teams
            if source.added_later:
                yield Batch(self._between_teams(named), added_later=True, teams=teams)
            else:
                loaded += _not_among(loaded, self._between_teams(named))
                first_teams |= own_teams
        yield Batch(loaded, added_later=False, teams=first_teams)

    def _with_split(self, so_far: Schedule, regular: list[Match], after: list[Match]) -> Schedule:
        split = so_far.rules.split
        if not split:
            results = [match for match in so_far.fixtures.matches if match.goals]
            split = splits.inferred(self.table_order(results), after)
            so_far = replace(
                so_far,
                format=replace(so_far.format, split_is_assumed=bool(split)),
                rules=replace(so_far.rules, split=split),
            )
        if not split:  # the games do not fall into sections, so they are ordinary ones
            return replace(
                so_far,
                format=replace(so_far.format, basis=Basis.ASSUMED),
                fixtures=self.with_results(regular + _ordinary(after)),
            )
        matches = so_far.fixtures.matches
        has_come = all(self.is_known(match) or match.void for match in matches)
        if not matches or not (has_come or any(map(self.is_known, after))):
            return so_far
        order = self.table_order(list(filter(self.is_known, matches)))
        sections = splits.sections_of(split, order, after)
        kept = splits.within(sections, after, split.meetings)
        is_all_listed = so_far.format.meetings is None and kept
        entered = [replace(one, after_split=True) for one in self._entered_beyond(regular + kept)]
        listed = regular + splits.within(sections, kept + entered, split.meetings)
        added = [] if is_all_listed else list(splits.games_to_add(sections, split, listed))
        return replace(
            so_far,
            sections=sections,
            fixtures=self.with_results(listed + added),
            inferred=so_far.inferred + len(added),
            deciders=len(after) - len(kept),
        )


def _ordinary(matches: Sequence[Match]) -> list[Match]:
    return [replace(match, after_split=False) if match.after_split else match for match in matches]


def _not_among(known: Sequence[Match], matches: Sequence[Match]) -> list[Match]:
    """Two files may both list a match. Results are taken to be the ones that they share."""
    shared = Counter(match.sides for match in known)
    new = []
    for match in sorted(matches, key=lambda match: not match.goals):
        shared[match.sides] -= 1
        if shared[match.sides] < 0:
            new.append(match)
    return new
