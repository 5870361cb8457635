"""Which of the sources of one load belong to one league."""

from __future__ import annotations

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Sequence

from core.league.data import League, Source, teams_in
from core.league.mistakes import LeagueMistake
from core.league.names import spelling, usual_spelling
from core.league.recognition import is_a_cup, sides_named, without_years
from core.mistakes import Mistake

# The 12 of "U12", the 2 of "Division 2" or "E2" and the B of "Serie B", but not the 2 of "Part 2".
_TIER = re.compile(
    r"\b(?:div|division|league|liga|ligue|serie|tier|under|[a-z]{1,2}(?=[0-9])) ?([0-9]{1,2}|[a-h]\b)"
)


class _Games:
    """What one source says of each pair, worked out once since it is compared many times."""

    def __init__(self, source: Source) -> None:
        self.season = source.season
        self.first_day = min(source.dates, default=dt.date.min)
        self.last_day = max(source.dates, default=dt.date.max)
        self.results = {(match.sides, match.goals) for match in source.matches if match.goals}
        self.played = {sides for sides, _ in self.results}
        self.days = {(match.sides, match.date) for match in source.matches if match.date}
        self.dated = {sides for sides, _ in self.days}

    def disagrees_with(self, other: _Games) -> bool:
        """As the same clubs' two sides do: at one time, the same pairs have different games."""
        if self.season and other.season and self.season != other.season:
            return False
        if self.last_day < other.first_day or other.last_day < self.first_day:
            return False
        if self.results and other.results:
            return 2 * len(self.results & other.results) < len(self.played & other.played)
        return 2 * len(self.days & other.days) < len(self.dated & other.dated)


class _Division:
    def __init__(self, sources: list[Source]) -> None:
        """They have one name."""
        self.plain_name = without_years(sources[0].division)
        self.tiers = set(_TIER.findall(self.plain_name))
        self.kind = sides_named(self.plain_name), is_a_cup(self.plain_name)
        self.sources = sources
        self.teams: set[str] = set().union(*map(_teams_of, sources))
        self.codes = {source.competition for source in sources if source.competition}
        self.games = list(map(_Games, sources))

    def join(self, other: _Division) -> None:
        self.sources += other.sources
        self.teams |= other.teams
        self.codes |= other.codes
        self.games += other.games

    @property
    def name(self) -> str:
        """The newest, since sponsors come and go."""
        named = [source for source in self.sources if source.division]
        return max(named, key=lambda source: max(source.dates, default=dt.date.min)).division


def group_by_league(sources: Sequence[Source]) -> dict[str, list[Source]]:
    """By each league's name as a sheet or a cell has it, in the order given. With no name, it is "".

    A source that names no division goes with the league that has most of its teams, and ratings go
    with every league that they rate.
    """
    by_name: dict[str, list[Source]] = defaultdict(list)
    for source in sources:
        if source.division:
            by_name[spelling(source.division)].append(source)
    leagues: list[_Division] = []
    for division in map(_Division, by_name.values()):
        if same := next((league for league in leagues if _are_one(league, division)), None):
            same.join(division)
        else:
            leagues.append(division)
    if len(leagues) <= 1:
        return {leagues[0].name if leagues else "": list(sources)}
    for source in sources:
        if not source.division:
            for league in _leagues_of(source, leagues):
                league.sources.append(source)
    place = {id(source): index for index, source in enumerate(sources)}
    return {
        league.name: sorted(league.sources, key=lambda source: place[id(source)])
        for league in leagues
    }


def sources_for(league: League, new: Sequence[Source]) -> list[Source]:
    """Those of some added files that are of this league, whose name or else teams they have."""
    names = {without_years(source.division) for source in league.sources} - {""}
    is_cup = any(map(is_a_cup, names or [source.name for source in league.sources]))
    found = {
        name: sources
        for name, sources in group_by_league(new).items()
        if is_cup or not is_a_cup(name)
    }
    teams = set().union(*map(_teams_of, league.sources))

    def likeness(name: str) -> tuple[bool, int]:
        games = [source for source in found[name] if source.matches or source.table]
        return without_years(name) in names, len(teams & set().union(*map(_teams_of, games)))

    best = sorted(found, key=likeness, reverse=True)[:2]
    if not best or (len(best) == 2 and likeness(best[0]) == likeness(best[1])):
        raise Mistake(LeagueMistake.DIFFERENT_LEAGUES)
    return found[best[0]]


def _teams_of(source: Source) -> set[str]:
    names = teams_in(source.matches)
    names += [standing.team for standing in source.table]
    names += [rating.team for rating in source.ratings]
    return set(map(usual_spelling, names))


def _leagues_of(source: Source, leagues: list[_Division]) -> list[_Division]:
    teams = _teams_of(source)
    if not source.matches and not source.table:
        return [league for league in leagues if league.teams & teams]
    return [max(leagues, key=lambda league: len(league.teams & teams))]


def _are_one(first: _Division, second: _Division) -> bool:
    """Whether two names are of one league, as when its sponsor changes."""
    if first.codes and second.codes:
        return first.codes == second.codes
    if not (shared := len(first.teams & second.teams)):
        return False
    if 2 * shared <= min(len(first.teams), len(second.teams)):
        may_be_one = first.plain_name == second.plain_name  # years apart
    else:
        tiers_differ = bool(first.tiers and second.tiers) and first.tiers.isdisjoint(second.tiers)
        may_be_one = first.kind == second.kind and not tiers_differ
    return may_be_one and not any(
        ours.disagrees_with(theirs) for ours in first.games for theirs in second.games
    )
