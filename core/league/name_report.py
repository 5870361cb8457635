"""The names in newly loaded files that may be mistakes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.league.data import Source, teams_in
from core.league.names import LOOSELY_ALIKE
from core.league.view import LeagueView

_VERY_ALIKE = 0.85


class LikelyDuplicate(NamedTuple):
    name: str
    team: str  # that it may be another name of


@dataclass(frozen=True, slots=True, kw_only=True)
class NameReport:
    unmatched: set[str]  # in files of xG, but in no season
    added: set[str]  # to the season that was there before
    newcomers: set[str]  # in none of the earlier seasons
    duplicates: list[LikelyDuplicate]  # first those with the fewest matches


def name_report(view: LeagueView, new: Sequence[Source], before: LeagueView | None) -> NameReport:
    name = view.directory.name
    teams = set(view.state.teams)
    in_xg = {name(team) for source in new if source.xg_only for team in teams_in(source.matches)}
    unmatched = in_xg.difference(*(season.teams for season in view.seasons))
    added: set[str] = set()
    if before and before.edits_key == view.edits_key:
        added = teams - set(map(name, before.state.teams))
    newcomers: set[str] = set()
    if view.state.earlier:
        newcomers = teams.difference(*map(teams_in, view.state.earlier))
    return NameReport(
        unmatched=unmatched,
        added=added,
        newcomers=newcomers,
        duplicates=list(_likely_duplicates(view, suspects=unmatched | added)),
    )


def _likely_duplicates(view: LeagueView, suspects: set[str]) -> Iterator[LikelyDuplicate]:
    """A misspelt team has fewer matches than the real one, and never plays it."""
    teams = view.state.teams
    rivals = {frozenset(match.sides) for season in view.seasons for match in season.matches}
    matches = Counter(team for match in view.season.matches for team in match.sides)
    for name in sorted({*suspects, *teams}, key=lambda name: (matches[name], name)):
        candidates = [
            team
            for team in teams
            if matches[team] > matches[name] and frozenset((name, team)) not in rivals
        ]
        cutoff = LOOSELY_ALIKE if name in suspects else _VERY_ALIKE
        if near := view.directory.suggest(name, candidates, cutoff):
            yield LikelyDuplicate(name, near[0])
