"""The games that a format calls for before any split, beyond those that are listed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from core.league import round_robin
from core.league.data import Match
from core.league.formats import Format, KnownGames, games_of_each


def games_to_add(found: Format, known: KnownGames) -> Iterator[Match]:
    if not found.meetings:
        return
    games = games_of_each(known.start, known.listed)
    for teams in known.tables:
        if not known.start:
            yield from round_robin.missing(known.listed, teams, found.meetings)
        elif known.listed:  # a table alone is not projected
            whole = found.meetings * (len(teams) - 1)
            lacking = {team: whole - games[team] for team in teams}
            yield from round_robin.guessed(known.listed, lacking)


def with_room(matches: Iterable[Match], known: KnownGames, found: Format) -> Iterator[Match]:
    """Those that fit into the round robin of a league with one table, taken in turn."""
    (teams,), meetings = known.tables, found.meetings or 0
    met = round_robin.meetings_in(known.listed)
    games = games_of_each(known.start, known.listed)
    for match in matches:
        pair = frozenset(match.sides)
        if known.start:  # which does not say who has played whom
            has_room = all(games[team] < meetings * (len(teams) - 1) for team in pair)
        else:
            has_room = met[pair] < meetings
        if has_room:
            met[pair] += 1
            games.update(pair)
            yield match
