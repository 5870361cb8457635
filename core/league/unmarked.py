"""Stages in files that name a country but no rounds, as football-data.co.uk's extra leagues do.

They list a league's knockout games, and both of a year's tournaments, like any other games.
"""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from core.league.competitions import COMPETITIONS, FIRST_MONTH
from core.league.data import Match, dates_of, teams_in
from core.league.names import spelling

_MOST_GAMES_OF_A_GUEST = 4
_FEWEST_GAMES_OF_A_MEMBER = 14


class Calendar(NamedTuple):
    league: str  # how the spelling of its country and name begins
    first_year: int
    games: int  # of each team, before the knockout
    tournaments: tuple[str, str] | None = None  # of the first half of the year, and the second


_CALENDARS = (
    Calendar("mexico liga mx", 2012, games=17, tournaments=("Clausura", "Apertura")),
    Calendar("argentina liga profesional", 2025, games=16, tournaments=("Apertura", "Clausura")),
    Calendar("usa mls", 2011, games=34),
)


def _calendar_of(country: str, division: str, day: dt.date | None) -> Calendar | None:
    name = spelling(f"{country} {division}")
    for calendar in _CALENDARS:
        if day and day.year >= calendar.first_year and name.startswith(calendar.league):
            return calendar
    return None


def tournament_on(country: str, division: str, day: dt.date | None) -> str:
    calendar = _calendar_of(country, division, day)
    if not day or not calendar or not calendar.tournaments:
        return ""
    first, second = calendar.tournaments
    return first if day.month < FIRST_MONTH else second


def league_games(
    matches: Sequence[Match], country: str, division: str, code: str | None
) -> list[Match]:
    """Of one season or tournament. `code` is its competition's."""
    dates = dates_of(matches)
    if not dates or len(dates) < len(matches):
        return list(matches)
    kept = _without_guests(matches)
    if calendar := _calendar_of(country, division, min(dates)):
        return _within(calendar.games, kept)
    competition = COMPETITIONS.get(code or "")
    teams = len(teams_in(kept))
    if competition and competition.describes(year := competition.year_on(min(dates))):
        rules = competition.rules_in(year)
        if rules.split and sum(rules.split.sections) == teams:
            after_split = rules.split.meetings * (max(rules.split.sections) - 1)
            return _within(rules.meetings * (teams - 1) + after_split, kept)
    return kept


def _without_guests(matches: Sequence[Match]) -> list[Match]:
    """A team of the division below turns up for a play-off, once the others' season is over."""
    games = Counter(team for match in matches for team in match.sides)
    if median(games.values()) < _FEWEST_GAMES_OF_A_MEMBER:
        return list(matches)
    rare = {team for team, count in games.items() if count <= _MOST_GAMES_OF_A_GUEST}
    days = sorted(match.date for match in matches if match.date and rare.isdisjoint(match.sides))
    if not days:
        return list(matches)
    # Other play-offs may still be going on, so the season's end is not quite its last game.
    end = days[-min(len(days), len(games) // 4 + 1)]
    early = teams_in(match for match in matches if match.date and match.date <= end)
    guests = rare.difference(early)
    return [match for match in matches if guests.isdisjoint(match.sides)]


def _within(games: int, matches: Sequence[Match]) -> list[Match]:
    """Without those that two teams play once both have had that many."""
    played: Counter[str] = Counter()
    extra = set()
    for index in sorted(range(len(matches)), key=lambda index: matches[index].sorting_date):
        sides = matches[index].sides
        if all(played[team] >= games for team in sides):
            extra.add(index)
        played.update(sides)
    return [match for index, match in enumerate(matches) if index not in extra]
