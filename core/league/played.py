"""A season's results, newest first, with who entered each."""

from __future__ import annotations

import datetime as dt
from typing import NamedTuple

from core.league.data import EnteredResult, Match
from core.league.view import LeagueView


class ListedResult(NamedTuple):
    match: Match
    entered: EnteredResult | None  # None if it came from a file

    @property
    def day(self) -> dt.date | None:
        return self.match.date or (self.entered.date if self.entered else None)


def listed_results(view: LeagueView) -> list[ListedResult]:
    """Void games are among them, since they are no longer to be played."""
    name, fixtures, asof = view.directory.name, view.fixtures, view.league.asof
    entries = {}
    for entered in view.edits.results:
        places = fixtures.meetings((name(entered.home), name(entered.away)))
        if entered.meeting < len(places):
            entries[places[entered.meeting]] = entered
    in_order = [
        *(place for place in range(len(fixtures.matches)) if place not in entries),
        *entries,
    ]
    results = [
        ListedResult(match, entries.get(place))
        for place in in_order
        if (match := fixtures.matches[place]).is_settled
        if not asof or (match.date and match.date <= asof)
    ]
    return sorted(results, key=lambda result: result.day or dt.date.min)[::-1]
