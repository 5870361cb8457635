"""Which results a league's followers have not been told, and whether their round is over."""

from __future__ import annotations

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.chance import Chance
from core.league.data import Match, Places, by_date, dates_of
from core.league.projection import Projection
from core.league.rounds import rewound, rounds_of
from core.league.state import LeagueState
from core.league.view import LeagueView

_STILL_NEWS = dt.timedelta(days=10)
_A_DAY = dt.timedelta(days=1)

_Meeting = tuple[str, str, int]  # the home side, the away side, and which of their games


@dataclass(frozen=True, slots=True)
class Told:
    """The league as its followers last heard of it. Teams have the names that they had then."""

    season: str  # its name, where a file gives one
    span: tuple[dt.date, dt.date] | None  # of the season's dates
    results: tuple[Match, ...]
    zones: dict[str, Places]
    chances: dict[str, dict[str, Chance]]  # by team and zone
    was_posted: bool = False  # rather than noted when following or the season began


class News(NamedTuple):
    results: list[Match]  # from the oldest
    corrected: list[Match]  # as they are now
    withdrawn: list[Match]


def told_of(view: LeagueView, state: LeagueState, projection: Projection) -> Told:
    """`state` is the view's, or an earlier one of its season."""
    dates = view.season.dates
    return Told(
        season=view.season.name,
        span=(min(dates), max(dates)) if dates else None,
        results=tuple(Match(*match.sides, match.date, match.goals) for match in _results(state)),
        zones=state.rules.zones,
        chances={outlook.row.team: outlook.zones for outlook in projection.teams},
    )


def under_present_names(told: Told, view: LeagueView) -> Told:
    name = view.directory.name
    return replace(
        told,
        results=tuple(match.renamed(name) for match in told.results),
        chances={name(team): zones for team, zones in told.chances.items()},
    )


def looks_back(view: LeagueView, told: Told) -> bool:
    """At an earlier day or season, of which nothing is news."""
    dates = view.season.dates
    return bool(view.league.asof or (told.span and dates and max(dates) < told.span[0]))


def is_another_season(view: LeagueView, told: Told) -> bool:
    """Without dates, the sign is that other results have taken the place of most."""
    dates, name = view.season.dates, view.season.name
    if told.span and dates and min(dates) > told.span[1]:
        return True
    if told.season and name and told.season != name and not dates:
        return True
    news = news_since(view.state, told)
    lost = len(news.corrected) + len(news.withdrawn)
    has_others = bool(news.results or news.corrected)
    return has_others and lost > max(len(told.results) / 2, games_in_a_round(view.state))


def starting_point(state: LeagueState, today: dt.date) -> LeagueState:
    """Of a season that followers have not heard of. At most its latest round is news."""
    if not state.played:
        return state
    if latest := state.played[-1].date:
        first_of_round = latest_round(state.played, len(state.teams))[0]
        is_recent = today - latest <= _STILL_NEWS
        return rewound(state, state.played.index(first_of_round)) if is_recent else state
    return rewound(state, 0) if len(state.played) <= games_in_a_round(state) else state


def news_since(state: LeagueState, told: Told) -> News:
    before, now = _by_meeting(told.results), _by_meeting(_results(state))
    results = [match for meeting, match in now.items() if meeting not in before]
    last_told = max(dates_of(told.results), default=dt.date.min)
    later = [match for match in results if not match.date or match.date >= last_told]
    fills_in_the_past = len(results) - len(later) > games_in_a_round(state)
    return News(
        results=later if fills_in_the_past else results,
        corrected=[
            match
            for meeting, match in now.items()
            if meeting in before and before[meeting].goals != match.goals
        ],
        withdrawn=[match for meeting, match in before.items() if meeting not in now],
    )


def round_is_over(state: LeagueState, news: News, today: dt.date, has_gone_quiet: bool) -> bool:
    """A result that does not come is waited for only until the league `has_gone_quiet`."""
    latest = news.results[-1]
    scheduled = [match for match in state.left if match.date and not match.postponed]
    if not latest.date or not scheduled:
        return has_gone_quiet or not state.left or len(news.results) >= games_in_a_round(state)
    dated = by_date(match for match in (*_results(state), *scheduled) if match.date)
    place = dated.index(latest)
    its_round = next(found for found in rounds_of(dated, len(state.teams)) if place in found)
    awaited = dates_of(dated[index] for index in its_round if not dated[index].goals)
    return not awaited or (has_gone_quiet and max(awaited) < today - _A_DAY)


def latest_round(results: Sequence[Match], teams: int) -> list[Match]:
    return [results[index] for index in rounds_of(results, teams)[-1]]


def games_in_a_round(state: LeagueState) -> int:
    return sum(len(teams) // 2 for teams in state.kept_apart)


def _results(state: LeagueState) -> tuple[Match, ...]:
    return *state.played, *state.play_offs


def _by_meeting(results: Iterable[Match]) -> dict[_Meeting, Match]:
    """Not by date, which a newer file may add or move."""
    met: Counter[tuple[str, str]] = Counter()
    found = {}
    for match in results:
        met[match.sides] += 1
        found[match.home, match.away, met[match.sides]] = match
    return found
